import Bus
import Client
import Commands
import Daemon
import Syncing
import Text

extension Subcommand {
    private static let stdin = Usage.Flag("--password-stdin", tr("read the password from standard input"))

    static let signUp = signingIn("signup", tr("Make an account"), isNew: true)
    static let logIn = signingIn("login", tr("Sign in, and sync"), isNew: false)

    private static func signingIn(_ name: String, _ summary: String, isNew: Bool) -> Subcommand {
        let flags: [Usage.Flag] = [
            .init("--server URL", tr("the server that you sync with")),
            .init("--email ADDRESS", tr("your mail address")), stdin,
            .init("--with google|x", tr("sign in there, in your browser")),
            .init("--no-open", tr("only print the address")),
        ]
        return Subcommand(
            Usage(
                "opp account " + name, summary: summary,
                flags: flags + (isNew ? [.init("--name NAME", tr("your name"))] : []) + .usual)
        ) { arguments in
            let session = Session(arguments)
            let server = try arguments.value("--server") { try session.server(at: $0) } ?? session.server(at: nil)
            let account: JSONObject
            if let provider = arguments["--with"] {
                account = try session.signIn(at: server, with: provider.lowercased()) {
                    try session.offerSignIn(at: $0, opening: !arguments.has("--no-open"))
                }
            } else {
                let email = try arguments["--email"] ?? Prompt.line(tr("Mail address"))
                account = try session.signIn(
                    at: server, email: email, password: Prompt.password(tr("Password")), isNew: isNew,
                    name: arguments["--name"])
            }
            do { _ = try Sync(session).run() } catch { Console.log("\(error)") }
            try session.report(tr("Signed in as \(account.person) at \(server.url.urlHost)."), account)
        }
    }

    static let logOut = Subcommand(
        Usage("opp account logout", summary: tr("Sign out; what is on this device stays"), flags: .usual)
    ) { arguments in
        let session = Session(arguments)
        _ = try session.server()
        let isTold = try session.signOut()
        try session.report(
            isTold
                ? tr("Signed out.")
                : tr("Signed out here. If the server still lists this device, revoke it from another."),
            JSONObject(["revoked": isTold]))
    }

    static let status = Subcommand(
        Usage("opp account status", summary: tr("Show who is signed in, and what waits to be synced"), flags: .usual)
    ) { arguments in
        let session = Session(arguments)
        guard let server = try? session.server() else {
            return try session.report(tr("You are working offline, with no account."), JSONObject(["signed_in": false]))
        }
        let account = Result { try server.call("GET", "account") }
        let (unsent, conflicts) = try Sync(session).standing()
        let (text, facts): (String, JSONObject) =
            switch account {
            case .success(let account):
                (
                    tr("Signed in as \(account.person) at \(server.url.urlHost)."),
                    JSONObject(["signed_in": true]) + account
                )
            case .failure(let error):
                ("\(error)", JSONObject(["signed_in": (error as? Server.Refusal)?.status != 401, "error": "\(error)"]))
            }
        try session.report(
            ([text, tr("Changes that wait to be sent: \(unsent)")] + conflicts.map(\.text.printable)).joined(
                separator: "\n"),
            facts + JSONObject(["server": server.url, "unsent": unsent, "conflicts": conflicts]))
    }

    static let devices = Subcommand(
        Usage("opp account devices", summary: tr("List the devices that are signed in"), flags: .usual)
    ) { arguments in
        let session = Session(arguments)
        var table = Table("ID", tr("LAST SEEN"), tr("NAME"))
        for device in try session.server().call("GET", "devices").required("devices", as: [JSONObject].self) {
            let seen =
                try device["is_this"] == true
                ? tr("this device") : session.settings.zone.dateAndTime(device.required("seen_at"))
            try table.add([.init(device.required("id")), .init(seen), .init(device.required("name"))], device)
        }
        try table.print(in: session, ifEmpty: "")
    }

    static let revoke = Subcommand(
        Usage("opp account revoke", operands: "ID", summary: tr("Sign a device out"), flags: .usual)
    ) { arguments in
        let session = Session(arguments)
        try session.revoke(device: arguments.operands[0])
        try session.report(tr("Signed out."), JSONObject(["id": arguments.operands[0]]))
    }

    static let edit = Subcommand(
        Usage(
            "opp account edit", summary: tr("Change your name, address or password"),
            flags: [
                .init("--name NAME", tr("your name")), .init("--email ADDRESS", tr("your mail address")),
                .init("--new-password", tr("ask for one, and sign the other devices out")), stdin,
            ] + .usual)
    ) { arguments in
        let session = Session(arguments)
        // One who is not signed in is told so before being asked for a password.
        _ = try session.server()
        let password =
            try arguments.has("--email") || arguments.has("--new-password") ? Prompt.password(tr("Password")) : nil
        let new = try arguments.has("--new-password") ? Prompt.password(tr("New password")) : nil
        let account = try session.editAccount(
            name: arguments["--name"], email: arguments["--email"], password: password, newPassword: new)
        try session.report(tr("Saved."), account)
    }

    static let feed = Subcommand(
        Usage(
            "opp account feed", summary: tr("Publish the plan as a calendar, and print its address"),
            flags: [.init("--off", tr("end the feed; its address stops working"))] + .usual,
            details: tr("Anyone who has the address can see the names and times of your planned things."))
    ) { arguments in
        let session = Session(arguments)
        guard !arguments.has("--off") else {
            try session.endFeed()
            return try session.report(tr("The feed is ended."), JSONObject(["published": false]))
        }
        let address = try session.startFeed()
        try session.report(
            tr("Subscribe to this address in your calendar app, and keep it to yourself:") + "\n" + address,
            JSONObject(["published": true, "url": address]))
    }

    static let export = Subcommand(
        Usage("opp account export", summary: tr("Print all that the server has of you"), flags: .usual)
    ) { arguments in
        try Console.write("\(Session(arguments).exportAccount().json)\n")
    }

    static let delete = Subcommand(
        Usage(
            "opp account delete", summary: tr("Delete your account; what is on your devices stays"),
            flags: [.yes, stdin] + .usual)
    ) { arguments in
        let session = Session(arguments)
        let account = try session.server().call("GET", "account")
        try Prompt.confirm(tr("Delete the account \(account.person)?"), arguments)
        try session.deleteAccount(password: account["provider"] == nil ? Prompt.password(tr("Password")) : nil)
        try session.report(tr("The account is deleted."), account)
    }
}

extension JSONObject {
    /// What to call the holder of an account.
    var person: String {
        ["email", "name", "provider"].compactMap { try? optional($0, as: String.self) }.first { !$0.isEmpty } ?? ""
    }
}
