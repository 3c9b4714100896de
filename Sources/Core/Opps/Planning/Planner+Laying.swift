import Bus

/// Choosing the slots of one thing.
extension Planner {
    /// The times that are open to one thing, given the slots of the others.
    struct Room {
        let prospect: Prospect
        /// When it could start if there were no other things.
        let alone: [Interval]
        let starts: [Interval]
        let displacing: [Interval]
    }

    /// The diary must not have its own claims.
    func room(for rank: Int, _ prospect: Prospect, isLimited: Bool = true) -> Room {
        let tracker = trackers[rank]
        let (firm, movable) = diary.obstacles(
            to: Pace.footprint(of: tracker.length), countedDays: isLimited ? tracker.countedDays(on: outlook.grid) : 0,
            on: outlook.grid
        ) { isFirm($0, for: rank) }
        let alone = prospect.starts(in: prospect.windows, from: max(prospect.earliest, turn(of: tracker)))
        return Room(prospect: prospect, alone: alone, starts: alone.subtracting(firm), displacing: movable)
    }

    mutating func lay(_ rank: Int) {
        let tracker = trackers[rank]
        let old = plans[rank].slots
        isPending[rank] = false
        diary.removeClaims(of: rank)
        plans[rank].reviewAt = nil
        plans[rank].isWatching = false
        plans[rank].isCrowded = false
        guard tracker.isLive, tracker.opp.isPlanned else {
            plans[rank].premise = tracker.premise(at: now, in: outlook.world)
            if !tracker.isLive { plans[rank].slots = [] }
            return
        }
        let prospect = Prospect(of: tracker, in: outlook)
        let hasFailed = old.contains { $0.start == now } && !prospect.holdsNow
        plans[rank].premise = tracker.premise(given: prospect.truth, in: outlook.world)
        plans[rank].isWatching = hasFailed
        if hasFailed || prospect.holdsNow { plans[rank].lacksReading = hasFailed && prospect.truth != .no }
        plans[rank].slots = tracker.state.turn.pins.map { slot(pinnedAt: $0, in: prospect) }
        if tracker.state.firing.snoozedUntil != nil || tracker.repeatsSuggestion {
            layReturn(of: rank, prospect, old: old, hasFailed: hasFailed)
        }
        let room = room(for: rank, prospect)
        for slot in old where slot.pin == nil && isFixed(slot) { keep(slot, of: rank, in: room) }
        layRounds(of: rank, in: room, old: old, hasFailed: hasFailed)
        plans[rank].slots.sort { $0.start < $1.start }
        if let end = prospect.rounds.first?.end, tracker.opp.goal?.isTask == true { review(rank, at: end) }
    }

    private mutating func review(_ rank: Int, at time: Instant) {
        if time > now { plans[rank].reviewAt = min(plans[rank].reviewAt ?? time, time) }
    }

    /// A pinned suggestion waits a while for its turn, or for a reading that is missing.
    private func slot(pinnedAt pin: Instant, in prospect: Prospect) -> OppPlan.Slot {
        let start = pin <= now && prospect.truth == .unknown ? .never : max(pin, turn(of: prospect.tracker))
        return OppPlan.Slot(start: max(now, min(start, pin + Self.patience)), laidAt: pin, pin: pin)
    }

    /// After Later or a postponement it comes at the first time that it can, whatever the day's limit. So does a repeat,
    /// within the limit.
    private mutating func layReturn(of rank: Int, _ prospect: Prospect, old: [OppPlan.Slot], hasFailed: Bool) {
        let isLimited = prospect.tracker.state.firing.snoozedUntil == nil
        let room = room(for: rank, prospect, isLimited: isLimited)
        let answeredAt = prospect.tracker.state.progress.lastAnswer?.at ?? Instant(seconds: 0)
        if let slot = old.first, slot.pin == nil, isFixed(slot),
            slot.laidAt >= max(answeredAt, prospect.tracker.state.lastFired ?? answeredAt)
        {
            keep(slot, of: rank, in: room)
        }
        guard !plans[rank].slots.contains(where: { $0.pin == nil }) else { return }
        let chances = finder(for: rank, in: room, hasFailed: hasFailed).chances(among: room.starts)
        let usable = chances.lazy.filter { [self] in isWanted(at: $0.start, rank, in: prospect) }
        if usable.first?.isUnsure == true { plans[rank].isWatching = true }
        guard let first = usable.first(where: { !$0.isUnsure }), !isLimited || makeRoom(for: rank, on: first.day) else {
            return
        }
        take(OppPlan.Slot(start: first.start, laidAt: old.first { $0.start == first.start }?.laidAt ?? now), for: rank)
    }

    /// Keeps a near slot. One that is held up begins as soon after as it can.
    private mutating func keep(_ slot: OppPlan.Slot, of rank: Int, in room: Room) {
        guard var start = room.starts.firstTime(from: max(slot.start, now)), start <= slot.start + Self.patience else {
            return
        }
        if start < courtesyEnd, room.starts.cover(courtesyEnd) { start = courtesyEnd }
        guard start > now || room.prospect.holdsNow, isWanted(at: start, rank, in: room.prospect) else { return }
        take(OppPlan.Slot(start: start, laidAt: slot.laidAt), for: rank)
    }

