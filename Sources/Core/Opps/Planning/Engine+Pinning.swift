import Bus

/// The user's own choices of time.
extension Engine {
    /// Without `former`, the slot that is meant is the one on the day of the new time, or else the next.
    mutating func pin(_ index: Int, at given: Deed.DayOrTime?, from former: Instant?, now: Instant) throws {
        let tracker = trackers[index]
        let name = tracker.opp.name
        let outlook = Outlook(world, at: now)
        let starts = tracker.state.plan.slots.map(\.shownStart)
        if let former, !starts.contains(former) { throw OppRefusal.noSlot.fault(name) }
        let time: Instant
        switch given {
        case .time(let chosen): time = chosen
        case .day(let day): time = try bestTime(for: tracker, on: day, in: outlook)
        case nil:
            guard let start = former ?? starts.first else { throw OppRefusal.noSlot.fault(name) }
            time = max(start, now)
        }
        let day = world.zone.day(of: time)
        let sameDay = starts.filter { world.zone.day(of: $0) == day }.min {
            abs(($0 - time).seconds) < abs(($1 - time).seconds)
        }
        // A suggestion that is being put off has used its slot already.
        let isAsking = tracker.openSuggestion(at: now) != nil && tracker.opp.goal?.hasOneRound == false
        let old = former ?? sameDay ?? (isAsking ? nil : starts.first)
        try check(pinAt: time, of: tracker, replacing: old, in: outlook)
        trackers[index].pin(at: time, replacing: old, now: now, in: world)
    }

    private func check(pinAt time: Instant, of tracker: Tracker, replacing old: Instant?, in outlook: Outlook) throws {
        // A command takes a moment to arrive.
        guard time > outlook.now - Condition.momentLength, time < outlook.grid.span.to else {
            throw OppRefusal.outsidePlan.fault()
        }
        guard (tracker.silentUntil(after: outlook.now, in: world, countingPostponement: false) ?? time) <= time else {
            throw OppRefusal.notOpenThen.fault(tracker.opp.name)
        }
        let end = time + Pace.footprint(of: tracker.length)
        for other in dependents[.plan].map({ trackers[$0] }) where other.isLive {
            let pins = other.state.turn.pins.filter { other.key != tracker.key || $0 != old }
            guard pins.contains(where: { $0 < end && time < $0 + Pace.footprint(of: other.length) }) else { continue }
            throw OppRefusal.timeTaken.fault(other.opp.name)
        }
    }

    /// The chance that the plan would take if it had only this day.
    private func bestTime(for tracker: Tracker, on day: Day, in outlook: Outlook) throws -> Instant {
        let number = outlook.grid.today.distance(to: day)
        guard (0..<PlanGrid.days).contains(number) else { throw OppRefusal.outsidePlan.fault() }
        var planner = Planner(trackers, touched: [], pace: pace, at: outlook.now, in: world)
        guard let rank = planner.trackers.firstIndex(where: { $0.key == tracker.key }) else {
            preconditionFailure("the planner has every planned Opp")
        }
        var willing = tracker
        willing.closeAlerts()
        willing.state.skipsUntil = nil
        willing.state.turn.daysOff = []
        planner.diary.removeClaims(of: rank)
        let room = planner.room(for: rank, Prospect(of: willing, in: planner.outlook), isLimited: false)
        let round = Round(span: outlook.grid.whole(day: number), wanted: 1)
        let stakes = Stakes(of: tracker, in: round, at: outlook.now)
        func value(_ chance: Chance) -> Float {
            chance.isThere * stakes.oddsOfTaking(chance) * stakes.reward(of: chance)
        }
        let chances = planner.finder(for: rank, in: room).chances(among: room.starts.intersected(with: [round.span]))
        guard let best = chances.max(by: { value($0) < value($1) }) else {
            throw OppRefusal.noRoom.fault(tracker.opp.name, day.description)
        }
        return best.start
    }
}

extension Tracker {
    /// A slot that is moved to another day does not come back to the day that it left.
    fileprivate mutating func pin(at time: Instant, replacing old: Instant?, now: Instant, in world: World) {
        let day = world.zone.day(of: time)
        if openAlert != nil { relearn(.putOff, in: world) }
        // Its other times stay put off.
        if let end = postponedUntil { state.skipsUntil = max(end, state.skipsUntil ?? end) }
        closeAlerts()
        state.beforeDone = []
        state.plan.slots.removeAll { $0.shownStart == old }
        state.turn.pins.removeAll { [opp] in
            $0 == old || opp.goal?.hasOneRound == true || (!opp.isManyADay && world.zone.day(of: $0) == day)
        }
        if let left = old.map(world.zone.day(of:)), left != day, !opp.isManyADay, opp.goal?.hasOneRound == false {
            ruleOut(left, in: world)
        }
        state.turn.daysOff.removeAll { $0 == day }
        state.turn.pins = (state.turn.pins + [time]).sorted()
        state.plan.premise = nil
        if old != time { learn(.chosen, at: time, in: world) }
    }

    /// The days that were ruled out are open again too.
    mutating func unpin() {
        state.turn.pins = []
        state.turn.daysOff = []
        state.beforeDone = []
        for index in state.plan.slots.indices { state.plan.slots[index].pin = nil }
    }

    mutating func letGoForToday(at now: Instant, in world: World) {
        state.alerts.closeAll()
        state.turn.isOwed = false
        state.beforeDone = []
        ruleOut(world.zone.day(of: now), in: world)
    }
}
