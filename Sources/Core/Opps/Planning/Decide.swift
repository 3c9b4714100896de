import Bus

/// The step in which the plan is brought up to date, and a slot that has come becomes a suggestion.
extension Engine {
    /// `judged` are the Opps that have just been judged. At most one suggestion comes.
    mutating func decide(on judged: [Int], at now: Instant) {
        var due = replan(judged, at: now)
        while let index = due {
            if canSuggest(trackers[index], at: now) { suggest(index, at: now) } else { giveUpPin(of: index, at: now) }
            due = replan([index], at: now)
        }
    }

    /// Plans those of these Opps that need it, and once a day all of them. Returns the one whose slot has come, if any has.
    @discardableResult
    mutating func replan(_ indices: [Int], at now: Instant) -> Int? {
        let taking = dependents[.plan]
        guard !taking.isEmpty else { return nil }
        var touched = Set(indices.filter { trackers[$0].needsPlanning(at: now, in: world) })
        let day = lastDayBegun(by: now).number
        if pace.plannedDay != day {
            pace.plannedDay = day
            touched.formUnion(taking.filter { trackers[$0].isLive })
        }
        guard !touched.isEmpty else { return nil }
        for (index, plan) in newPlans(for: touched, at: now) {
            trackers[index].state.plan = plan
            trackers[index].wake(at: plan.nextTime, after: now)
            wakes.set(index, to: trackers[index].wakeAt)
            demand?.forget([index])
        }
        let due = taking.filter {
            trackers[$0].opp.isPlanned && (trackers[$0].state.plan.slots.first?.start ?? .never) <= now
        }
        return due.first { trackers[$0].state.plan.slots[0].pin != nil } ?? due.first
    }

    private func newPlans(for touched: Set<Int>, at now: Instant) -> [(index: Int, plan: OppPlan)] {
        var planner = Planner(trackers, touched: touched, pace: pace, at: now, in: world)
        return planner.plan()
    }

    /// For when time has run on unwatched, and for a command that needs the slots.
    mutating func replanAll(at now: Instant) {
        if let due = replan(dependents[.plan], at: now) { stale.add(due) }
    }

    /// Has these Opps planned again at the next chance.
    mutating func outdatePlans(of indices: [Int]) {
        for index in indices where trackers[index].isLive {
            trackers[index].state.plan.premise = nil
            stale.add(index)
        }
    }

    /// For an edit that may free time, or change which thing comes first.
    mutating func outdateCrowdedPlans() {
        outdatePlans(of: dependents[.plan].filter { trackers[$0].state.plan.isCrowded })
    }

    /// The planner leaves a slot at the present time only if it can be used, but a pin stays where it is.
    private func canSuggest(_ tracker: Tracker, at now: Instant) -> Bool {
        tracker.state.plan.slots[0].pin.map { obstacle(toPin: $0, of: tracker, at: now) == nil } ?? true
    }

    private mutating func suggest(_ index: Int, at now: Instant) {
        let outlook = Outlook(world, at: now)
        var alert = translated { Alert(suggesting: trackers[index], in: outlook) }
        trackers[index].noteSuggestion(at: now, in: world)
        alert.id = trackers[index].addAlert(at: now)
        let isCounted = trackers[index].countedDays(on: outlook.grid) > 0
        pace.noteSuggestion(of: trackers[index].key, at: now, on: outlook.grid.today, isCounted: isCounted)
        effects.append(.alert(alert, at: now))
    }

    /// The user counts on a time that they have chosen, so it does not pass in silence.
    private mutating func giveUpPin(of index: Int, at now: Instant) {
        let tracker = trackers[index]
        trackers[index].dropFirstSlot()
        guard let pin = tracker.state.plan.slots[0].pin, now - pin < .days(1), isOpen(tracker) else { return }
        let alert = translated {
            Alert(
                missedPin: pin, of: tracker, because: obstacle(toPin: pin, of: tracker, at: now) ?? "", at: now,
                in: world)
        }
        effects.append(.alert(alert, at: now))
    }
}
