import Opps

/// How the Opp stands that a plugin has put something away for.
package enum ReminderStanding {
    case waiting
    /// It has alerted, is overdue or is gone, so what was put away comes back.
    case due
    /// It was done before its time.
    case needless
}

extension Engine {
    package func standing(ofReminder key: String) -> ReminderStanding {
        guard let tracker = trackers.first(where: { $0.key == key }), tracker.state.lastFired == nil else {
            return .due
        }
        if tracker.isFinished { return .needless }
        return isOverdue(tracker) ? .due : .waiting
    }
}
