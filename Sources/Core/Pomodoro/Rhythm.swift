import Bus
import Zones

/// The user's lengths and counts.
package struct Rhythm: Sendable, Equatable, Codable {
    package var work = Span.minutes(25)
    package var shortBreak = Span.minutes(5)
    package var longBreak = Span.minutes(15)
    /// Pomodoros to a long break.
    package var setLength = 4
    /// What is done after midnight and before this belongs to the day before.
    package var dayEnd = Span.hours(4)

    /// Each is nil where it is the usual one.
    private var ownSetRest: Span?
    private var ownAllowsPause: Bool?
    /// The first release stored none.
    private var revision: Int? = 2

    private static let usualSetRest = Span.hours(2)

    package init() {}

    /// A longer rest than this between two Pomodoros starts a new set.
    package var setRest: Span {
        get { ownSetRest ?? Self.usualSetRest }
        set { ownSetRest = newValue == Self.usualSetRest ? nil : newValue }
    }

    package var allowsPause: Bool {
        get { ownAllowsPause ?? false }
        set { ownAllowsPause = newValue ? true : nil }
    }

    /// Whether these are the settings in a recording of the first release, which must replay as it ran. There a plan left
    /// the activity in hand, and a Pomodoro that was counted afterwards had no place in its set.
    package var isFromFirstRelease: Bool { revision == nil }

    package func length(of kind: PomodoroTimer.Break) -> Span { kind == .long ? longBreak : shortBreak }

    package func day(of instant: Instant, in zone: Zone) -> Day {
        Day(containing: zone.clock(at: instant) - dayEnd.seconds)
    }

    package func end(of day: Day, in zone: Zone) -> Instant {
        zone.instant(on: day.advanced(by: 1), at: dayEnd)
    }
}
