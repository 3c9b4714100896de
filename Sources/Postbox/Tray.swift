import Bus
import Daemon
import MIME
import Text

/// A message that has been fetched. It is known by the hash of its bytes, which outlives any renumbering.
package struct Held: Sendable, Equatable, Payload {
    var id: String
    package let hash: String
    let messageID: String?
    package let arrived: Instant?
}

extension Held {
    package init(data: JSONObject) throws {
        try self.init(
            id: data.required("id"), hash: data.required("hash"), messageID: data.optional("message_id"),
            arrived: data.optional("arrived"))
    }
    package var data: JSONObject { JSONObject(["id": id, "hash": hash, "message_id": messageID, "arrived": arrived]) }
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

    let original: Held
    package let text: String
    let messageID: String
    let at: Instant
    package var stage: Stage
}

extension Outgoing {
    package init(data: JSONObject) throws {
        try self.init(
            original: data.required("original"), text: data.required("text"), messageID: data.required("message_id"),
            at: data.required("at"), stage: data.required("stage"))
    }

    package var data: JSONObject {
        JSONObject(["original": original, "text": text, "message_id": messageID, "at": at, "stage": stage])
    }
}

package struct MailState: Sendable, Equatable, Payload {
    private static let version = 1

    var account = ""
    /// With one it is FULL, and without EMPTY.
    package var current: Held?
    /// What the user last saw, and so what Reply and Delete mean.
    package var shown: Held?
    package var outgoing: Outgoing?
    package var waiting: Int?
    package var checkedAt: Instant?
    /// The POP3 messages that have been answered.
    var done: [String] = []

    init() {}

    package init(data: JSONObject) throws {
        guard try data.required("version", as: Int.self) <= Self.version else {
            throw Fault("it is from a newer Opportunity")
        }
        (account, current, shown, outgoing) = try (
            data.required("account"), data.optional("current"), data.optional("shown"), data.optional("outgoing")
        )
        (waiting, checkedAt, done) = try (data.optional("waiting"), data.optional("checked_at"), data.required("done"))
    }

    package var data: JSONObject {
        JSONObject([
            "version": Self.version, "account": account, "current": current, "shown": shown, "outgoing": outgoing,
            "waiting": waiting, "checked_at": checkedAt, "done": done,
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

/// The plugin's files, locked for as long as this is kept.
final class Tray {
    let folder = Paths().folder(of: "mail")
    var state: MailState
    private var saved: MailState
    private let lock: FileLock

    init(of account: MailAccount?) throws {
        guard let lock = try FileLock(at: folder + "/lock", patience: .seconds(180)) else {
            throw Fault(tr("another program is busy with the mail"))
        }
        (self.lock, state) = try (lock, account.map(MailState.init(of:)) ?? MailState())
        saved = state
    }

    /// Only the messages that are still referred to are kept.
    func save() throws {
        guard state != saved else { return }
        try Files.replace(MailState.path, with: state.json.description)
        saved = state
        let kept = [state.current, state.shown, state.outgoing?.original].compactMap { $0.map(path) }
        for name in try Files.names(in: folder) where name.hasSuffix(".eml") && !kept.contains("\(folder)/\(name)") {
            Files.remove("\(folder)/\(name)")
        }
    }

    func clear() throws {
        saved.account = "?"
        try save()
    }

    func keep(_ bytes: [UInt8], as held: Held) throws { try Files.replace(path(held), with: bytes) }

    func letter(_ held: Held) throws -> Letter {
        let bytes = try Files.bytes(at: path(held), limit: 2 * largestMessage)
        return Letter(bytes) ?? Letter(unreadable: bytes)
    }

    private func path(_ held: Held) -> String { "\(folder)/\(held.hash).eml" }
}
