import Bus
internal import CSystemd
import Glibc
import Linux
import Text

/// What a process tells systemd, and gets from it.
package enum Systemd {
    package static func notifyReady(_ summary: String) { sd_notify(0, "READY=1\nSTATUS=\(summary.printable)") }

    /// The listening socket that systemd opened for this process, if it did.
    package static func activationSocket() -> Descriptor? {
        sd_listen_fds(1) >= 1 ? Descriptor(owning: SD_LISTEN_FDS_START) : nil
    }

    /// Writes an entry with those of the fields that have a value.
    package static func writeToJournal(_ fields: KeyValuePairs<String, String?>) throws(Fault) {
        // libsystemd reports success when there is no journal to write to.
        guard Files.exists("/run/systemd/journal/socket") else { throw Fault("journald is not running") }
        let texts = fields.compactMap { name, value in value.flatMap { strdup("\(name)=\($0.printable)") } }
        defer { for text in texts { free(text) } }
        let result = sd_journal_sendv(texts.map { iovec(iov_base: $0, iov_len: strlen($0)) }, Int32(texts.count))
        guard result >= 0 else { throw Fault(cannot: "write to the journal", code: -result) }
    }
}