    /// Whether a slot then would add to those that the thing has so far.
    private func isWanted(at start: Instant, _ rank: Int, in prospect: Prospect) -> Bool {
        guard let round = prospect.rounds.first(where: { $0.span.contains(start) }),
            slotsMissing(of: rank, in: round) > 0
        else { return false }
        return plans[rank].slots.allSatisfy {
            prospect.spacing.earliest(after: min($0.start, start)) <= max($0.start, start)
        }
    }

    /// How many more slots it wants in a round.
    private func slotsMissing(of rank: Int, in round: Round) -> Int {
        round.wanted - trackers[rank].count(of: plans[rank].slots, in: round)
    }

    private mutating func take(_ slot: OppPlan.Slot, for rank: Int) {
        let claim = claim(for: slot, of: rank)
        for owner in diary.add(claim) { isPending[owner] = true }
        plans[rank].slots.append(slot)
    }

    /// Returns whether the day has room for one more of its suggestions, if need be at the cost of a less important thing.
    private mutating func makeRoom(for rank: Int, on day: Int) -> Bool {
        guard day < trackers[rank].countedDays(on: outlook.grid), !diary.hasRoom(on: day) else { return true }
        let planner = self
        guard let owner = diary.makeRoom(on: day, sparing: { planner.isFirm($0, for: rank) }) else { return false }
        isPending[owner] = true
        return true
    }

    private mutating func layRounds(of rank: Int, in room: Room, old: [OppPlan.Slot], hasFailed: Bool) {
        let prospect = room.prospect
        let tracker = prospect.tracker
        let taken = plans[rank].slots.map(\.shownStart)
        let starts = room.starts.subtracting(taken.map(prospect.spacing.tooNear).merged)
        let chances = starts.isEmpty ? [] : finder(for: rank, in: room, hasFailed: hasFailed).chances(among: starts)
        var earliest = now
        for round in prospect.rounds where slotsMissing(of: rank, in: round) > 0 {
            let span = Interval(from: max(earliest, round.span.from), to: round.span.to)
            let policy = policy(
                for: Array(chances[chances.indices(in: span)]), wanted: slotsMissing(of: rank, in: round), in: round,
                prospect)
            let (sure, unsure) = policy.choices(wasRefusedToday: tracker.wasRefused(since: outlook.grid.dayStarts[0]))
            for chance in sure where makeRoom(for: rank, on: chance.day) {
                take(
                    OppPlan.Slot(start: chance.start, laidAt: old.first { $0.start == chance.start }?.laidAt ?? now),
                    for: rank)
                earliest = prospect.spacing.earliest(after: chance.start)
            }
            if let unsure, unsure.start < now + .days(1) {
                plans[rank].isWatching = true
                // A WHEN that stays true brings no news, so only the time can bring the plan back to this chance.
                if prospect.truth == .yes { review(rank, at: unsure.start) }
            }
            let isCutShort = room.starts.intersected(with: [round.span]) != room.alone.intersected(with: [round.span])
            if slotsMissing(of: rank, in: round) > 0, isCutShort { plans[rank].isCrowded = true }
        }
    }

    func policy(for chances: [Chance], wanted: Int, in round: Round, _ prospect: Prospect) -> Policy {
        Policy(
            chances, wanted: wanted, stakes: Stakes(of: prospect.tracker, in: round, at: now),
            spacing: prospect.spacing,
            pause: max(Stakes.refusal, prospect.tracker.opp.quietTime), on: outlook.grid)
    }

    func finder(for rank: Int, in room: Room, hasFailed: Bool = false) -> ChanceFinder {
        let tracker = trackers[rank]
        var finder = ChanceFinder(prospect: room.prospect, hours: groups.hours(of: tracker), hasFailed: hasFailed)
        finder.displacing = room.displacing
        let others = plans[rank].slots.map(\.start) + [tracker.state.progress.lastDone].compactMap(\.self)
        finder.soonAgain = others.map { Interval(from: $0, to: room.prospect.spacing.comfortable(after: $0)) }
        finder.tight = tightStarts(of: tracker)
        return finder
    }

    /// The starts that leave no pause beside an event, the briefing, its own `due` or the alert that has just come.
    private func tightStarts(of tracker: Tracker) -> [Interval] {
        let gap = Pace.afterAny
        var tight = [Interval(from: now, to: max(courtesyEnd, ChanceFinder.soon(after: now)))]
        tight += outlook.busy.map { Interval(from: $0.from - tracker.length - gap + .seconds(1), to: $0.to + gap) }
        if outlook.world.settings.routine.hasBriefing {
            tight += outlook.waking.map { Interval(from: $0.from, to: $0.from + gap) }
        }
        if let due = tracker.nextDue(at: now, in: outlook.world) {
            tight.append(Interval(from: due - Pace.afterUnanswered, to: due + Pace.afterUnanswered))
        }
        return tight
    }
}
