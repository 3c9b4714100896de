import Bus
import Client
import Daemon
import MIME
import MailClient
import Text

extension Session {
    static var advice: String {
        Inbox.doubt + " " + tr("Run \"opp mail reply\" with --again or --was-sent.")
    }

    /// Without the server it shows what it has.
    func show(_ inbox: Inbox, after news: String? = nil, adding more: JSONObject = [:]) throws {
        let fault = inbox.tryCheck()
        let shown = try inbox.show()
        var parts =
            [news] + inbox.state.notes + [
                shown?.letter.text(in: self) ?? (fault == nil ? tr("The inbox is empty.") : nil)
            ]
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
        try report(parts.compactMap { $0 }.joined(separator: "\n\n"), inbox.data(showing: shown) + more)
        guard let fault else { return }
        // What was asked for has been done, and must not be taken for a failure and done again.
        if news == nil { throw Fault(fault) } else { Console.log(fault) }
    }
}

extension Letter {
    func text(in session: Session) -> String {
        let rows = [
            (tr("From:"), fromName.isEmpty ? from : "\(fromName) <\(from)>"),
            (tr("To:"), to.joined(separator: ", ")), (tr("Cc:"), cc.joined(separator: ", ")),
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
        let reply = state.outgoing.map {
            JSONObject(["text": $0.text, "stage": $0.stage, "to_all": $0.isToAll ? true : nil])
        }
        return JSONObject(["state": shown == nil ? "empty" : "full", "waiting": state.waiting, "id": shown?.held.hash])
            + (shown?.letter.data ?? [:])
            + JSONObject(["reply": reply, "notes": state.notes.isEmpty ? nil : state.notes])
    }
}
