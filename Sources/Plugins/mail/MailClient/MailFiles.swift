import Bus
import Linux
import MIME
import Settings
import Text

/// The plugin's files, locked for as long as this is kept.
final class MailFiles {
    let folder = Paths().folder(of: "mail")
    var state: MailState
    private var saved: MailState
    private let lock: FileLock

    init(of account: MailAccount?) throws {
        lock = try FileLock.hold(
            at: folder + "/lock", patience: .seconds(180), busy: tr("another program is busy with the mail"))
        state = try account.map(MailState.init(of:)) ?? MailState()
        saved = state
    }

    /// Only the messages that are still referred to are kept.
    func save() throws {
        guard state != saved else { return }
        try Files.save(state, at: MailState.path)
        saved = state
        let held = [state.current, state.shown, state.outgoing?.original, state.deleted].compactMap(\.self)
        let kept = (held + state.reminders.map(\.message)).map(path)
        for name in try Files.names(in: folder) where name.hasSuffix(".eml") && !kept.contains("\(folder)/\(name)") {
            Files.remove("\(folder)/\(name)")
        }
    }

    func clear() throws {
        saved.account = "?"
        try save()
    }

    func keep(_ bytes: [UInt8], as held: FetchedMessage) throws { try Files.replace(path(held), with: bytes) }

    /// For what the server has no folder for. Gives the file's path.
    @discardableResult
    func keepCopy(_ bytes: [UInt8], named name: String, in place: MailFolder) throws -> String {
        let path = "\(folder)/\(place.rawValue)/\(name.fingerprint).eml"
        try Files.replace(path, with: bytes)
        return path
    }

    func bytes(of held: FetchedMessage) throws -> [UInt8] { try Files.bytes(at: path(held), limit: 2 * largestMessage) }

    func letter(_ held: FetchedMessage) throws -> Letter {
        let bytes = try bytes(of: held)
        return Letter(bytes) ?? Letter(unreadable: bytes)
    }

    private func path(_ held: FetchedMessage) -> String { "\(folder)/\(held.hash).eml" }
}
