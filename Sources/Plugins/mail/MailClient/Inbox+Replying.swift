import Bus
import MIME
import Settings
import Text

extension Inbox {
    package static var doubt: String { tr("Sending was cut off, so the reply may or may not have gone.") }

    /// Returns once it is sent. `check` does the rest. With no `toAll`, a reply that was kept goes as it was meant to.
    package func reply(saying text: String, toAll: Bool? = nil, seen: String? = nil, isSureUnsent: Bool = false) throws
    {
        let held = try meant(seen)
        guard state.outgoing?.stage != .sent else { throw Fault(tr("this message has already been answered")) }
        guard state.outgoing?.stage != .sending || isSureUnsent else { throw Fault(Self.doubt) }
        guard !text.trimmed.isEmpty else { throw Fault(tr("the reply is empty")) }
        // With the same id, a receiver can tell that a second copy is one.
        let id = state.outgoing?.messageID ?? account.newMessageID()
        var outgoing = Outgoing(original: held, text: text, messageID: id, at: Timestamp.now.instant, stage: .typed)
        outgoing.isToAll = toAll ?? state.outgoing?.isToAll ?? false
        func record(_ stage: Outgoing.Stage) throws {
            outgoing.stage = stage
            files.state.outgoing = outgoing
            try files.save()
        }
        let draft = try draft(of: outgoing)
        try record(.typed)
        let key = try signIn()
        try record(.sending)
        do {
            try MailConnection.post(draft.bytes, to: draft.recipients, from: account, key: key)
        } catch is MailConnection.MaybeSent {
            throw Fault(Self.doubt)
        } catch {
            try record(.typed)
            throw Fault(tr("the reply is not sent, and is kept: \(error)"))
        }
        try record(.sent)
    }

    /// A new message, for an address that was tapped elsewhere in the app. Nothing of it is kept unless it is sent.
    package func write(to address: String, subject: String, saying text: String) throws {
        guard address.isMailAddress else { throw address.json.isNot(tr("a mail address")) }
        guard !text.trimmed.isEmpty else { throw Fault(tr("the message is empty")) }
        let id = account.newMessageID()
        let draft = Draft(
            from: account.sender, to: [address], subject: subject.printable.shortened(to: 200), text: signed(text),
            id: id, at: Timestamp.now.instant)
        do {
            try MailConnection.post(draft.bytes, to: draft.recipients, from: account, key: signIn())
        } catch is MailConnection.MaybeSent {
            throw Fault(tr("Sending was cut off, so the message may or may not have gone."))
        }
        do {
            if !account.filesRepliesItself { try mailbox().file(reply: draft.bytes, id: id) }
        } catch {
            let path = try files.keepCopy(draft.bytes, named: id, in: .sent)
            note(tr("Your message is sent, but its copy is only on this machine, as \(path). \(error)"))
            try files.save()
        }
    }

    /// The user knows that the reply in doubt did go.
    package func confirmSent() throws {
        guard state.outgoing?.stage == .sending else { throw Fault(tr("no reply is in doubt")) }
        files.state.outgoing?.stage = .sent
        try files.save()
    }

    /// Files a reply that has been sent, and archives its message.
    func finishReply() throws {
        guard let outgoing = state.outgoing, outgoing.stage == .sent else { return }
        let bytes = try draft(of: outgoing).bytes
        do {
            if !account.filesRepliesItself { try mailbox().file(reply: bytes, id: outgoing.messageID) }
        } catch let refusal as ServerRefusal {
            let path = try files.keepCopy(bytes, named: outgoing.messageID, in: .sent)
            note(tr("Your reply is sent, but its copy is only on this machine, as \(path). \(refusal)"))
        }
        try putAway(outgoing.original, in: .archive, isAnswered: true)
    }

    private func signed(_ text: String) -> String {
        [text.trimmed, account.signature].compactMap(\.self).joined(separator: "\n\n-- \n")
    }

    private func draft(of outgoing: Outgoing) throws -> Draft {
        let text = signed(outgoing.text)
        return try inUserLanguage {
            try files.letter(outgoing.original).reply(
                saying: text, from: account.sender, toAll: outgoing.isToAll, id: outgoing.messageID, at: outgoing.at)
        }
    }
}
