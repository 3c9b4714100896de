import Bus
import Text

/// How the activities that are done compare with the estimates that they had when work on them began.
package struct Estimates: Sendable {
    package struct Entry: Sendable {
        package let activity: ActivityFacts
        package let first: Int
        package let executed: Int
    }

    package let entries: [Entry]

    /// `executed` has the finished Pomodoros by the activity's id.
    init(of done: [ActivityFacts], executed: [String: Int]) {
        entries = done.compactMap { activity in
            (activity.firstEstimate ?? activity.estimate).map {
                Entry(activity: activity, first: $0, executed: executed[activity.id] ?? 0)
            }
        }
    }

    package var estimated: Int { entries.map(\.first).reduce(0, &+) }
    package var executed: Int { entries.map(\.executed).reduce(0, &+) }
    package var exact: Int { entries.count { $0.executed == $0.first } }
    package var tookLonger: Int { entries.count { $0.executed > $0.first } }
    package var tookLess: Int { entries.count - exact - tookLonger }

    package var summary: String {
        guard estimated > 0 else { return tr("No activity with an estimate is done yet.") }
        return tr("Pomodoros: \(estimated) estimated, \(executed) taken (\(100 * executed / estimated)%).") + " "
            + tr("Activities: \(exact) as estimated, \(tookLonger) took longer, \(tookLess) took less.")
    }
}
