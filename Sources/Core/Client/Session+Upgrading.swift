import Bus
import Text

/// The time between an upgrade and the restart, when the evaluator is of another release than the command.
extension Session {
    package static var otherRelease: String { tr("Another release of Opportunity is still running.") }

    package static var howToRestartAll: String {
        tr(
            "Run \"systemctl --user daemon-reload; systemctl --user restart opportunity.target\", or stop \"opp up\" and run it again."
        )
    }
}

extension Status {
    /// For the evaluator's status alone. Such an evaluator would pass over the parts of a command that it does not know.
    package var isOfAnotherRelease: Bool { [.ok, .failing].contains(state) && version != Release.version }
}
