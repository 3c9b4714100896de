import Bus
import Client
import Commands
import Daemon
import Linux
import MailClient
import Settings
import Text

extension Subcommand {
    static let setUp = Subcommand(
        Usage(
            "opp mail setup", operands: "ADDRESS", summary: tr("Find the servers of your address, and sign in"),
            flags: [
                .init("--incoming URL", "imaps://[USER@]HOST[:PORT], imap://, pop3s://, pop3://"),
                .init("--outgoing URL", "smtps://[USER@]HOST[:PORT], smtp://"),
                .init("--sign-in HOW", MailSignIn.choices),
                .init("--password-command COMMAND", tr("a program that prints the password, so that none is stored")),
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
            if let hint = found.hint { Console.complain(hint) }
            try Prompt.confirm(tr("Sign in to these?"), arguments)
        }
        var account = try MailAccount(
            address: address, incoming: incoming ?? found.incoming, outgoing: outgoing ?? found.outgoing, config: config
        )
        account.authority = arguments["--ca"].map(Environment.absolute) ?? account.authority
        account.signIn = try arguments.value("--sign-in", MailSignIn.init(typed:)) ?? found.signIn(config: config)
        if account.signIn == .password {
            account.passwordCommand = arguments["--password-command"]
            if account.passwordCommand == nil { account.secret = try Prompt.password(tr("Password")) }
        } else {
            try account.authorize(config: config) {
                try session.offerSignIn(at: $0, opening: !arguments.has("--no-open"))
            }
        }
        if let warning = try account.adopt(in: session) { Console.complain(warning) }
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
}
