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
    /// It is a task that is done.
    case finished
    /// It is a chore or a habit that has been done, and opens again then.
    case notOpen(until: Instant)
    /// The day of its `from` is still to come.
    case notStarted(until: Instant)
    case postponed(until: Instant)
    case wakingHours(from: Instant)
    /// It was true before midnight already, and waits for the waking hours.
    case newDay(until: Instant)
    /// It is a thing to do whose WHEN is `anytime`.
    case neverAsks
    case skipsNext
    case doneAhead(for: Instant)
    /// The plan chooses its times. The time is that of its next slot, if it has one.
    case planned(for: Instant?)

    /// Whether it lets the firing come, and only takes its alert away.
    var takesAFiring: Bool {
        if case .doneAhead = self { return true }
        return self == .skipsNext
    }

    /// Whether nothing but the time tells the Opp that it is over.
    var endsByTheClock: Bool {
        switch self {
        case .quietHours, .wakingHours, .newDay: true
        case .disabled, .retired, .retiring, .snoozed, .fired, .quiet, .clockRepeats, .focus, .finished, .notOpen,
            .notStarted, .postponed, .neverAsks, .skipsNext, .doneAhead, .planned:
            false
        }
    }
}

extension Tracker {
    /// All that holds the Opp back at `now`. Firing, `opp why`, `opp list` and demand all go by this.
    func holds(at now: Instant, in world: World) -> [Hold] {
        var holds = ownHolds(at: now)
        if isLive { holds += dayHolds(at: now, in: world) }
        guard isLive, opp.waits else { return holds }
        if world.timer.isFocusing, let end = world.timer.due {
            holds.append(.focus(until: end))
        } else if let end = world.endOfQuietHours(at: now) {
            holds.append(.quietHours(until: end))
        }
        return holds
    }

    /// The holds that come from the Opp's own options and state.
    private func ownHolds(at now: Instant) -> [Hold] {
        guard !opp.options.isDisabled else { return [.disabled] }
        guard isLive else { return [isFinished ? .finished : .retired] }
        var holds: [Hold] = []
        if let end = state.firing.snoozedUntil {
            // A snoozed alert comes back whether or not the Opp is armed, quiet or retired.
            if end > now { holds.append(state.turn.isPostponed ? .postponed(until: end) : .snoozed(until: end)) }
        } else {
            if opp.neverAsks { return [.neverAsks] }
            if state.firing.isRetired { holds.append(.retiring) }
            if !state.firing.isArmed { holds.append(.fired(at: state.lastFired)) }
            if let end = quietUntil, end > now { holds.append(.quiet(until: end)) }
        }
        if let end = state.momentsFrom, end > now, opp.isTimed { holds.append(.clockRepeats(until: end)) }
        return holds
    }

    /// The holds that come from the calendar, the user's day and what they have done.
    private func dayHolds(at now: Instant, in world: World) -> [Hold] {
        var holds: [Hold] = []
        if let start = startsAt(after: now, in: world) { holds.append(.notStarted(until: start)) }
        if state.turn.skipsNext { holds.append(.skipsNext) }
        guard opp.goal != nil else { return holds }
        if let start = opensAt(after: now, in: world) { return holds + [.notOpen(until: start)] }
        if opp.isPlanned { return holds + [.planned(for: state.plan.slots.first?.start)] }
        if let ahead = state.turn.doneAhead, now < ahead.to { holds.append(.doneAhead(for: ahead.from)) }
        if opp.neverAsks, state.firing.snoozedUntil == nil { return holds }
        if keepsToWakingHours(in: world), let start = world.nextWaking(after: now) {
            holds.append(.wakingHours(from: start))
        } else if let end = endOfNewDayWait(at: now, in: world) {
            holds.append(.newDay(until: end))
        }
        return holds
    }

    private func keepsToWakingHours(in world: World) -> Bool {
        opp.keepsToWakingHours(from: world.settings.routine.wakingHours.start)
    }

