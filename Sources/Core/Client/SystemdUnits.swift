import Linux
import Text

/// The user's systemd, which runs the pipeline.
package struct SystemdUnits {
    package static let target = "opportunity.target"

    private let systemctl: String

    /// Nil where it has no such units, or they would run on other files or another bus than the session's.
    package init?(for session: Session) {
        guard Environment.value("OPP_HOME") == nil, session.bus == session.paths.socket,
            let path = Programs.find("systemctl")
        else { return nil }
        systemctl = path
        guard succeeds("show-environment"), succeeds("cat", Self.target) else { return nil }
    }

    /// The unit of a row in `opp status`.
    package static func unit(of name: String) -> String { "opportunity-" + name }

    package func succeeds(_ words: String...) -> Bool { complaint(about: words) == nil }

    /// Whether systemd is about to start a plugin's unit, as it is for a second after the settings change.
    package func isStarting(plugin unit: String) -> Bool {
        !Self.lines(of: systemctl, "list-jobs", "--no-legend", "opportunity-plugins.service", unit.withUnitSuffix)
            .isEmpty
    }

    /// The port at which a socket unit listens, which the user may have changed.
    package func port(of socket: String) -> UInt16? {
        let listening = Self.lines(of: systemctl, "show", "--value", "-p", "Listen", socket)
        return listening.first?.prefix { $0 != " " }.split(separator: ":").last.flatMap { UInt16($0) }
    }

    /// Why a unit has failed, or keeps failing. Nil if it has not.
    package func failure(of unit: String) -> String? {
        let facts = Self.lines(of: systemctl, "show", "-p", "Result,ExecMainStatus,ExecMainCode", unit)
        func fact(_ name: String) -> String {
            facts.first { $0.hasPrefix(name + "=") }?.split(separator: "=").last.map(String.init) ?? ""
        }
        guard !["", "success", "exec-condition"].contains(fact("Result")) else { return nil }
        let status = Int(fact("ExecMainStatus")) ?? 0
        let words = Self.lines(
            of: Programs.find("journalctl"), "-q", "-o", "cat", "-n", "1", "_SYSTEMD_USER_UNIT=" + unit.withUnitSuffix)
        let cause: String =
            switch status {
            case 203: tr("its program cannot be run")
            case 217, 218, 225...228: tr("this system does not allow its sandbox (status \(status))")
            case _ where fact("ExecMainCode") != "1": tr("it was ended by signal \(status)")
            default: tr("it ended with status \(status)")
            }
        return ([cause] + words).joined(separator: ": ")
    }

    private static func lines(of program: String?, _ words: String...) -> [String] {
        guard let program, let bytes = try? Programs.output(of: program, ["--user"] + words) else { return [] }
        return String(decoding: bytes, as: UTF8.self).lines.map(String.init).filter { !$0.isEmpty }
    }

    /// Starts the pipeline, now and at each login. Returns what went wrong, if anything did.
    package func enable() -> String? {
        complaint(about: ["daemon-reload"]) ?? complaint(about: ["enable", "--now", Self.target])
    }

    private func complaint(about words: [String]) -> String? {
        do { return try Programs.complaint(of: systemctl, ["--user"] + words) } catch { return "\(error)" }
    }
}

extension String {
    fileprivate var withUnitSuffix: String { hasSuffix(".service") ? self : self + ".service" }
}
