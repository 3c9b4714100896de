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
        try session.show(Inbox(session.config()))
    }

    static let reply = Subcommand(
        Usage(
            "opp mail reply", operands: "[TEXT]", summary: tr("Answer it, archive it, and show the next"),
            flags: [
                .init("--again", tr("send a reply that is in doubt once more")),
                .init("--was-sent", tr("take one that is in doubt as sent")),
            ] + .usual,
            details: tr("Without TEXT it opens your editor, or reads standard input, or sends the reply that was kept.")
        )
    ) { arguments in
        let session = Session(arguments)
        // The files are not held while the user writes.
        let state = try Inbox(session.config()).state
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
        let inbox = try Inbox(session.config())
        do {
            try arguments.has("--was-sent")
                ? inbox.confirmSent()
                : inbox.reply(saying: text ?? "", seen: state.shown?.hash, isSureUnsent: arguments.has("--again"))
        } catch  where inbox.state.outgoing?.stage == .sending {
            throw Fault(Session.advice)
        }
        Files.remove(draft)
        try session.show(inbox, after: tr("Sent."))
    }

    static let delete = Subcommand(Usage("opp mail delete", summary: tr("Delete it, and show the next"), flags: .usual))
    { arguments in
        let session = Session(arguments)
        let inbox = try Inbox(session.config())
        try inbox.delete()
        try session.show(inbox, after: tr("Deleted."))
    }

    static let setUp = Subcommand(
        Usage(
            "opp mail setup", operands: "ADDRESS", summary: tr("Find the servers of your address, and sign in"),
            flags: [
                .init("--incoming URL", "imaps://[USER@]HOST[:PORT], imap://, pop3s://, pop3://"),
                .init("--outgoing URL", "smtps://[USER@]HOST[:PORT], smtp://"),
                .init("--sign-in HOW", MailSignIn.choices),
                .init("--ca FILE", tr("a file of certificates to trust for it")),
                .init("--no-open", tr("only print the address")), .yes,
            ] + .usual, details: tr("The password is asked for, or read from standard input. TLS is always required."))
    ) { arguments in
        let session = Session(arguments)
        let address = try Setting.mailAddress.read(arguments.operands[0].trimmed)
        let config = try session.config()
        if let old = try config.optional(.mailAddress), old.folded != address.folded {
            throw Fault(tr("\(old) is set up; \"opp mail reset\" starts again"))
        }
        let incoming = try arguments.value("--incoming", Setting.incoming.read)
        let outgoing = try arguments.value("--outgoing", Setting.outgoing.read)
        let found: Discovery
        if let incoming, let outgoing {
            found = Discovery(incoming: incoming, outgoing: outgoing, source: "")
        } else {
            do { found = try Discovery.find(address, config: config) } catch {
                throw Fault("\(error): --incoming, --outgoing")
            }
            Console.complain(
                tr("\(found.source) says that the servers are:")
                    + "\n  \(incoming ?? found.incoming)\n  \(outgoing ?? found.outgoing)")
            try Prompt.confirm(tr("Sign in to these?"), arguments)
        }
        var account = try MailAccount(
            address: address, incoming: incoming ?? found.incoming, outgoing: outgoing ?? found.outgoing, config: config
        )
        account.authority = arguments["--ca"].map(Environment.absolute) ?? account.authority
        account.signIn = try arguments.value("--sign-in", MailSignIn.init(typed:)) ?? found.signIn(config: config)
        if account.signIn == .password {
            account.secret = try Prompt.password(tr("Password"))
        } else {
            try account.authorize(config: config) {
                try session.offerSignIn(at: $0, opening: !arguments.has("--no-open"))
            }
        }
        try account.adopt(in: session)
        try session.report(
            tr("\(address) is set up. \"opp mail\" shows the oldest message."),
            JSONObject(["address": address, "incoming": "\(account.incoming)", "outgoing": "\(account.outgoing)"]))
    }

    static let reset = Subcommand(
        Usage("opp mail reset", summary: tr("Forget the account; the server keeps the mail"), flags: [.yes] + .usual)
    ) { arguments in
        let session = Session(arguments)
        try Prompt.confirm(tr("Forget the mail account?"), arguments)
        try MailAccount.forget(in: session)
        try session.report(tr("The account is forgotten."), [:])
    }

    static let view = Subcommand(
        Usage("opp mail view", operands: "FILE", summary: tr("Show a message that is in a file"), flags: [.json])
    ) { arguments in
        let path = arguments.operands[0]
        guard let letter = try Letter(Files.bytes(at: path, limit: 256 << 20)) else {
            throw Fault(tr("\(path) is not a mail message"))
        }
        let session = Session(arguments)
        try session.report(letter.text(in: session), letter.data)
    }
}

extension Session {
    fileprivate static var advice: String {
        Inbox.doubt + " " + tr("Run \"opp mail reply\" with --again or --was-sent.")
    }

    /// Without the server it shows what it has.
    fileprivate func show(_ inbox: Inbox, after news: String? = nil) throws {
        let fault = inbox.tryCheck()
        let shown = try inbox.show()
        var parts = [news, shown?.letter.text(in: self) ?? (fault == nil ? tr("The inbox is empty.") : nil)]
        switch inbox.state.outgoing?.stage {
        case .typed:
            parts.append(
                tr("Your reply has not been sent. \"opp mail reply\" tries again.") + "\n"
                    + (inbox.state.outgoing?.text ?? ""))
        case .sending: parts.append(Self.advice)
        case .sent: parts = [tr("The reply is sent. The message will be archived when the server can be reached.")]
        case nil:
            parts.append(
                shown.map { _ in
                    tr("Waiting: \(inbox.state.waiting ?? 1). Go on with \"opp mail reply\" or \"opp mail delete\".")
                })
        }
        try report(parts.compactMap { $0 }.joined(separator: "\n\n"), inbox.data(showing: shown))
        guard let fault else { return }
        // What was asked for has been done, and must not be taken for a failure and done again.
        if news == nil { throw Fault(fault) } else { Console.log(fault) }
    }
}

extension Letter {
    fileprivate func text(in session: Session) -> String {
        let rows = [
            (tr("From:"), fromName.isEmpty ? from : "\(fromName) <\(from)>"),
            (tr("Reply to:"), replyTo == [from] ? "" : replyTo.joined(separator: ", ")),
            (tr("Date:"), date.map(session.settings.zone.dateAndTime) ?? ""), (tr("Subject:"), subject),
            (tr("Attached:"), attachments.joined(separator: ", ")),
        ].filter { !$0.1.isEmpty }
        return Usage.columns(rows).lines.map { $0.dropFirst(2) }.joined(separator: "\n") + "\n\n" + body
    }
}

extension Inbox {
    /// What went wrong, if anything did.
    func tryCheck() -> String? {
        do { try check() } catch { return "\(error)" }
        return nil
    }

    func data(showing shown: (held: FetchedMessage, letter: Letter)?) -> JSONObject {
        JSONObject(["state": shown == nil ? "empty" : "full", "waiting": state.waiting, "id": shown?.held.hash])
            + (shown?.letter.data ?? [:])
            + JSONObject(["reply": state.outgoing.map { JSONObject(["text": $0.text, "stage": $0.stage]) }])
    }
}
