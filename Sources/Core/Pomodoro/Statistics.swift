import Bus
import Text
import Zones

/// The figures of some days' work. Only finished Pomodoros are counted, but every interruption is.
package struct Statistics: Sendable {
    package struct DayFigures: Sendable, Equatable {
        package let day: Day
        package var pomodoros = 0
        package var activitiesDone = 0
        package var interruptions = Interruption.Counts()
    }

    /// How the activities that are done compare with their estimates.
    package struct Estimates: Sendable {
        package let activities: [Activity]

        package var estimated: Int { activities.compactMap(\.estimate).reduce(0, &+) }
        package var executed: Int { activities.map(\.executed).reduce(0, &+) }
        package var exact: Int { activities.count { $0.executed == $0.estimate } }
        package var tookLonger: Int { activities.count { $0.executed > $0.estimate ?? 0 } }
        package var tookLess: Int { activities.count - exact - tookLonger }

        package var summary: String {
            guard estimated > 0 else { return tr("No activity with an estimate is done yet.") }
            return tr("Pomodoros: \(estimated) estimated, \(executed) taken (\(100 * executed / estimated)%).") + " "
                + tr("Activities: \(exact) as estimated, \(tookLonger) took longer, \(tookLess) took less.")
        }
    }

    /// How many Pomodoros have been finished, in the period or before it.
    package let total: Int
    /// The Pomodoros that started in the period, however they ended, oldest first.
    package let pomodoros: [Pomodoro]
    package let days: [DayFigures]
    /// By the hour of the local clock.
    package let hours: [Interruption.Counts]
    /// By the hour in which they started.
    package let pomodorosByHour: [Int]
    /// From Monday.
    package let weekdays: [Interruption.Counts]
    package let estimates: Estimates

    /// A Pomodoro belongs to the day on which it started.
    package init(_ records: [PomodoroState.Record], days period: ClosedRange<Day>, rhythm: Rhythm, zone: Zone) {
        var all = [String: (order: Int, pomodoro: Pomodoro)]()
        var done = [String: Activity]()
        for (order, record) in records.enumerated() {
            switch record {
            case .pomodoro(let pomodoro): all[pomodoro.id] = (order, pomodoro)
            case .activity(let activity): done[activity.id] = activity
            }
        }
        func index(_ time: Instant?) -> Int? {
            time.map { rhythm.day(of: $0, in: zone) }.flatMap {
                period.contains($0) ? period.lowerBound.distance(to: $0) : nil
            }
        }
        let inOrder = all.values.sorted { ($0.pomodoro.start, $0.order) < ($1.pomodoro.start, $1.order) }.map(
            \.pomodoro)
        total = inOrder.count { $0.outcome == .finished }
        pomodoros = inOrder.filter { index($0.start) != nil }

        var days = period.map { DayFigures(day: $0) }
        var hours = Array(repeating: Interruption.Counts(), count: 24)
        var weekdays = Array(repeating: Interruption.Counts(), count: 7)
        var starts = Array(repeating: 0, count: 24)
        func hour(_ time: Instant) -> Int { (zone.clock(at: time) - zone.day(of: time).startSeconds) / 3600 }
        for pomodoro in inOrder {
            if pomodoro.outcome == .finished, let day = index(pomodoro.start) {
                days[day].pomodoros += 1
                starts[hour(pomodoro.start)] += 1
            }
            for interruption in pomodoro.interruptions {
                guard let day = index(interruption.at) else { continue }
                days[day].interruptions.add(interruption.kind)
                weekdays[days[day].day.weekday].add(interruption.kind)
                hours[hour(interruption.at)].add(interruption.kind)
            }
        }
        let finished = done.values.filter { index($0.doneAt) != nil }.sorted {
            ($0.doneAt ?? .never, $0.id) < ($1.doneAt ?? .never, $1.id)
        }
        for day in finished.compactMap({ index($0.doneAt) }) { days[day].activitiesDone += 1 }
        self.days = days
        self.hours = hours
        self.weekdays = weekdays
        pomodorosByHour = starts
        estimates = Estimates(activities: finished.filter { $0.estimate != nil })
    }

    package var executed: Int { days.map(\.pomodoros).reduce(0, +) }
    package var activitiesDone: Int { days.map(\.activitiesDone).reduce(0, +) }

    package var interruptions: Interruption.Counts {
        hours.reduce(into: Interruption.Counts()) {
            $0.internal = $0.internal + $1.internal
            $0.external = $0.external + $1.external
        }
    }
}
