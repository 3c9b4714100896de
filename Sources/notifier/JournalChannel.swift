import Bus
import CSystemd
import Glibc
import Linux
import Text

/// A journal entry with fields of its own, so that `journalctl OPP_NAME=…` finds it.
final class JournalChannel: Channel {
    /// Marks every alert. Scripts match on it, so it never changes.
    static let messageID = "6f8a1c0e52b94d7fa3e4c9b07d2158e6"

    func deliver(_ alert: Alert, at time: Instant, completion: (Result<String, Fault>) -> Void) {
        // libsystemd reports success when there is no journal to write to.
        guard Files.exists("/run/systemd/journal/socket") else {
            return completion(.failure(Fault("journald is not running")))
        }
        let body = alert.fullBody.lines.joined(separator: " · ")
        let fields: [(String, String?)] = [
            ("MESSAGE", alert.wording.title + (body.isEmpty ? "" : ": \(body)")), ("MESSAGE_ID", Self.messageID),
            ("PRIORITY", String(LOG_NOTICE)), ("SYSLOG_IDENTIFIER", "opportunity"), ("OPP_NAME", alert.opp),
            ("OPP_KIND", alert.kind), ("OPP_ALERT_ID", alert.id), ("OPP_AT", time.description),
            ("OPP_BECAUSE", alert.because.joined(separator: " ")),
        ]
        let texts = fields.compactMap { name, value in value.flatMap { strdup("\(name)=\($0.printable)") } }
        defer { for text in texts { free(text) } }
        let result = sd_journal_sendv(texts.map { iovec(iov_base: $0, iov_len: strlen($0)) }, Int32(texts.count))
        completion(result < 0 ? .failure(Fault(cannot: "write to the journal", code: -result)) : .success(""))
    }
}
