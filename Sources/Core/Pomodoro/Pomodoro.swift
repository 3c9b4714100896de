import Bus
import Text

/// One Pomodoro, running or over.
package struct Pomodoro: Sendable, Equatable, Codable {
    package enum Outcome: String, Keyword, Codable {
        case running, finished, aborted
        /// The machine was asleep or off, and the user has not said that it counts.
        case slept

        package var word: String {
            switch self {
            case .running: tr("running")
            case .finished: tr("finished")
            case .aborted: tr("aborted")
            case .slept: tr("slept through")
            }
        }
    }

    package let id: String
    package let activityID: String?
    package var activity: String?
    /// The key of the Opp that it is spent on, in place of an activity.
    package var opp: String?
    package var start: Instant
    /// While it runs, when it is to end.
    package var end: Instant
    package var outcome = Outcome.running
    package var interruptions: [Interruption] = []
    /// How long it has stood still.
    package var paused: Span?

    /// How long it was worked on.
    package var length: Span { end - start - (paused ?? .zero) }

    package var data: JSONObject {
        JSONObject(["activity": activity?.json ?? .null, "start": start, "end": end, "outcome": outcome])
            + Interruption.Counts(interruptions).data
    }
}
