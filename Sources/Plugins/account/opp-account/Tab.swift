import Bus
import Client
import Opps
import Settings
import Sharing
import Syncing
import Text

/// Answers the web app's Account tab.
enum Tab {
    static func answer(_ action: String, _ form: JSONObject) throws -> JSONObject {
        let session = try Session(bus: form.optional("bus"))
        func text(_ key: String) throws -> String? {
            try form.optional(key, as: String.self).flatMap { $0.isEmpty ? nil : $0 }
        }

        switch action {
        case "view": return try view(session)
        case "signup", "login":
            _ = try session.signIn(
                at: session.server(at: text("server")), email: form.required("email"),
                password: form.required("password"), isNew: action == "signup")
            _ = try Sync(session).run()
        case "browser":
            let server = try session.server(at: text("server"))
            _ = try server.call("GET", "server")
            return try session.startSignIn(["login", "--server=\(server.url)", "--with=\(text("provider") ?? "")"])
        case "logout": try session.signOut()
        case "sync": _ = try Sync(session).run(clearingConflicts: form["clear"] == true)
        case "revoke": try session.revoke(device: text("id") ?? "")
        case "edit":
            return try session.editAccount(
                name: text("name"), email: text("email"), password: text("password"), newPassword: text("new_password"))
        case "export": return try session.exportAccount()
        case "delete": try session.deleteAccount(password: text("password"))
        case "invite": return try session.invite(friend: form.required("name"))
        case "accept": return try session.accept(invitation: text("code"), calling: form.required("name"))
        case "share": try share(Share(data: form), with: text("name") ?? "", in: session)
        case "remove": try session.remove(friend: text("name") ?? "")
        default: throw action.json.isNot("an action")
        }
        return [:]
    }

    /// The form has the Opps by their present names. One that stays shared keeps the name that the friend knows.
    private static func share(_ form: Share, with friend: String, in session: Session) throws {
        let engine = try session.engine()
        let chosen = try form.opps.map { try engine.tracker(named: $0.name) }
        let before = try session.friends().first { $0.name == friend }?.share?.opps ?? []
        var share = form
        share.opps = before.filter { entry in chosen.contains { $0.id == entry.id } }
        for tracker in chosen { share.add(tracker) }
        try session.set(share, with: friend)
    }

    private static func view(_ session: Session) throws -> JSONObject {
        let known = try JSONObject(["server": session.config().given(Setting.accountServer)?.text])
        guard let server = try? session.server() else { return known }
        let (unsent, conflicts) = try Sync(session).standing()
        let local =
            try known
            + JSONObject([
                "unsent": unsent, "conflicts": conflicts.map(\.text), "opps": session.engine().trackers.map(\.opp.name),
            ])
        do {
            let account = try server.call("GET", "account")
            let zone = session.settings.zone
            let devices = try server.call("GET", "devices").required("devices", as: [JSONObject].self).map {
                try $0 + JSONObject(["seen": zone.dateAndTime($0.required("seen_at"))])
            }
            let engine = try session.engine()
            let friends = try session.friends().map { listed in
                var friend = listed
                friend.share = friend.share?.asNamed(in: engine)
                return friend.data
                    + JSONObject(["they_see": friend.share?.words, "you_see": friend.presence?.words(at: session.now)])
            }
            return local
                + JSONObject(["account": account, "person": account.person, "devices": devices, "friends": friends])
        } catch {
            let isExpired = (error as? Server.Refusal)?.status == 401
            return local
                + JSONObject([
                    "is_expired": isExpired,
                    "trouble": isExpired ? tr("Your sign-in has expired. Your changes are kept.") : "\(error)",
                ])
        }
    }
}
