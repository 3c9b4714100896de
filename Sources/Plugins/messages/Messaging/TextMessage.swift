import Bus
import Text

/// An SMS or an MMS.
package struct TextMessage: Sendable {
    /// The order matters: a message to several people has the first of these states that any of its deliveries has.
    package enum State: String, Keyword {
        case draft, sending, waiting, failed, sent, delivered
        case received, downloading, expired
        case notDownloaded = "not-downloaded"
        case downloadFailed = "download-failed"

        package var word: String {
            switch self {
            case .draft: tr("draft")
            case .sending: tr("sending")
            case .waiting: tr("waiting for service")
            case .failed: tr("not sent")
            case .sent: tr("sent")
            case .delivered: tr("delivered")
            case .received: ""
            case .downloading: tr("downloading")
            case .expired: tr("expired")
            case .notDownloaded: tr("not downloaded")
            case .downloadFailed: tr("the download failed")
            }
        }
    }

    package let id: Int
    package let thread: Int
    package let at: Instant
    /// Nil for the user's own.
    package let sender: String?
    package let text: String
    package let state: State
    package let isRead: Bool
    package let expires: Instant?
    package let error: String?
    package let attachments: [Attachment]

    package var data: JSONObject {
        JSONObject([
            "id": id, "thread": thread, "at": at, "from": sender, "text": text, "state": state, "read": isRead,
            "expires": expires, "problem": error, "attachments": attachments.map(\.data),
        ])
    }
}

package struct MessageThread: Sendable {
    package let id: Int
    package let numbers: [String]
    package let latest: TextMessage
    package let unread: Int
    package let hasDraft: Bool
    package let hasFailure: Bool

    package func title(in book: AddressBook) -> String {
        if numbers.count == 1 { return book.fullName(of: numbers[0]) }
        return numbers.isEmpty ? tr("(no recipient)") : numbers.map(book.name).joined(separator: ", ")
    }

    package func data(in book: AddressBook) -> JSONObject {
        JSONObject([
            "id": id, "numbers": numbers, "title": title(in: book), "at": latest.at,
            "text": latest.text.shortened(to: 200), "unread": unread, "draft": hasDraft,
            "failed": hasFailure, "attachment": !latest.attachments.isEmpty || latest.expires != nil,
            "group": numbers.count > 1,
        ])
    }
}
