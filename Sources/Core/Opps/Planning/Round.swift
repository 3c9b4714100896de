import Bus

/// A stretch in which a thing is to be done so many times: a habit's week, or the time up to a deadline.
struct Round {
    /// When it can be started.
    var span: Interval
    var wanted: Int
    /// When its time is up. Nil if it only runs on past the days that are planned.
    var end: Instant?
}

extension Tracker {
    /// What is still to be done within the days that are planned, earliest first.
    func rounds(in outlook: Outlook) -> [Round] {
        let grid = outlook.grid
        let world = outlook.world
        let all: [Round]
        switch opp.goal {
        case nil:
            all = []
        case .task(let deadline):
            let end = deadline.map { $0.end(in: world.zone) }.flatMap {
                grid.span.contains($0 - .seconds(1)) ? $0 : nil
            }
            let lastStart = end.map { $0 - length + .seconds(1) } ?? grid.span.to
            all = [Round(span: Interval(from: grid.span.from, to: lastStart), wanted: 1, end: end)]
        case .chore:
            all = [Round(span: grid.span, wanted: 1)]
        case .habit(let habit):
            all = rounds(of: habit, on: grid, in: world)
        case .repeatingTask:
            all = occasions(on: grid, in: world)
        }
        let start = silentUntil(after: outlook.now, in: world, countingPostponement: false) ?? outlook.now
        let open = all.filter { $0.wanted > 0 && start < ($0.end ?? grid.span.to) }
        let endsAtOnce = opp.options.isOnce || opp.options.isUntilAccepted
        return endsAtOnce && !open.isEmpty ? [Round(span: grid.span, wanted: 1)] : open
    }

    /// How many of these slots are for a round. A task or a chore has only one round, wherever its slot is.
    func count(of slots: [OppPlan.Slot], in round: Round) -> Int {
        opp.goal?.hasOneRound == true ? slots.count : slots.count { round.span.contains($0.shownStart) }
    }

    /// A period that reaches past the plan gets its share of what is left.
    private func rounds(of habit: Habit, on grid: PlanGrid, in world: World) -> [Round] {
        var rounds: [Round] = []
        var first = 0
        while first < PlanGrid.days {
            let period = habit.days(around: grid.today.advanced(by: first))
            let end = grid.today.distance(to: period.upperBound)
            let last = min(end, PlanGrid.days)
            let left = habit.count - (first == 0 ? timesDone(in: period, in: world.zone) : 0)
            let share = (left * (last - first) + (end - first) / 2) / (end - first)
            rounds.append(
                Round(
                    span: Interval(from: grid.dayStarts[first], to: grid.dayStarts[last]),
                    wanted: first == 0 ? max(share, min(left, 1)) : share,
                    end: end == last ? grid.dayStarts[last] : nil))
            first = last
        }
        return rounds
    }

    /// A repeating task comes once in each stretch that the clock allows, or once a day if the clock sets no bounds.
    private func occasions(on grid: PlanGrid, in world: World) -> [Round] {
        let span = Interval(from: grid.span.from - .days(31), to: grid.span.to)
        let timeline = Projector(world: world, now: grid.span.from).project(opp.condition, over: span, by: .clock)
            .timeline
        var stretches = timeline.stretches { $0 != .no }
        if stretches.contains(where: { $0.to - $0.from > .days(31) }) {
            stretches = (0..<PlanGrid.days).map(grid.whole)
        }
        return stretches.map { stretch in
            let isDone = state.progress.lastDone.map(stretch.contains) ?? false
            return Round(span: stretch, wanted: isDone ? 0 : 1, end: stretch.to < span.to ? stretch.to : nil)
        }
    }
}

/// How far apart the times of one thing are kept.
struct Spacing {
    private let grid: PlanGrid
    private let least: Span
    private let liked: Span
    /// For a weekly or monthly habit: how many days apart is best. It is never done twice on one day.
    private let likedDays: Int?

    init(of tracker: Tracker, in outlook: Outlook) {
        let habit = tracker.opp.goal?.habit
        let limit = max(Pace.footprint(of: tracker.length), tracker.opp.quietTime)
        grid = outlook.grid
        guard let habit, habit.period == .day else {
            least = limit
            liked = limit
            likedDays = habit.map { max(1, (3 * $0.mostTimes + 2 * $0.count) / (4 * $0.count)) }
            return
        }
        let even = outlook.world.settings.routine.wakingHours.length.seconds / habit.count
        least = max(limit, .seconds(even / 3))
        liked = max(least, .seconds(even * 3 / 4))
        likedDays = nil
    }

    /// When it may come again, after it is done at `time`.
    func earliest(after time: Instant) -> Instant {
        max(time + least, likedDays == nil ? time : start(ofDay: 1, after: time))
    }

    /// The starts that are too near to a time of the same thing.
    func tooNear(_ time: Instant) -> Interval {
        let before = time - least + .seconds(1)
        return Interval(
            from: likedDays == nil ? before : min(before, start(ofDay: 0, after: time)), to: earliest(after: time))
    }

    /// From when on it is no longer too soon for comfort.
    func comfortable(after time: Instant) -> Instant {
        max(time + liked, likedDays.map { start(ofDay: $0, after: time) } ?? time)
    }

    private func start(ofDay days: Int, after time: Instant) -> Instant {
        let isPast = time < grid.dayStarts[0]
        let day = days + (isPast ? (time - grid.dayStarts[0]).seconds.flooredQuotient(86400) : grid.day(of: time))
        return grid.dayStarts[min(max(day, 0), PlanGrid.days)]
    }
}
