import Bus
import Client
import MailClient
import Settings
import Text

/// Answers the web app's Mail tab.
enum Tab {
    static func answer(_ action: String, _ form: JSONObject) throws -> JSONObject {
        let session = try Session(bus: form.optional("bus"))
        let config = try session.config()
        switch action {
        case "find":
            let found = try Discovery.find(Setting.mailAddress.read(form.required("address")), config: config)
            return JSONObject([
                "incoming": "\(found.incoming)", "outgoing": "\(found.outgoing)", "source": found.source,
                "sign_in": found.signIn(config: config), "hint": found.hint,
                "hosts": Set([found.incoming, found.outgoing].map(\.address.host)).sorted(),
            ])
        case "setup": return try setUp(form, in: session)
        case "reset": try MailAccount.forget(in: session)
        default: break
        }
        guard let account = try MailAccount(session.config()) else { return JSONObject(["state": "unset"]) }
        let inbox = try Inbox(account, in: session)
        var outcome: JSONObject = [:]
        switch action {
        case "view", "check": break
        case "delete": try inbox.delete(seen: form.required("id"))
        case "undo": try inbox.undoDelete()
        case "unsubscribe": outcome = try JSONObject(["page": inbox.unsubscribe(seen: form.required("id"))])
        case "remind":
            let said = try inbox.remind(form.required("text"), seen: form.required("id"))
            outcome = JSONObject(["said": "\(said.opp.name): \(said.headline)"])
        case "reply":
            try inbox.reply(
                saying: form.required("text"), toAll: form.optional("all"), seen: form.required("id"),
                isSureUnsent: form["again"] == true)
        case "write":
            try inbox.write(to: form.required("to"), subject: form.required("subject"), saying: form.required("text"))
            return [:]
        case "was-sent": try inbox.confirmSent()
        default: throw action.json.isNot("an action")
        }
        let trouble = action == "view" ? nil : inbox.tryCheck()
        let shown = try inbox.show()
        return try inbox.data(showing: shown) + outcome
            + JSONObject([
                "address": account.address, "trouble": trouble, "has_reminders": config.value(.mailReminders),
                "others": shown?.letter.others(than: account.address),
                "can_unsubscribe": shown?.letter.unsubscribing.isEmpty == false,
                "time": shown?.letter.date.map(session.settings.zone.dateAndTime),
            ])
    }

    private static func setUp(_ form: JSONObject, in session: Session) throws -> JSONObject {
        var account = try MailAccount(
            address: Setting.mailAddress.read(form.required("address")),
            incoming: Setting.incoming.read(form.required("incoming")),
            outgoing: Setting.outgoing.read(form.required("outgoing")), config: session.config())
        let signIn: MailSignIn = try form.required("sign_in")
        guard signIn == .password else {
            return try session.startSignIn([
                "setup", "--incoming=\(account.incoming)", "--outgoing=\(account.outgoing)",
                "--sign-in=\(signIn.rawValue)", "--", account.address,
            ])
        }
        account.secret = try form.required("password")
        return try JSONObject(["warning": account.adopt(in: session)])
    }
}
