import Bus
import Client
import Commands
import Daemon
import Notation
import Settings
import Text

extension Subcommand {
    static let phone = Subcommand(
        Usage(
            "opp phone", operands: "[SERVER]", summary: tr("Send alerts to your phone, by the ntfy app"),
            flags: [.init("--test", tr("send an alert now"))] + .usual,
            details: tr(
                "SERVER is an ntfy server, which gets to see the alerts. Without it, the present topic is shown."),
            examples: ["opp phone https://ntfy.sh", "opp phone --test"])
    ) { arguments in
        let session = Session(arguments)
        if let given = arguments.operand(0) {
            let url = try Literal.url(given.urlScheme == nil ? "https://" + given : given)
            try session.setUpNtfy(topic: url.urlPath.isEmpty ? Session.newNtfyTopic(on: url) : url)
        }
        guard let url = try session.config().optional(.ntfy)?.withoutCredentials else {
            throw arguments.wrong(tr("name an ntfy server, as in: opp phone https://ntfy.sh"))
        }
        let server = String(url.dropLast(url.lastPathPart.count + 1))
        let topic = url.lastPathPart
        let result = JSONObject(["server": server, "topic": topic])
        guard arguments.has("--test") else {
            return try session.report(
                tr("In the ntfy app, subscribe to the topic \(topic) on \(server).\nThen try \"opp phone --test\"."),
                result)
        }
        try session.sendTestAlert(via: [.ntfy])
        try session.report(tr("The alert has been delivered."), result)
    }
}
