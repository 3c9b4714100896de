import Bus
import Crypto
import MIME
import Settings
import Text

/// One message at a time. It has the mail's files to itself for as long as it is kept, and each call may block.
package final class Inbox {
    private let account: MailAccount
    private let files: MailFiles
    private var key: MailAccount.Key?
    private var open: (any Mailbox)?

    package init(_ account: MailAccount) throws {
        self.account = account
        files = try MailFiles(of: account)
    }

    package convenience init(_ config: Config) throws {
        guard let account = try MailAccount(config) else {
            throw Fault(tr("no mail is set up; run \"opp mail setup ADDRESS\""))
        }
        try self.init(account)
    }

    package var state: MailState { files.state }

    /// Finishes a reply that was cut off, sees that the message is still there, and fetches the oldest if there is none.
    package func check() throws {
        let mailbox = try mailbox()
        if let outgoing = state.outgoing, outgoing.stage == .sent {
            try mailbox.file(reply: compose(outgoing), id: outgoing.messageID)
            if let id = try mailbox.find(outgoing.original) { try mailbox.archive(id) }
            try finish(outgoing.original)
        }
        if let held = state.current {
            if let id = try mailbox.find(held) { files.state.current?.id = id } else { files.state.current = nil }
        }
        let oldest = try mailbox.oldest()
        if state.current == nil, let (id, arrived, _) = oldest {
            let bytes = try mailbox.fetch(id)
            let head = Letter(
                Array(
                    bytes.prefix(upTo: bytes.firstRange(of: [13, 10, 13, 10])?.upperBound ?? min(bytes.count, 1 << 16)))
            )
            let held = FetchedMessage(
                id: id, hash: Crypto.hash(bytes), messageID: head?.messageID, arrived: arrived ?? head?.date)
            try files.keep(bytes, as: held)
            files.state.current = held
        }
        files.state.waiting = oldest?.count ?? 0
        files.state.checkedAt = Timestamp.now.instant
        try files.save()
    }

    /// One with a reply that has not gone stays on show, even if the server no longer has it.
    package func show() throws -> (held: FetchedMessage, letter: Letter)? {
        files.state.shown = state.outgoing?.original ?? state.current
        try files.save()
        return try state.shown.map { try ($0, files.letter($0)) }
    }

    /// `seen` is the hash of the message that is meant, where the caller knows it.
    package func delete(seen: String? = nil) throws {
        let held = try meant(seen)
        guard state.outgoing?.stage != .sent else { return try check() }
        let mailbox = try mailbox()
        if let id = try mailbox.find(held) { try mailbox.delete(id) }
        try finish(held)
    }

    /// Returns once it is sent. `check` does the rest.
    package func reply(saying text: String, seen: String? = nil, isSureUnsent: Bool = false) throws {
        let held = try meant(seen)
        guard state.outgoing?.stage != .sent else { throw Fault(tr("this message has already been answered")) }
        guard state.outgoing?.stage != .sending || isSureUnsent else { throw Fault(Self.doubt) }
        guard !text.trimmed.isEmpty else { throw Fault(tr("the reply is empty")) }
        // With the same id, a receiver can tell that a second copy is one.
        let id =
            state.outgoing?.messageID
            ?? "\(Line.newID())\(Line.newID())@\(account.address.split(separator: "@").last?.filter(\.isASCII) ?? "")"
        var outgoing = Outgoing(original: held, text: text, messageID: id, at: Timestamp.now.instant, stage: .typed)
        func note(_ stage: Outgoing.Stage) throws {
            outgoing.stage = stage
            files.state.outgoing = outgoing
            try files.save()
        }
        let message = try compose(outgoing)
        try note(.typed)
        let recipients = try files.letter(held).replyTo
        let key = try signIn()
        try note(.sending)
        do { try MailConnection.post(message, to: recipients, from: account, key: key) } catch is MailConnection.Doubt {
            throw Fault(Self.doubt)
        } catch {
            try note(.typed)
            throw Fault(tr("the reply is not sent, and is kept: \(error)"))
        }
        try note(.sent)
    }

    /// The user knows that the reply in doubt did go.
    package func confirmSent() throws {
        guard state.outgoing?.stage == .sending else { throw Fault(tr("no reply is in doubt")) }
        files.state.outgoing?.stage = .sent
        try files.save()
    }

    package static var doubt: String { tr("Sending was cut off, so the reply may or may not have gone.") }

    private func meant(_ seen: String?) throws -> FetchedMessage {
        guard
            let held = [state.outgoing?.original, state.shown, state.current].compactMap({ $0 }).first(where: {
                $0.hash == seen ?? state.shown?.hash
            }),
            state.outgoing == nil || state.outgoing?.original.hash == held.hash
        else { throw Fault(state.current == nil ? tr("there is no message") : tr("the inbox has changed; look again")) }
        return held
    }

    private func finish(_ held: FetchedMessage) throws {
        if state.current?.hash == held.hash {
            files.state.current = nil
            files.state.waiting = state.waiting.map { max(0, $0 - 1) }
        }
        files.state.shown = nil
        files.state.outgoing = nil
        try files.save()
    }

    private func compose(_ outgoing: Outgoing) throws -> [UInt8] {
        try inUserLanguage {
            try files.letter(outgoing.original).reply(
                saying: outgoing.text, from: account.address, id: outgoing.messageID, at: outgoing.at)
        }
    }

    private func signIn() throws -> MailAccount.Key {
        let key = try key ?? account.key()
        self.key = key
        return key
    }

    private func mailbox() throws -> any Mailbox {
        let connect = try { [account, key = signIn()] in try MailConnection(account.incoming, of: account, key: key) }
        let mailbox: any Mailbox =
            try open ?? (account.isIMAP ? IMAPMailbox(connect()) : POP3Mailbox(files: files, connect: connect))
        open = mailbox
        return mailbox
    }
}
