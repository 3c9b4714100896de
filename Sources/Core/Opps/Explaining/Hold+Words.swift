import Bus
import Text
import Zones

extension Hold {
    /// A word for scripts.
    package var kind: String {
        switch self {
        case .disabled: "disabled"
        case .retired: "retired"
        case .retiring: "retiring"
        case .snoozed: "snoozed"
        case .fired: "fired"
        case .quiet: "quiet"
        case .clockRepeats: "clock"
        case .focus: "focus"
        case .quietHours: "quiet-hours"
        case .finished: "done"
        case .notOpen: "not-open"
        case .notStarted: "not-started"
        case .postponed: "postponed"
        case .wakingHours: "waking-hours"
        case .newDay: "new-day"
        case .neverAsks: "anytime"
        case .skipsNext: "skipped"
        case .doneAhead: "done-ahead"
        case .planned: "planned"
        }
    }

    /// When it ends by itself, if it does.
    var end: Instant? {
        switch self {
        case .snoozed(let end), .quiet(let end), .clockRepeats(let end), .focus(let end), .quietHours(let end): end
        case .notOpen(let end), .notStarted(let end), .postponed(let end), .wakingHours(let end), .newDay(let end): end
        case .planned(let start): start
        case .disabled, .retired, .retiring, .fired, .finished, .neverAsks, .skipsNext, .doneAhead: nil
        }
    }

    /// Nil for an Opp that is only about to alert for a moment that it missed.
    func sentence(of opp: Opp, at now: Instant, in zone: Zone) -> String? {
        func time(_ instant: Instant) -> String { zone.time(instant, seenFrom: now) }
        func day(_ instant: Instant) -> String { zone.day(of: instant).words(seenFrom: zone.day(of: now)) }
        return switch self {
        case .finished: tr("It is done; \"opp undo\" with its name opens it again.")
        case .notOpen(let start): tr("It is done for now. Open again: \(day(start)).")
        case .notStarted(let start): tr("It has not started yet. First day: \(day(start)).")
        case .postponed(let end): tr("It is postponed until \(time(end)).")
        case .wakingHours(let start): tr("It waits for your waking hours, which begin at \(time(start)).")
        case .newDay(let end): tr("It was true before midnight already, so it waits until \(time(end)).")
        case .neverAsks: tr("Any time will do, so only the day's briefing and a deadline tell of it.")
        case .planned(let start):
            start.map { tr("It waits for its slot, \(zone.weekdayAndTime($0, seenFrom: now)).") }
                ?? tr("It has no slot.")
        case .skipsNext: tr("You have skipped its next alert.")
        case .doneAhead(let start): tr("It is done ahead, so there is no alert for \(time(start)).")
        case .disabled: tr("It is disabled; \"opp enable\" switches it on.")
        case .retired: tr("It has retired; \"opp enable\" brings it back.")
        case .retiring: tr("It has retired, and only reminds you of its last alert.")
        case .snoozed(let end): tr("It is snoozed until \(time(end)).")
        case .fired(let fired):
            fired.map { tr("It already fired at \(time($0)), and must turn false before it fires again.") }
        case .quiet(let end) where opp.goal != nil: tr("It will not ask again before \(time(end)).")
        case .quiet(let end): tr("Its quiet time lasts until \(time(end)).")
        case .clockRepeats(let end): tr("The clock was set back, and its times up to \(time(end)) have already been.")
        case .focus(let end): tr("It waits for the Pomodoro, which ends at \(time(end)).")
        case .quietHours(let end): tr("It waits for your quiet hours, which end at \(time(end)).")
        }
    }
}