    /// The time before which it is not open, has not started or is put off. Nil if none of that is so.
    func silentUntil(after now: Instant, in world: World, countingPostponement: Bool = true) -> Instant? {
        guard opp.goal != nil || opp.options.firstDay != nil || state.turn.isPostponed else { return nil }
        let postponed = postponedUntil.flatMap { countingPostponement && $0 > now ? $0 : nil }
        return [startsAt(after: now, in: world), opensAt(after: now, in: world), postponed].compactMap(\.self).max()
    }

    /// When in `span` it is open, has started, is not put off or done ahead, and need not wait for the waking hours. Nil
    /// if that is always.
    func timesLetThrough(over span: Interval, in world: World) -> Timeline? {
        let start = silentUntil(after: span.from, in: world)
        guard start != nil || opp.goal != nil else { return nil }
        var timeline = Timeline(inside: [Interval(from: start ?? span.from, to: .never)], over: span)
        if let ahead = state.turn.doneAhead {
            timeline = timeline.combined(with: Timeline(inside: [ahead], over: span).negated, by: min)
        }
        guard !opp.neverAsks else { return timeline }
        return wakingTimes(over: span, in: world).map { timeline.combined(with: $0, by: min) } ?? timeline
    }

    /// Nil if it does not wait for the waking hours.
    private func wakingTimes(over span: Interval, in world: World) -> Timeline? {
        guard keepsToWakingHours(in: world) else { return nil }
        let hours = world.settings.routine.wakingHours
        return Timeline(over: span) { Verdict(at: $0, inside: hours.stretches(around: $0, in: world.zone)) }
    }

    /// The time before which no reading can make it fire. Nil while a reading could arm it, or withdraw its alert.
    func restsUntil(at now: Instant, in world: World) -> Instant? {
        guard opp.containsMoment || opp.isPlanned || !state.alerts.isOnShow else { return nil }
        // Holds only run out as time passes, so those of the earliest time are all that it has.
        var end = Instant(seconds: 0)
        for hold in ownHolds(at: end) {
            switch hold {
            // Tomorrow's waking hours arm it, whatever the readings are until then.
            case .fired where state.turn.armsAfter != nil && keepsToWakingHours(in: world): break
            case .snoozed, .fired: return nil
            case .quiet(let until), .postponed(let until): end = until
            case .disabled, .retired, .retiring, .clockRepeats, .focus, .quietHours, .finished, .notOpen, .notStarted,
                .wakingHours, .newDay, .neverAsks, .skipsNext, .doneAhead, .planned:
                break
            }
        }
        return max(end, silentUntil(after: now, in: world) ?? end)
    }

    /// When in `span` a reading could matter to it, as far as its holds are known ahead. A Pomodoro can be given up at
    /// any time, so it rules nothing out.
    func timesOpenToReadings(over span: Interval, in world: World) -> Timeline {
        guard opp.isPlanned else { return timesNotHeld(over: span, in: world) }
        let slots = Timeline(inside: timesOfSuggestions, over: span)
        return state.plan.isWatching ? slots.combined(with: timesNotHeld(over: span, in: world), by: max) : slots
    }

    private func timesNotHeld(over span: Interval, in world: World) -> Timeline {
        guard let start = restsUntil(at: span.from, in: world) else { return Timeline(.yes, over: span) }
        var isRested = Timeline(inside: [Interval(from: start, to: .never)], over: span)
        if let awake = wakingTimes(over: span, in: world) { isRested = isRested.combined(with: awake, by: min) }
        guard opp.waits, let hours = world.settings.quietHours else { return isRested }
        let isQuiet = Timeline(over: span) { Verdict(at: $0, inside: hours.stretches(around: $0, in: world.zone)) }
        return isRested.combined(with: isQuiet.negated, by: min)
    }
}

extension Engine {
    /// What holds an Opp back at the engine's present time.
    package func holds(on tracker: Tracker) -> [Hold] { tracker.holds(at: now ?? .never, in: world) }
}
