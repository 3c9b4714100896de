import Bus

/// The order in which things get their times. The lesser comes first.
struct Importance: Comparable {
    /// A deadline within the days that are planned.
    private let deadline: Instant
    private let priority: Int
    /// How many days it can let go by and still be done as often as asked.
    private let spareDays: Int
    private let lastSuggested: Instant
    /// Its position in the engine.
    let position: Int

    init(of tracker: Tracker, at position: Int, in outlook: Outlook) {
        let zone = outlook.world.zone
        let today = outlook.grid.today
        let end = tracker.opp.goal?.deadline?.end(in: zone) ?? .never
        deadline = outlook.grid.span.contains(end - .seconds(1)) ? end : .never
        priority = tracker.opp.options.priority.rank
        lastSuggested = tracker.state.lastFired ?? Instant(seconds: 0)
        self.position = position
        switch tracker.opp.goal {
        case .habit(let habit):
            let period = habit.days(around: today)
            let left = habit.count - tracker.timesDone(in: period, in: zone)
            spareDays = left > 0 ? max(0, today.distance(to: period.upperBound) - left) : PlanGrid.days
        case .chore(let step):
            spareDays = today.distance(to: step.taken(from: today)) / 4
        case .task, .repeatingTask, nil:
            spareDays = 7
        }
    }

    static func < (left: Self, right: Self) -> Bool {
        (left.deadline, left.priority, left.spareDays, left.lastSuggested, left.position)
            < (right.deadline, right.priority, right.spareDays, right.lastSuggested, right.position)
    }
}

extension Priority? {
    /// The lesser matters more.
    var rank: Int {
        switch self {
        case .high: 0
        case nil: 1
        case .low: 2
        }
    }
}
