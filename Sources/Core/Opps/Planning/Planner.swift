import Bus

/// Gives the things that take time their slots, one thing at a time and the most important first. Each keeps clear of the
/// others' slots where it can. One that cannot takes the time of a less important thing, which is then planned again.
struct Planner {
    /// A slot that is this near stays, unless it can no longer be used.
    static let steadyTime = Span.hours(2)
    /// How long a slot that is held up waits, before it is given up.
    static let patience = Span.minutes(30)
    /// So many crowded things may ask more important ones to move, which keeps the cost in step with the number of Opps.
    private static let mostSwaps = 8

    let outlook: Outlook
    /// The positions in the engine of the Opps that take time, the most important first. All else here goes by this order.
    let order: [Int]
    let trackers: [Tracker]
    let groups: HourGroups
    /// No suggestion comes before this.
    let clearFrom: Instant
    /// Another Opp has just alerted, and a suggestion waits until then if it can.
    let courtesyEnd: Instant
    var plans: [OppPlan]
    var diary: Diary
    /// Those that are still to be planned.
    var isPending: [Bool]
    /// The one that may take the time of any other, while a swap is tried.
    var favoured: Int?
    private var hasFreedTime = false

    var now: Instant { outlook.now }

    /// `touched` are the positions in `all` of those that are to be planned again.
    init(_ all: [Tracker], touched: Set<Int>, pace: Pace, at now: Instant, in world: World) {
        let outlook = Outlook(world, at: now)
        let taking = all.indices.filter {
            all[$0].opp.options.length != nil && (all[$0].isLive || touched.contains($0))
        }
        let order = taking.map { Importance(of: all[$0], at: $0, in: outlook) }.sorted().map(\.position)
        self.outlook = outlook
        self.order = order
        trackers = order.map { all[$0] }
        groups = HourGroups(all, in: world.settings)
        clearFrom = pace.clearFrom(now, among: all)
        courtesyEnd = pace.lastOtherAlert.map { $0 + Pace.afterAny } ?? now
        plans = trackers.map(\.state.plan)
        isPending = order.map(touched.contains)
        diary = Diary(reserved: [], allowance: [])
        fillDiary(suggestedToday: pace.suggestions(on: outlook.grid.today))
    }

    /// The first time at which this one may be suggested, as far as other alerts and the Pomodoro go.
    func turn(of tracker: Tracker) -> Instant {
        max(clearFrom, tracker.opp.waits ? outlook.world.timer.running?.end ?? now : now)
    }

    /// Enters the slots as they are, the firmest first. One that clashes with a firmer one is to be planned again.
    private mutating func fillDiary(suggestedToday: Int) {
        let grid = outlook.grid
        var reserved: [Interval] = []
        var allowance = [Int](repeating: outlook.world.settings.planning.mostSuggestions, count: PlanGrid.days)
        allowance[0] -= suggestedToday
        for (rank, tracker) in trackers.enumerated() where tracker.isLive {
            if !tracker.opp.isPlanned, isPending[rank] { plans[rank].slots = tracker.appointments(in: outlook) }
            let chosen = tracker.opp.isPlanned ? tracker.state.turn.pins : plans[rank].slots.map(\.start)
            reserved += chosen.map { Interval(from: $0, to: $0 + Pace.footprint(of: tracker.length)) }
            let counted = tracker.countedDays(on: grid)
            for pin in tracker.state.turn.pins where pin < grid.dayStarts[counted] { allowance[grid.day(of: pin)] -= 1 }
        }
        diary = Diary(reserved: reserved, allowance: allowance)
        for wantsFixed in [true, false] {
            for rank in trackers.indices where trackers[rank].opp.isPlanned && trackers[rank].isLive {
                for slot in plans[rank].slots where isFixed(slot) == wantsFixed { enter(slot, of: rank) }
            }
        }
    }

    private mutating func enter(_ slot: OppPlan.Slot, of rank: Int) {
        let tracker = trackers[rank]
        if slot.start < turn(of: tracker) { isPending[rank] = true }
        guard slot.pin == nil, slot.start >= turn(of: tracker) else { return }
        let claim = claim(for: slot, of: rank)
        let fitsDay = !claim.isCounted || diary.hasRoom(on: claim.day) || tracker.state.firing.snoozedUntil != nil
        if fitsDay, diary.isClear(claim.span) { diary.add(claim) } else { isPending[rank] = true }
    }

    func isFixed(_ slot: OppPlan.Slot) -> Bool { slot.start <= now + Self.steadyTime && slot.laidAt < now }

    func claim(for slot: OppPlan.Slot, of rank: Int) -> Diary.Claim {
        let day = outlook.grid.day(of: slot.start)
        return Diary.Claim(
            owner: rank, span: Interval(from: slot.start, to: slot.start + Pace.footprint(of: trackers[rank].length)),
            day: day, isFixed: isFixed(slot), isCounted: day < trackers[rank].countedDays(on: outlook.grid))
    }

    /// Whether the thing of this rank must leave a claim alone.
    func isFirm(_ claim: Diary.Claim, for rank: Int) -> Bool {
        claim.isFixed || claim.owner == rank || claim.owner == favoured || (claim.owner < rank && rank != favoured)
    }

    /// Plans all that is pending. Returns the new plans, by their Opps' positions in the engine.
    mutating func plan() -> [(index: Int, plan: OppPlan)] {
        var swapsLeft = Self.mostSwaps
        for rank in trackers.indices where isPending[rank] || (hasFreedTime && plans[rank].isCrowded) {
            let before = plans[rank].slots.map(\.start)
            lay(rank)
            if plans[rank].isCrowded, rank > 0, swapsLeft > 0 {
                swapsLeft -= 1
                trySwap(for: rank)
            }
            if before.contains(where: { old in !plans[rank].slots.contains { $0.start == old } }) {
                hasFreedTime = true
            }
        }
        return trackers.indices.filter { plans[$0] != trackers[$0].state.plan }.map { (order[$0], plans[$0]) }
    }

    /// Lets a thing take the time of more important ones, if each of those finds another.
    private mutating func trySwap(for rank: Int) {
        var trial = self
        trial.favoured = rank
        trial.lay(rank)
        guard trial.plans[rank].slots.count > plans[rank].slots.count else { return }
        for other in 0..<rank where trial.isPending[other] {
            trial.lay(other)
            guard trial.plans[other].slots.count >= plans[other].slots.count else { return }
        }
        trial.favoured = nil
        self = trial
    }
}

extension Tracker {
    /// On how many days, from today, its suggestions count towards the day's limit. From the eve of its deadline they do not.
    func countedDays(on grid: PlanGrid) -> Int {
        guard let deadline = opp.goal?.deadline, deadline.day >= grid.today else { return PlanGrid.days }
        return min(max(0, grid.today.distance(to: deadline.day) - 1), PlanGrid.days)
    }

    /// The coming moments of an Opp that takes time and has times of its own.
    fileprivate func appointments(in outlook: Outlook) -> [OppPlan.Slot] {
        guard opp.isTimed else { return [] }
        let span = outlook.grid.span
        let coming = ComingWindows(
            of: self, at: span.from, over: span.to - span.from, asAnswered: true, in: outlook.world)
        let starts = coming.windows.filter {
            $0.span.from > span.from && $0.span.to - $0.span.from <= Condition.momentLength
        }.map(\.span.from)
        return starts.prefix(opp.goal?.hasOneRound == true ? 1 : 100).map { OppPlan.Slot(start: $0, laidAt: $0) }
    }
}
