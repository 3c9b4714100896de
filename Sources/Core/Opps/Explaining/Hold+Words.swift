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
        }
    }

    /// When it ends by itself, if it does.
    var end: Instant? {
        switch self {
        case .snoozed(let end), .quiet(let end), .clockRepeats(let end), .focus(let end), .quietHours(let end): end
        case .disabled, .retired, .retiring, .fired: nil
        }
    }

    /// Nil for an Opp that is only about to alert for a moment that it missed.
    func sentence(at now: Instant, in zone: Zone) -> String? {
        func time(_ instant: Instant) -> String { zone.time(instant, seenFrom: now) }
        return switch self {
        case .disabled: tr("It is disabled; \"opp enable\" switches it on.")
        case .retired: tr("It has retired; \"opp enable\" brings it back.")
        case .retiring: tr("It has retired, and only reminds you of its last alert.")
        case .snoozed(let end): tr("It is snoozed until \(time(end)).")
        case .fired(let fired):
            fired.map { tr("It already fired at \(time($0)), and must turn false before it fires again.") }
        case .quiet(let end): tr("Its quiet time lasts until \(time(end)).")
        case .clockRepeats(let end): tr("The clock was set back, and its times up to \(time(end)) have already been.")
        case .focus(let end): tr("It waits for the Pomodoro, which ends at \(time(end)).")
        case .quietHours(let end): tr("It waits for your quiet hours, which end at \(time(end)).")
        }
    }
}
