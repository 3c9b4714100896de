import Bus
import Client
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
        func call(_ method: String, _ path: String, _ body: JSONObject? = nil) throws -> JSONObject {
            try session.server().call(method, path, body)
        }
        var friend: String { get throws { try "friends/" + (text("name") ?? "").percentEncoded } }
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
        case "revoke": return try call("DELETE", "devices/" + (text("id") ?? "").percentEncoded)
        case "edit":
            return try call(
                "PATCH", "account",
                JSONObject([
                    "name": text("name"), "email": text("email"), "password": text("password"),
                    "new_password": text("new_password"),
                ]))
        case "export": return try call("GET", "account/export")
        case "delete":
            _ = try call("POST", "account/deletion", JSONObject(["password": text("password")]))
            try session.signOut()
        case "invite":
            return try call("POST", "invitations", JSONObject(["name": Friend.checked(name: form.required("name"))]))
        case "accept":
            return try call(
                "POST", "friends",
                JSONObject(["code": text("code"), "name": Friend.checked(name: form.required("name"))]))
        case "share": return try call("PUT", friend, Share(data: form).data)
        case "remove": return try call("DELETE", friend)
        default: throw action.json.isNot("an action")
        }
        return [:]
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
            let friends = try server.friends().map {
                $0.data + JSONObject(["they_see": $0.share?.words, "you_see": $0.presence?.words(at: session.now)])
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
