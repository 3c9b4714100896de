import Bus
import Notation
import Text
import Zones

/// Something other than its WHEN that keeps an Opp from alerting.
package enum Hold: Sendable, Equatable {
    case disabled
    case retired
    /// It has retired, and only the alert that it still owes will come.
    case retiring
    case snoozed(until: Instant)
    /// It is not armed. The time is nil if it has only missed a moment, and has yet to alert for that.
    case fired(at: Instant?)
    case quiet(until: Instant)
    /// The clock was set back, and its moments up to this time have already been.
    case clockRepeats(until: Instant)
    case focus(until: Instant)
    case quietHours(until: Instant)
}

extension Tracker {
    /// All that holds the Opp back at `now`. Firing, `opp why`, `opp list` and demand all go by this.
    func holds(at now: Instant, in world: World) -> [Hold] {
        var holds = ownHolds(at: now)
        guard isLive, opp.waits else { return holds }
        if let end = world.timer.running?.end {
            holds.append(.focus(until: end))
        } else if let end = world.endOfQuietHours(at: now) {
            holds.append(.quietHours(until: end))
        }
        return holds
    }

    /// The holds that come from the Opp's own options and state.
    private func ownHolds(at now: Instant) -> [Hold] {
        guard !opp.options.isDisabled else { return [.disabled] }
        guard isLive else { return [.retired] }
        var holds: [Hold] = []
        if let end = state.firing.snoozedUntil {
            // A snoozed alert comes back whether or not the Opp is armed, quiet or retired.
            if end > now { holds.append(.snoozed(until: end)) }
        } else {
            if state.firing.isRetired { holds.append(.retiring) }
            if !state.firing.isArmed { holds.append(.fired(at: state.lastFired)) }
            if let end = quietUntil, end > now { holds.append(.quiet(until: end)) }
        }
        if let end = state.momentsFrom, end > now, opp.isTimed { holds.append(.clockRepeats(until: end)) }
        return holds
    }

    /// The time before which no reading can make it fire. Nil while a reading could arm it, or withdraw its alert.
    var restsUntil: Instant? {
        guard opp.containsMoment || !state.alerts.isOnShow else { return nil }
        // Holds only run out as time passes, so those of the earliest time are all that it has.
        var end = Instant(seconds: 0)
        for hold in ownHolds(at: end) {
            switch hold {
            case .snoozed, .fired: return nil
            case .quiet(let until): end = until
            case .disabled, .retired, .retiring, .clockRepeats, .focus, .quietHours: break
            }
        }
        return end
    }

    /// When in `span` a reading could matter to it, as far as its holds are known ahead. A Pomodoro can be given up at
    /// any time, so it rules nothing out.
    func timesOpenToReadings(over span: Interval, in world: World) -> Timeline {
        guard let start = restsUntil else { return Timeline(.yes, over: span) }
        let isRested = Timeline(inside: [Interval(from: start, to: .never)], over: span)
        guard opp.waits, let hours = world.settings.quietHours else { return isRested }
        let isQuiet = Timeline(over: span) { Verdict(at: $0, inside: hours.stretches(around: $0, in: world.zone)) }
        return isRested.combined(with: isQuiet.negated, by: min)
    }
}

extension Engine {
    /// What holds an Opp back at the engine's present time.
    package func holds(on tracker: Tracker) -> [Hold] { tracker.holds(at: now ?? .never, in: world) }
}
