import Bus

/// Which activities each day is to begin with.
extension PomodoroState {
    /// The first day for which an activity waits.
    package var firstPlannedDay: Day? { lists.open.compactMap(\.plannedDay).min().map(Day.init(number:)) }

    /// What To Do will have on a later day, unless some of it is done before that.
    package func queue(on day: Day) -> [Activity] {
        let own = lists.planned(through: day).filter { $0.plannedDay == day.number }
        return own + lists[.todo].filter { $0.plannedDay != day.number }
    }

    /// Puts what was planned for today at the top of To Do.
    package mutating func begin(_ today: Day, rhythm: Rhythm) {
        let planned = lists.planned(through: today)
        // A repeat that comes round is no new plan.
        if planned.contains(where: { $0.plannedPlace != nil }) { putDown(rhythm) }
        for activity in planned.reversed() {
            _ = try? lists.move(activity.name, to: .todo, position: 1)
            plan(activity.id, for: nil, at: nil)
        }
    }

    mutating func plan(_ names: [String], only: Bool, for day: Day, today: Day, rhythm: Rhythm) throws -> [Record] {
        guard day >= today else { throw PomodoroRefusal.dayPassed.fault(day.description) }
        guard day == today else { return try plan(names, only: only, forLater: day) }
        if only || !names.isEmpty { putDown(rhythm) }
        for other in lists[.todo] where only { _ = try move(other.name, to: .inventory, position: nil) }
        return try names.reversed().flatMap { try move($0, to: .todo, position: 1) }
    }

    private mutating func plan(_ names: [String], only: Bool, forLater day: Day) throws -> [Record] {
        let reopened = try names.filter { lists.openActivity(named: $0) == nil }.flatMap {
            try move($0, to: .inventory, position: nil)
        }
        let chosen = try names.map { try lists.activity(named: $0).id }
        let others = lists.planned(through: day).filter { $0.plannedDay == day.number && !chosen.contains($0.id) }
        for other in others where only { plan(other.id, for: nil, at: nil) }
        for (place, id) in (chosen + (only ? [] : others.map(\.id))).enumerated() { plan(id, for: day, at: place + 1) }
        return reopened
    }

    private mutating func plan(_ id: String, for day: Day?, at place: Int?) {
        lists.update(id) {
            $0.plannedDay = day?.number
            $0.plannedPlace = place
        }
    }
}
