import Bus
import Text

/// What a suggestion and the answers to it do to a planned Opp.
extension Tracker {
    /// After so many suggestions in a row have come to nothing, it asks less and less often.
    private static let patientMisses = 6
    /// With no more days than this to spare, a thing may ask again on a day on which it was skipped.
    private static let fewDays = 3
    private static let longestRest = Span.days(7)

    /// How long it takes. It is zero for an Opp without `takes`.
    package var length: Span { opp.options.length ?? .zero }

    func premise(at now: Instant, in world: World) -> Int {
        premise(given: isLive ? finding(at: now, in: world).truth : .no, in: world)
    }

    /// All that its slots rest on, but for the forecast, the calendar and the settings. None of it changes with the time alone,
    /// unless the Opp is judged then too, so a restart finds it the same.
    func premise(given truth: Truth, in world: World) -> Int {
        var digest = Digest()
        for byte in opp.rule.utf8 { digest.add(Int(byte)) }
        for time in [state.progress.lastDone, state.firing.snoozedUntil, quietUntil] { digest.add(time?.seconds ?? 0) }
        for pin in state.turn.pins { digest.add(pin.seconds) }
        for day in state.turn.daysOff { digest.add(day.number) }
        digest.add(state.progress.completions.count)
        for flag in [isLive, truth == .yes, truth == .no] { digest.add(flag ? 1 : 0) }
        for leaf in opp.condition.leaves {
            // The sun's times differ by no more than some minutes within one degree.
            if !leaf.sunEvents(among: world.places).isEmpty, let position = world.sunPosition {
                digest.add(Int(position.lat) * 1000 + Int(position.lon))
            }
            for case .openingHours(let name) in leaf.inputs {
                for byte in (world.places.named(name)?.hours ?? "").utf8 { digest.add(Int(byte)) }
            }
        }
        return digest.value
    }

    /// Whether its part of the plan is out of date, or has come to a slot.
    func needsPlanning(at now: Instant, in world: World) -> Bool {
        guard opp.options.length != nil else { return false }
        if state.plan.nextTime <= now { return true }
        if let end = world.timer.running?.end, opp.waits, let slot = state.plan.slots.first, slot.start < end,
            slot.pin.map({ slot.start < $0 + Planner.patience }) ?? true
        {
            return true
        }
        return state.plan.premise != premise(at: now, in: world)
    }

    /// When a suggestion may be made, and while the last one is new enough to be withdrawn if its chance passes.
    var timesOfSuggestions: [Interval] {
        let coming = state.plan.slots.map { Interval(from: $0.shownStart, to: $0.start + Condition.momentLength) }
        let shown = state.lastFired.map { Interval(from: $0, to: $0 + Pace.afterUnanswered) }
        return (coming + [state.alerts.isOnShow ? shown : nil].compactMap(\.self)).merged
    }

    func wasRefused(since time: Instant) -> Bool { state.plan.misses > 0 && (state.lastFired ?? time) > time }

    /// Records that its first slot is suggested now. It counts as ignored until it is answered.
    mutating func noteSuggestion(at now: Instant, in world: World) {
        let isReturn = state.firing.snoozedUntil != nil
        let isSecondToday = wasRefused(since: world.zone.start(of: world.zone.day(of: now)))
        dropFirstSlot()
        fire(at: now, dueSince: now, in: world)
        state.firing.handle(.rearmed)
        if !isReturn { state.plan.misses += 1 }
        state.skipsUntil = max(now + opp.quietTime, endOfRest(after: now, isSecondToday: isSecondToday, in: world))
        learn(.ignored, at: now, in: world)
    }

    /// A `due` takes the place of the suggestion of the same instant.
    mutating func yieldSlotToDue(at now: Instant) {
        guard opp.isPlanned, let slot = state.plan.slots.first, slot.start <= now else { return }
        dropFirstSlot()
        state.firing.handle(.settled)
        state.skipsUntil = now + Stakes.refusal
    }

    mutating func dropFirstSlot() {
        let slot = state.plan.slots.removeFirst()
        state.turn.pins.removeAll { $0 == slot.pin }
        state.plan.premise = nil
    }

    /// A thing asks at most twice a day. One that keeps being let go rests for days, unless a deadline is near.
    private func endOfRest(after now: Instant, isSecondToday: Bool, in world: World) -> Instant {
        if let pause = opp.options.repeatEvery, state.turn.alertCount <= (opp.options.mostRepeats ?? .max) {
            return now + pause
        }
        let soonest = now + Stakes.refusal
        let tomorrow = max(world.midnight(after: now), soonest)
        if opp.isManyADay, let count = opp.goal?.habit?.count, state.plan.misses <= count {
            // The day's other slots stay.
            return now + .seconds(world.settings.routine.wakingHours.length.seconds / count / 3)
        }
        let timeLeft = opp.goal?.deadline.map { $0.end(in: world.zone) - now } ?? .zero
        let hasDeadlineInSight = timeLeft > .zero && timeLeft <= .days(PlanGrid.days)
        let isUnhurried = opp.goal?.isTask == true && !hasDeadlineInSight
        let excess = state.plan.misses - (isUnhurried ? 0 : Self.patientMisses)
        guard excess > 0, !hasDeadlineInSight else { return isSecondToday ? tomorrow : soonest }
        // A habit still asks on some days of each week or month.
        let longest =
            opp.goal?.habit.map { Span.days($0.period == .day ? 1 : $0.mostTimes / $0.count) } ?? Self.longestRest
        return max(world.midnight(after: now + min(.days(excess - 1), longest, Self.longestRest)), soonest)
    }

