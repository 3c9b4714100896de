import Bus
import Client
import Crypto
import MIME
import Settings
import Text

/// One message at a time. It has the mail's files to itself for as long as it is kept, and each call may block.
///
/// A step that the server refuses is noted here in its place, and the user is told. So nothing can lock the inbox.
package final class Inbox {
    package let account: MailAccount
    let files: MailFiles
    let session: Session
    private var key: MailAccount.Key?
    private var open: (any Mailbox)?

    package init(_ account: MailAccount, in session: Session) throws {
        self.account = account
        self.session = session
        files = try MailFiles(of: account)
    }

    package convenience init(in session: Session) throws {
        guard let account = try MailAccount(session.config()) else {
            throw Fault(tr("no mail is set up; run \"opp mail setup ADDRESS\""))
        }
        try self.init(account, in: session)
    }

    package var state: MailState { files.state }

    /// Finishes a reply that was cut off, sees that the message is still there, and fetches the oldest if there is none.
    package func check() throws {
        let mailbox = try mailbox()
        try finishReply()
        if let held = state.current, !held.isOnlyHere {
            if let id = try mailbox.find(held) { files.state.current?.id = id } else { files.state.current = nil }
        }
        try bringBackWhatIsDue()
        let oldest = try mailbox.oldest()
        // The server may have refused a placeholder's message only for the moment.
        if let (id, arrived, _) = oldest, state.current.map({ $0.isPlaceholder && $0.id == id }) ?? true {
            files.state.current = try fetch(id, arrived: arrived)
        }
        files.state.waiting = (oldest?.count ?? 0) + (state.current?.isOnlyHere == true ? 1 : 0)
        files.state.checkedAt = Timestamp.now.instant
        try files.save()
    }

    /// One with a reply that has not gone stays on show, even if the server no longer has it.
    package func show() throws -> (held: FetchedMessage, letter: Letter)? {
        files.state.shown = state.outgoing?.original ?? state.current
        try files.save()
        return try state.shown.map { try ($0, files.letter($0).describingInvitations(in: session.settings.zone)) }
    }

    /// `seen` is the hash of the message that is meant, where the caller knows it.
    package func delete(seen: String? = nil) throws {
        let held = try meant(seen)
        guard state.outgoing?.stage != .sent else { return try check() }
        files.state.deleted = withKeptReply(held)
        try files.save()
        try putAway(held, in: .trash)
    }

    /// Shows the message that was last deleted again, and takes it out of the Trash.
    package func undoDelete() throws {
        guard let held = state.deleted else { throw Fault(tr("there is nothing to undo")) }
        guard state.outgoing == nil else { throw Fault(tr("finish the reply to this message first")) }
        files.state.notes = []
        try bringBack(held, from: .trash)
        files.state.deleted = nil
        try files.save()
    }

    /// The message that the user acts on. What they have been told of earlier ones is then old news.
    func meant(_ seen: String?) throws -> FetchedMessage {
        let candidates = [state.outgoing?.original, state.shown, state.current].compactMap(\.self)
        guard let held = candidates.first(where: { $0.hash == (seen ?? state.shown?.hash) }),
            state.outgoing == nil || state.outgoing?.original.hash == held.hash
        else { throw Fault(state.current == nil ? tr("there is no message") : tr("the inbox has changed; look again")) }
        files.state.notes = []
        return held
    }

    func putAway(_ held: FetchedMessage, in folder: MailFolder, isAnswered: Bool = false) throws {
        let mailbox = try mailbox()
        if !held.isOnlyHere, let id = try mailbox.find(held) {
            do { try mailbox.move(held, at: id, to: folder, isAnswered: isAnswered) } catch let refusal as ServerRefusal
            {
                files.state.done.append(id)
                note(tr("The last message stays in the server's inbox, and is not shown again here. \(refusal)"))
            }
        }
        if state.current?.hash == held.hash || state.current?.id == held.id {
            files.state.current = nil
            files.state.waiting = state.waiting.map { max(0, $0 - 1) }
        }
        files.state.shown = nil
        files.state.outgoing = nil
        try files.save()
    }

    /// It goes ahead of all the others. If the server cannot give it back, the copy that is kept here is shown.
    func bringBack(_ held: FetchedMessage, from folder: MailFolder) throws {
        var returned = held
        returned.id = FetchedMessage.onlyHere
        files.state.done.removeAll { $0 == held.id }
        do {
            if !held.isOnlyHere, let id = try mailbox().bringBack(held, from: folder) { returned.id = id }
            if returned.isOnlyHere, account.isIMAP {
                note(tr("This is the copy from this machine. The server's was not found, and stays where it is."))
            }
        } catch let refusal as ServerRefusal {
            note(tr("The server did not put this message back in its inbox. \(refusal)"))
        }
        returned.hasReturned = true
        returned.keptReply = nil
        files.state.current = returned
        files.state.outgoing = held.keptReply.map { text in
            Outgoing(original: returned, text: text, messageID: account.newMessageID(), at: session.now, stage: .typed)
        }
    }

    /// A reply that has not gone is put away with its message, and comes back with it.
    func withKeptReply(_ held: FetchedMessage) -> FetchedMessage {
        var whole = held
        whole.keptReply = state.outgoing?.stage == .typed ? state.outgoing?.text : nil
        return whole
    }

    func note(_ words: String) {
        if !state.notes.contains(words) { files.state.notes = state.notes.suffix(4) + [words] }
    }

    func signIn() throws -> MailAccount.Key {
        let key = try key ?? account.key()
        self.key = key
        return key
    }

    func mailbox() throws -> any Mailbox {
        if let open { return open }
        let connect = try { [account, key = signIn()] in
            try MailConnection.open(account.incoming, of: account, key: key)
        }
        let mailbox: any Mailbox =
            try account.isIMAP
            ? IMAPMailbox(connect(), folders: account.folders, files: files)
            : POP3Mailbox(files: files, connect: connect)
        open = mailbox
        return mailbox
    }

    private func fetch(_ id: String, arrived: Instant?) throws -> FetchedMessage {
        var bytes: [UInt8]
        var isPlaceholder = false
        do { bytes = try mailbox().fetch(id) } catch let refusal as ServerRefusal {
            if let held = state.current { return held }
            isPlaceholder = true
            bytes = try Self.placeholder(for: id, header: mailbox().fetchHeader(id), after: refusal)
        }
        let headerEnd = bytes.firstRange(of: [13, 10, 13, 10])?.upperBound ?? min(bytes.count, 1 << 16)
        let head = Letter(Array(bytes[..<headerEnd]))
        var held = FetchedMessage(
            id: id, hash: Crypto.hash(bytes), messageID: head?.messageID, arrived: arrived ?? head?.date)
        held.isPlaceholder = isPlaceholder
        try files.keep(bytes, as: held)
        return held
    }

    /// A message that says why the real one is not shown, with as much of its header as could be had.
    private static func placeholder(for id: String, header: [UInt8]?, after refusal: ServerRefusal) -> [UInt8] {
        let fields = String(savedAs: header ?? []).replacing(#/\r?\n[ \t]+/#, with: " ").lines.prefix { !$0.isEmpty }
        let kept = fields.filter { !$0.lowercased().hasPrefix("content-") }.map(String.init)
        let words = inUserLanguage { tr("This message cannot be fetched. \(refusal)") }
        let own = ["X-Placeholder: \(id.printable)", "Content-Type: text/plain; charset=utf-8", "", words, ""]
        return Array((kept + own).joined(separator: "\r\n").utf8)
    }
}
