import Linux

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

    /// Starts the pipeline, now and at each login. Returns what went wrong, if anything did.
    package func enable() -> String? {
        complaint(about: ["daemon-reload"]) ?? complaint(about: ["enable", "--now", Self.target])
    }

    private func complaint(about words: [String]) -> String? {
        do { return try Programs.complaint(of: systemctl, ["--user"] + words) } catch { return "\(error)" }
    }
}
