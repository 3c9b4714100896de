import Bus

/// An Opp that has passed its gates, and alerts now.
private struct Candidate {
    /// Its position among the engine's trackers.
    let index: Int
    /// This is earlier than now for a moment that passed unwatched.
    let dueSince: Instant
    /// The event whose alert comes again, for an `each event` Opp.
    var returning: EventAlert?
}

/// The way from a change to an alert: judge, gates, decide, fire.
extension Engine {
    /// Up to this many missed moments come as alerts of their own.
    private static let mostLateAlerts = 3

    /// Takes these Opps through all four steps. While time is not watched, none gets past the gates.
    mutating func consider(_ indices: [Int], at now: Instant, isWatched: Bool) {
        var candidates: [Candidate] = []
        var dueTasks: [Int] = []
        for index in indices.sorted() {
            if let truth = trackers[index].judge(at: now, in: world, tally: &tally) {
                admit(index, given: truth, to: &candidates, at: now, isWatched: isWatched)
            }
            if let ended = trackers[index].endWarning(at: now) { withdraw(unlessOnShow: [ended]) }
            guard trackers[index].opp.goal?.deadline != nil || trackers[index].opp.warnsOfEachTime else { continue }
            if trackers[index].state.due.since == nil {
                trackers[index].state.due.since = trackers[index].state.activeFrom ?? now
            }
            if isWatched, (trackers[index].nextDue(at: now, in: world) ?? .never) <= now { dueTasks.append(index) }
        }
        // A deadline waits for nothing, so it goes past both the gates and the deciding.
        if !dueTasks.isEmpty {
            announceDeadlines(of: dueTasks, at: now)
            let announced = Set(dueTasks.filter { !trackers[$0].opp.warnsOfEachTime })
            for own in candidates where announced.contains(own.index) && own.returning == nil {
                trackers[own.index].fire(at: now, dueSince: own.dueSince, in: world)
            }
            candidates.removeAll { announced.contains($0.index) && $0.returning == nil }
            for index in announced { trackers[index].yieldSlotToDue(at: now) }
        }
        if !candidates.isEmpty { fire(candidates, at: now) }
        if !dependents[.plan].isEmpty, isWatched {
            if !candidates.isEmpty { pace.lastOtherAlert = now }
            decide(on: indices, at: now)
        }
        for index in indices {
            if trackers[index].opp.goal != nil {
                trackers[index].wake(at: trackers[index].nextDue(at: now, in: world), after: now)
                trackers[index].wake(at: trackers[index].state.due.occasion, after: now)
                trackers[index].wake(at: trackers[index].state.plan.nextTime, after: now)
            }
            wakes.set(index, to: trackers[index].wakeAt)
        }
    }

    private mutating func admit(
        _ index: Int, given truth: Truth, to candidates: inout [Candidate], at now: Instant, isWatched: Bool
    ) {
        for event in trackers[index].state.events where isWatched && (event.returnsAt ?? .never) <= now {
            if trackers[index].isLive { candidates.append(Candidate(index: index, dueSince: now, returning: event)) }
        }
        if let passed = trackers[index].withdrawPassedChance() { return effects.append(.withdraw(alert: passed)) }
        guard !trackers[index].opp.isPlanned else { return }
        guard let due = trackers[index].passGates(given: truth, at: now, in: world, isWatched: isWatched) else {
            return
        }
        if trackers[index].letsGo(dueSince: due) {
            trackers[index].passOver(at: now, dueSince: due, in: world)
        } else {
            candidates.append(Candidate(index: index, dueSince: due))
        }
    }

    /// Gives each its alert. Where many are late at once, those come as one summary.
    private mutating func fire(_ chosen: [Candidate], at now: Instant) {
        var late = chosen.filter {
            now - $0.dueSince >= Condition.momentLength && !trackers[$0.index].opp.options.isUrgent
        }
        if late.count <= Self.mostLateAlerts { late = [] }
        let summarised = Set(late.map(\.index))
        for candidate in chosen {
            if let event = candidate.returning {
                fire(event, of: candidate, at: now)
            } else if !summarised.contains(candidate.index) {
                fire(candidate, at: now)
            }
        }
        guard !late.isEmpty else { return }
        let summary = translated {
            Alert(missed: late.map { (trackers[$0.index].opp, $0.dueSince) }, at: now, in: world)
        }
        for candidate in late {
            trackers[candidate.index].fire(at: now, dueSince: candidate.dueSince, in: world)
            _ = trackers[candidate.index].addAlert(at: now, as: summary.id)
        }
        effects.append(.alert(summary, at: now))
    }

    private mutating func fire(_ candidate: Candidate, at now: Instant) {
        let index = candidate.index
        if let events = trackers[index].newEventAlerts(at: candidate.dueSince, now: now, in: world) {
            trackers[index].fire(at: now, dueSince: candidate.dueSince, in: world, mayRepeat: false)
            for event in events { fire(event, of: candidate, at: now) }
            return
        }
        var alert = translated { Alert(for: trackers[index], due: candidate.dueSince, at: now, in: world) }
        trackers[index].fire(at: now, dueSince: candidate.dueSince, in: world)
        alert.id = trackers[index].addAlert(at: now)
        effects.append(.alert(alert, at: now))
    }

    private mutating func fire(_ event: EventAlert, of candidate: Candidate, at now: Instant) {
        let index = candidate.index
        var alert = translated { Alert(for: event, of: trackers[index], due: candidate.dueSince, at: now, in: world) }
        alert.id = trackers[index].fire(event, at: now)
        effects.append(.alert(alert, at: now))
    }
}
