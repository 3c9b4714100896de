import Bus
import Glibc
import Systemd
import Text

/// A journal entry with fields of its own, so that `journalctl OPP_NAME=…` finds it.
final class JournalChannel: Channel {
    /// Marks every alert. Scripts match on it, so it never changes.
    static let messageID = "6f8a1c0e52b94d7fa3e4c9b07d2158e6"

    func deliver(_ alert: Alert, at time: Instant, completion: (Result<String, Fault>) -> Void) {
        let body = alert.fullBody.lines.joined(separator: " · ")
        do {
            try Systemd.writeToJournal([
                "MESSAGE": alert.wording.title + (body.isEmpty ? "" : ": \(body)"), "MESSAGE_ID": Self.messageID,
                "PRIORITY": String(LOG_NOTICE), "SYSLOG_IDENTIFIER": "opportunity", "OPP_NAME": alert.opp,
                "OPP_KIND": alert.kind, "OPP_ALERT_ID": alert.id, "OPP_AT": time.description,
                "OPP_BECAUSE": alert.because.joined(separator: " "),
            ])
            completion(.success(""))
        } catch {
            completion(.failure(error))
        }
    }
}
