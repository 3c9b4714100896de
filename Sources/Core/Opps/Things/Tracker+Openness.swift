import Bus
import Zones

/// Whether a thing to do is open, and whether it is late.
extension Tracker {
    package var isFinished: Bool { opp.goal?.isTask == true && state.hasFinishedTask }

    /// Until when the user has put it off, if they have.
    package var postponedUntil: Instant? { state.turn.isPostponed ? state.firing.snoozedUntil : nil }

    package func timesDone(in days: Range<Day>, in zone: Zone) -> Int {
        state.progress.completions.count { days.contains(zone.day(of: $0.at)) }
    }

    /// When a chore or a habit that is not open at `now` opens, unless it is done again. Nil if it is open.
    func opensAt(after now: Instant, in world: World) -> Instant? {
        let day: Day
        switch opp.goal {
        case nil, .repeatingTask:
            return nil
        case .task:
            return isFinished ? .never : nil
        case .chore(let step):
            guard let done = state.progress.lastDone else { return nil }
            day = step.taken(from: world.zone.day(of: done))
        case .habit(let habit):
            let today = world.zone.day(of: now)
            let period = habit.days(around: today)
            if timesDone(in: period, in: world.zone) >= habit.count {
                day = period.upperBound
            } else if habit.period != .day, timesDone(in: today..<today.advanced(by: 1), in: world.zone) > 0 {
                day = today.advanced(by: 1)
            } else {
                return nil
            }
        }
        let start = world.zone.start(of: day)
        return start > now ? start : nil
    }

    /// The start of the day of its `from`, if that is still to come.
    func startsAt(after now: Instant, in world: World) -> Instant? {
        opp.options.firstDay.map(world.zone.start).flatMap { $0 > now ? $0 : nil }
    }

    /// Whether a task's deadline has passed, or the clock alone rules out that its WHEN is ever true again.
    func isOverdue(at now: Instant, in world: World) -> Bool {
        guard case .task(let deadline) = opp.goal, !isFinished else { return false }
        if let deadline, deadline.end(in: world.zone) <= now { return true }
        return opp.isExpired(at: now, in: world)
    }

    mutating func trimCompletions(at now: Instant, in world: World) {
        let period = opp.goal?.habit?.days(around: world.zone.day(of: now))
        state.progress.trim(keepingFrom: period.map { world.zone.start(of: $0.lowerBound) } ?? .never)
    }

    /// Notes since when its WHEN has been true, and arms it when it is to ask again.
    mutating func followDays(given truth: Truth, at now: Instant, in world: World) {
        if truth == .no { state.turn.trueSince = nil }
        if truth == .yes, state.turn.trueSince == nil { state.turn.trueSince = now }
        // It is kept armed while it is not open, and so opening arms it.
        if opensAt(after: now, in: world) != nil {
            state.firing.handle(.rearmed)
            state.turn.alertCount = 0
        }
        guard opp.asksDaily, let asked = state.turn.armsAfter else { return }
        let morning = world.wakingHours(on: world.zone.day(of: asked).advanced(by: 1)).from
        wake(at: morning, after: now)
        guard morning <= now else { return }
        state.firing.handle(.rearmed)
        state.turn.armsAfter = nil
    }

    /// The start of the waking hours, if it is only the new day that would let it alert before them.
    func endOfNewDayWait(at now: Instant, in world: World) -> Instant? {
        guard let trueSince = state.turn.trueSince else { return nil }
        let today = world.zone.day(of: now)
        let midnight = world.zone.start(of: today)
        let morning = world.wakingHours(on: today).from
        guard trueSince < midnight, now < morning, (state.lastFired ?? trueSince) < midnight,
            state.firing.snoozedUntil == nil
        else { return nil }
        let isReleased =
            quietUntil == midnight || opp.options.firstDay == today
            || opensAt(after: midnight - .seconds(1), in: world) == midnight
        return isReleased ? morning : nil
    }
}

extension Engine {
    package func isOverdue(_ tracker: Tracker) -> Bool { now.map { tracker.isOverdue(at: $0, in: world) } ?? false }

    /// False for a thing to do that is done, for good or for now.
    package func isOpen(_ tracker: Tracker) -> Bool { now.flatMap { tracker.opensAt(after: $0, in: world) } == nil }
}
