import Bus
import Linux
import Settings
import Text

/// A message that has been fetched. It is known by the hash of its bytes, which outlives any renumbering.
package struct FetchedMessage: Sendable, Equatable, Payload {
    var id: String
    package let hash: String
    let messageID: String?
    package let arrived: Instant?
    /// The server would not give the message, so what is kept only says that.
    var isPlaceholder = false
    /// An undo or a reminder has put it ahead of the inbox.
    var hasReturned = false
    /// The text of an unsent reply to one that is put away.
    var keptReply: String?

    /// The id of one that is not in the server's inbox.
    static let onlyHere = ""
    var isOnlyHere: Bool { id == Self.onlyHere }
}

/// A message that is filed until an Opp alerts.
struct MailReminder: Sendable, Equatable, Payload {
    let message: FetchedMessage
    /// The Opp's key.
    let opp: String

    var data: JSONObject { JSONObject(["message": message, "opp": opp]) }
}

extension MailReminder {
    init(data: JSONObject) throws { try self.init(message: data.required("message"), opp: data.required("opp")) }
}

extension FetchedMessage {
    package init(data: JSONObject) throws {
        try self.init(
            id: data.required("id"), hash: data.required("hash"), messageID: data.optional("message_id"),
            arrived: data.optional("arrived"))
        isPlaceholder = data["placeholder"] == true
        hasReturned = data["returned"] == true
        keptReply = try data.optional("kept_reply")
    }

    package var data: JSONObject {
        JSONObject([
            "id": id, "hash": hash, "message_id": messageID, "arrived": arrived,
            "placeholder": isPlaceholder ? true : nil, "returned": hasReturned ? true : nil, "kept_reply": keptReply,
        ])
    }
}

/// A reply on its way. Each stage is written down before its step is taken.
package struct Outgoing: Sendable, Equatable, Payload {
    package enum Stage: String, Keyword {
        /// It has not been sent.
        case typed
        /// It may have been. Only the user can say.
        case sending
        /// It is still to be filed, and the original archived.
        case sent
    }

    let original: FetchedMessage
    package let text: String
    let messageID: String
    let at: Instant
    package var stage: Stage
    package var isToAll = false
}

extension Outgoing {
    package init(data: JSONObject) throws {
        try self.init(
            original: data.required("original"), text: data.required("text"), messageID: data.required("message_id"),
            at: data.required("at"), stage: data.required("stage"))
        isToAll = data["to_all"] == true
    }

    package var data: JSONObject {
        JSONObject([
            "original": original, "text": text, "message_id": messageID, "at": at, "stage": stage,
            "to_all": isToAll ? true : nil,
        ])
    }
}

package struct MailState: Sendable, Equatable, Payload {
    private static let version = 1

    var account = ""
    /// The oldest message of the inbox. Nil if the inbox is empty.
    package var current: FetchedMessage?
    /// What the user last saw, and so what Reply and Delete mean.
    package var shown: FetchedMessage?
    package var outgoing: Outgoing?
    package var waiting: Int?
    package var checkedAt: Instant?
    /// The ids of the messages that are dealt with, but are still in the server's inbox.
    var done: [String] = []
    /// The last to be deleted, for undoing that.
    var deleted: FetchedMessage?
    var reminders: [MailReminder] = []
    /// What the server has refused since the user last acted.
    package var notes: [String] = []

    init() {}

    package init(data: JSONObject) throws {
        guard try data.required("version", as: Int.self) <= Self.version else {
            throw Fault.newerFormat
        }
        account = try data.required("account")
        current = try data.optional("current")
        shown = try data.optional("shown")
        outgoing = try data.optional("outgoing")
        waiting = try data.optional("waiting")
        checkedAt = try data.optional("checked_at")
        done = try data.required("done")
        deleted = try data.optional("deleted")
        reminders = try data.optional("reminders") ?? []
        notes = try data.optional("notes") ?? []
    }

    package var data: JSONObject {
        JSONObject([
            "version": Self.version, "account": account, "current": current, "shown": shown, "outgoing": outgoing,
            "waiting": waiting, "checked_at": checkedAt, "done": done, "deleted": deleted,
            "reminders": reminders.isEmpty ? nil : reminders, "notes": notes.isEmpty ? nil : notes,
        ])
    }

    package static var path: String { Paths().folder(of: "mail") + "/state.json" }

    /// Another account's state counts for nothing.
    package init(of account: MailAccount) throws {
        do {
            try self.init(
                json: JSON(parsing: Files.textIfPresent(at: Self.path, limit: 64 << 20) ?? MailState().json.description)
            )
        } catch { throw Fault("\(Self.path): \(error)") }
        let name = "\(account.address.folded) \(account.isIMAP)"
        if self.account != name { self = MailState() }
        self.account = name
    }
}
