import Bus
import Client
import Commands
import Daemon
import Linux
import MIME
import MailClient
import Settings
import Text

extension Subcommand {
    static let show = Subcommand(
        Usage("opp mail show", summary: tr("Show the oldest message in the inbox"), flags: .usual)
    ) { arguments in
        let session = Session(arguments)
        try session.show(Inbox(in: session))
    }

    static let reply = Subcommand(
        Usage(
            "opp mail reply", operands: "[TEXT]", summary: tr("Answer it, archive it, and show the next"),
            flags: [
                .init("--all", tr("send it to the other recipients too")),
                .init("--again", tr("send a reply that is in doubt once more")),
                .init("--was-sent", tr("take one that is in doubt as sent")),
            ] + .usual,
            details: tr("Without TEXT it opens your editor, or reads standard input, or sends the reply that was kept.")
        )
    ) { arguments in
        let session = Session(arguments)
        // The files are not held while the user writes.
        let state = try Inbox(in: session).state
        var text =
            arguments.operand(0)
            ?? (arguments.has("--again") || arguments.has("--was-sent") ? state.outgoing?.text ?? "" : nil)
        let draft = session.paths.folder(of: "mail") + "/reply.txt"
        if text == nil, state.shown != nil, (state.outgoing?.stage ?? .typed) == .typed {
            text =
                try Descriptor.standardInput.isTerminal
                ? Prompt.edit(state.outgoing?.text ?? "", at: draft) : Files.text(at: "-", limit: 1 << 20)
            if text?.trimmed == "", !Descriptor.standardInput.isTerminal { text = state.outgoing?.text }
        }
        let inbox = try Inbox(in: session)
        do {
            try arguments.has("--was-sent")
                ? inbox.confirmSent()
                : inbox.reply(
                    saying: text ?? "", toAll: arguments.has("--all") ? true : nil, seen: state.shown?.hash,
                    isSureUnsent: arguments.has("--again"))
        } catch  where inbox.state.outgoing?.stage == .sending {
            throw Fault(Session.advice)
        }
        Files.remove(draft)
        try session.show(inbox, after: tr("Sent."))
    }

    static let delete = Subcommand(Usage("opp mail delete", summary: tr("Delete it, and show the next"), flags: .usual))
    { arguments in
        let session = Session(arguments)
        let inbox = try Inbox(in: session)
        try inbox.delete()
        try session.show(inbox, after: tr("Deleted."))
    }

    static let undo = Subcommand(
        Usage("opp mail undo", summary: tr("Take the last message that you deleted out of the Trash"), flags: .usual)
    ) { arguments in
        let session = Session(arguments)
        let inbox = try Inbox(in: session)
        try inbox.undoDelete()
        try session.show(inbox, after: tr("It is back."))
    }

    static let unsubscribe = Subcommand(
        Usage("opp mail unsubscribe", summary: tr("Leave the list that sent it, and delete it"), flags: .usual)
    ) { arguments in
        let session = Session(arguments)
        let inbox = try Inbox(in: session)
        let page = try inbox.unsubscribe()
        let news = page.map { tr("Deleted. To unsubscribe, open \($0)") }
        try session.show(
            inbox, after: news ?? tr("The list has been asked to stop, and the message is deleted."),
            adding: JSONObject(["page": page]))
    }

    static let remind = Subcommand(
        Usage(
            "opp mail remind", operands: "SENTENCE...", summary: tr("File it until a reminder brings it back"),
            flags: .usual, details: tr("It needs the setting mail.remind. The reminder has only what you type."),
            examples: ["opp mail remind on friday", "opp mail remind pay the invoice by the 25th"])
    ) { arguments in
        let session = Session(arguments)
        let inbox = try Inbox(in: session)
        let said = try inbox.remind(arguments.phrase)
        try session.show(inbox, after: "\(said.opp.name): \(said.headline)", adding: JSONObject(["opp": said.opp.name]))
    }

    static let view = Subcommand(
        Usage("opp mail view", operands: "FILE", summary: tr("Show a message that is in a file"), flags: [.json])
    ) { arguments in
        let path = arguments.operands[0]
        guard let plain = try Letter(Files.bytes(at: path, limit: 256 << 20)) else {
            throw Fault(tr("\(path) is not a mail message"))
        }
        let session = Session(arguments)
        let letter = plain.describingInvitations(in: session.settings.zone)
        try session.report(letter.text(in: session), letter.data)
    }
}
