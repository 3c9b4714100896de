import Bus
import Text
import Zones

/// Done, undo, skip and postpone.
extension Tracker {
    /// Notes that it was done at `time`, which is now or earlier. With `closing`, all of its alerts end.
    mutating func complete(at time: Instant, id: String? = nil, closing: Bool, now: Instant, in world: World)
        -> Completion
    {
        let completion = Completion(id: id ?? newCompletionID(at: time, in: world.zone), at: time)
        var before = state
        before.progress = Progress()
        before.memory = Memory()
        before.plan = OppPlan()
        before.plan.misses = state.plan.misses
        before.beforeDone = []
        state.beforeDone = [before]
        state.progress.completions.append(completion)
        trimCompletions(at: now, in: world)
        state.lastAccepted = max(state.lastAccepted ?? time, time)
        if closing { closeAlerts() }
        state.firing.handle(.answered(retires: opp.options.isUntilAccepted))
        let isToday = world.zone.day(of: time) == world.zone.day(of: now)
        if opp.isPlanned { noteDoneInPlan(at: time, now: now, in: world) }
        switch opp.goal {
        case .task:
            state.progress.finishedAt = now
        case .repeatingTask where opp.isPlanned:
            state.turn.isOwed = false
        case .repeatingTask:
            settleOccasion(doneAt: time, isToday: isToday, now: now, in: world)
        case .habit(let habit) where habit.period == .day && isToday && opp.asksDaily:
            guard opensAt(after: now, in: world) == nil else { break }
            state.firing.handle(.rearmed)
            state.turn.armsAfter = nil
            state.skipsUntil = time + .seconds(world.settings.routine.wakingHours.length.seconds / habit.count)
        case .habit, .chore, nil:
            break
        }
        return completion
    }

    /// What is done once a day at most is known by its day, and anything else by the occasion that it answers.
    private func newCompletionID(at time: Instant, in zone: Zone) -> String {
        let isDaily =
            switch opp.goal {
            case .task, .chore: true
            case .habit(let habit): habit.period != .day || habit.count == 1
            case .repeatingTask, nil: false
            }
        let occasion = openAlert != nil || state.turn.isOwed ? state.turn.since ?? time : time
        let stem = "\(key) \(isDaily ? zone.day(of: time).description : occasion.description)"
        let taken = Set(state.progress.completions.map(\.id))
        // More than are kept may have been done within one day, so the later ones go by their time.
        let ids =
            [stem] + (0...taken.count).map { "\(stem) \(time) \(state.progress.completions.last?.id ?? "") \($0)" }
        return ids.lazy.map(\.fingerprint).first { !taken.contains($0) } ?? stem.fingerprint
    }

    /// A repeating task's Done is for what is owed, or else for the nearer of its last firing and its next.
    private mutating func settleOccasion(doneAt time: Instant, isToday: Bool, now: Instant, in world: World) {
        if state.turn.isOwed {
            guard isToday || world.zone.day(of: time) >= world.zone.day(of: state.turn.since ?? time) else { return }
            state.turn.isOwed = false
            state.turn.armsAfter = nil
            return
        }
        guard let next = nextOccasion(after: now, in: world) else { return }
        let last = state.turn.since
        if last.map({ next.from - time < time - $0 }) ?? true { state.turn.doneAhead = next }
    }

    private func nextOccasion(after now: Instant, in world: World) -> Interval? {
        let start = startsAt(after: now, in: world) ?? now
        guard var next = opp.firstChance(from: start, in: world), next.to != .never else { return nil }
        // The stretch that is under way has been its last firing, if it fired in it.
        if next.from == now, let last = state.turn.since, opp.firstChance(from: last, in: world)?.to == next.to {
            guard let later = opp.firstChance(from: next.to, in: world), later.to != .never else { return nil }
            next = later
        }
        next.to = next.to + (opp.options.lateness ?? .zero)
        return next
    }

    /// Takes a completion back, and with it all that it changed, as far as nothing has happened since.
    mutating func takeBack(_ completion: Completion) {
        let isLast = state.progress.completions.last?.id == completion.id
        let before = isLast ? state.beforeDone.first : nil
        state.progress.completions.removeAll { $0.id == completion.id }
        state.progress.finishedAt = nil
        state.beforeDone = []
        if isLast { unlearnDone() }
        if let before { return resume(from: before) }
        state.lastAccepted = state.progress.lastDone
        if opp.options.isUntilAccepted, !opp.options.isOnce { state.firing.handle(.retirement(false)) }
        guard opp.goal == .repeatingTask else { return }
        if state.turn.doneAhead != nil {
            state.turn.doneAhead = nil
        } else if let since = state.turn.since, since <= completion.at {
            state.turn.isOwed = state.progress.lastDone.map { $0 < since } ?? true
        }
    }

    /// Goes back to how it stood. What its conditions have learnt since then stays.
    mutating func resume(from earlier: OppState) {
        let trueSince = state.turn.trueSince
        state.firing = earlier.firing
        state.alerts.reopen(as: earlier.alerts)
        state.lastFired = earlier.lastFired
        state.lastAccepted = earlier.lastAccepted
        state.skipsUntil = earlier.skipsUntil
        state.plan.misses = earlier.plan.misses
        state.turn = earlier.turn
        state.turn.trueSince = trueSince
        state.due = earlier.due
        if state.due.isShared { state.due.alert = nil }
        state.events = earlier.events.map(\.offShow)
    }

    mutating func postpone(until end: Instant) {
        closeAlerts()
        state.firing.handle(.snoozed(until: end))
        state.turn.isPostponed = true
        state.turn.skipsNext = false
        state.turn.pins.removeAll { $0 < end }
    }

    /// Lets go what is owed, or else its next firing or slot.
    mutating func skip(in world: World) {
        guard state.turn.isOwed else {
            if opp.isPlanned { giveUpNextSlot(in: world) } else { state.turn.skipsNext = true }
            return
        }
        state.turn.isOwed = false
        closeAlerts()
    }

    /// Whether the user has let go the firing that is due since this time.
    func letsGo(dueSince time: Instant) -> Bool {
        state.turn.skipsNext || (state.firing.snoozedUntil == nil && state.turn.doneAhead?.contains(time) == true)
    }

    /// Ends all of its alerts, and whatever they still had coming.
    mutating func closeAlerts() {
        state.alerts.closeAll()
        state.firing.handle(.settled)
        state.turn.isPostponed = false
        state.due.closeAlert()
        state.events = state.events.map(\.closed)
    }
}