    /// It has been done at `time`, which frees the slot that was for it.
    mutating func noteDoneInPlan(at time: Instant, now: Instant, in world: World) {
        let answered = state.plan.misses > 0 ? state.lastFired : nil
        if let answered, time >= answered, time - answered <= length + .hours(1) {
            relearn(.taken, in: world)
        } else if time == now {
            // People say that a thing is done as they begin it or as they end it, so the middle is the best guess.
            learn(.done, at: now - .seconds(length.seconds / 2), in: world)
        }
        state.plan.misses = 0
        state.plan.isShortfallTold = false
        state.skipsUntil = nil
        let day = world.zone.day(of: time)
        let comesAgain = opp.goal?.hasOneRound == false
        let opening = opensAt(after: now, in: world) ?? now
        state.turn.pins.removeAll { [opp] in
            !comesAgain || $0 < opening || (!opp.isManyADay && world.zone.day(of: $0) == day)
        }
    }

    /// Whether it has `repeat every`, and a suggestion that is still to be repeated.
    var repeatsSuggestion: Bool {
        opp.options.repeatEvery != nil && openAlert != nil
            && state.turn.alertCount > 0 && state.turn.alertCount <= (opp.options.mostRepeats ?? .max)
    }

    /// Whether letting today go would put a deadline, or the count of a week or a month, at real risk.
    private func isPressed(at now: Instant, in world: World) -> Bool {
        let today = world.zone.day(of: now)
        if let deadline = opp.goal?.deadline { return (0...Self.fewDays).contains(today.distance(to: deadline.day)) }
        guard let habit = opp.goal?.habit, habit.period != .day else { return false }
        let period = habit.days(around: today)
        return today.distance(to: period.upperBound) - (habit.count - timesDone(in: period, in: world.zone))
            <= Self.fewDays
    }

    /// The answer Skip. It holds for the day, unless time presses or the thing is done several times a day.
    mutating func giveUpSuggestion(at now: Instant, in world: World) {
        let asked = state.lastFired ?? now
        var end = opp.isManyADay ? now : asked + Stakes.refusal
        if !opp.isManyADay, !isPressed(at: now, in: world) { end = max(end, world.midnight(after: asked)) }
        state.skipsUntil = max(state.skipsUntil ?? now, end)
        state.firing.handle(.putOff(revives: opp.options.isOnce))
        state.firing.handle(.rearmed)
    }

    /// Gives up its next slot, and with it the rest of that day. A thing that is done several times a day loses only the slot.
    mutating func giveUpNextSlot(in world: World) {
        guard let slot = state.plan.slots.first else { return }
        guard opp.isManyADay, let habit = opp.goal?.habit else {
            return ruleOut(world.zone.day(of: slot.shownStart), in: world)
        }
        dropFirstSlot()
        state.firing.handle(.settled)
        state.skipsUntil =
            slot.start + max(length, .seconds(world.settings.routine.wakingHours.length.seconds / habit.count / 2))
    }

    /// It is edited so that it is planned and was not, or the other way round.
    mutating func leavePlan(for new: Opp) {
        state.plan = OppPlan()
        state.turn.pins = []
        state.turn.daysOff = []
        guard new.isPlanned != opp.isPlanned else { return }
        state.skipsUntil = nil
        state.turn.skipsNext = false
        state.firing.handle(.rearmed)
    }

    mutating func ruleOut(_ day: Day, in world: World) {
        state.turn.pins.removeAll { world.zone.day(of: $0) == day }
        if let end = state.firing.snoozedUntil, world.zone.day(of: end) <= day {
            state.firing.handle(.settled)
            state.turn.isPostponed = false
        }
        let recent = state.turn.daysOff.filter { $0 != day && $0.distance(to: day) <= PlanGrid.days }
        state.turn.daysOff = (recent.suffix(2 * PlanGrid.days) + [day]).sorted()
    }
}

/// Sums up numbers in one that is the same in every run, and that JSON holds exactly.
private struct Digest {
    private var state: UInt64 = 0xcbf2_9ce4_8422_2325

    mutating func add(_ number: Int) {
        state = (state ^ UInt64(truncatingIfNeeded: number)) &* 0x100_0000_01b3
        state ^= state >> 29
    }

    var value: Int { Int(state >> 16) }
}
