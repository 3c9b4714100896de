import Bus
import Text

package struct Attachment: Sendable {
    /// By the endings of their names.
    private static let types = [
        "jpg": "image/jpeg", "jpeg": "image/jpeg", "png": "image/png", "gif": "image/gif", "webp": "image/webp",
        "mp3": "audio/mpeg", "amr": "audio/amr",
        "m4a": "audio/mp4", "ogg": "audio/ogg", "wav": "audio/wav", "mp4": "video/mp4", "3gp": "video/3gpp",
        "webm": "video/webm",
    ]

    package var id = 0
    package let name: String
    package let type: String
    package var size: Int
    /// Empty until it is asked for.
    package var bytes: [UInt8]

    /// Neither its name nor its type is trusted: what is not a known picture, sound or video is only data.
    package init(name: String, type: String? = nil, bytes: [UInt8]) {
        let plain = (name.split { "/\\".contains($0) }.last ?? "").filter { !"<>\"".contains($0) }.printable.trimmed
            .drop { $0 == "." }
        let claimed = type?.prefix { $0 != ";" }.lowercased()
        self.type =
            Self.types.values.first { $0 == claimed } ?? Self.types[
                plain.split(separator: ".").last?.lowercased() ?? ""] ?? "application/octet-stream"
        (self.name, self.bytes, size) = (
            plain.isEmpty ? "attachment" : String(plain.unicodeScalars.suffix(50)), bytes, bytes.count
        )
    }

    package var isMedia: Bool { !type.hasPrefix("application/") }
    package var data: JSONObject { JSONObject(["id": id, "name": name, "type": type, "size": size]) }
}

/// An SMS or an MMS.
package struct TextMessage: Sendable {
    /// For one to several recipients, the first of these that any of them is in.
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
        numbers.isEmpty ? tr("(no recipient)") : numbers.map(book.name).joined(separator: ", ")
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
