import Bus
import Text
import Zones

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

    package var data: JSONObject {
        JSONObject(["activity": activity?.json ?? .null, "start": start, "end": end, "outcome": outcome])
            + Interruption.Counts(interruptions).data
    }
}

/// The user's lengths and counts.
package struct Rhythm: Sendable, Equatable, Codable {
    package var work = Span.minutes(25)
    package var shortBreak = Span.minutes(5)
    package var longBreak = Span.minutes(15)
    /// Pomodoros to a long break.
    package var setLength = 4
    /// What is done after midnight and before this belongs to the day before.
    package var dayEnd = Span.hours(4)

    package init() {}

    package func length(of kind: PomodoroTimer.Break) -> Span { kind == .long ? longBreak : shortBreak }

    package func day(of instant: Instant, in zone: Zone) -> Day {
        Day(containing: zone.clock(at: instant) - dayEnd.seconds)
    }

    package func end(of day: Day, in zone: Zone) -> Instant {
        zone.instant(reading: day.advanced(by: 1).startSeconds + dayEnd.seconds)
    }
}
