import Bus
import Text
import Zones

/// The figures of some days' work. Only finished Pomodoros are counted, but every interruption is. A Pomodoro belongs to the
/// day on which it started.
package struct Statistics: Sendable {
    /// What falls on one day, hour or weekday.
    package struct Figures: Sendable, Equatable {
        package var pomodoros = 0
        package var time = Span.zero
        package var interruptions = Interruption.Counts()

        fileprivate mutating func count(_ pomodoro: Pomodoro) {
            pomodoros += 1
            time = time + pomodoro.length
        }
    }

    package struct DayFigures: Sendable, Equatable {
        package let day: Day
        package let planned: Int?
        package var figures = Figures()
        package var activitiesDone = 0
    }

    /// The time that went to one activity, or to one list of them.
    package struct Share: Sendable {
        package let id: String?
        package let name: String?
        package let project: String?
        package var figures = Figures()
    }

    /// How many Pomodoros have been finished, in the period or outside it.
    package let total: Int
    /// The Pomodoros that started in the period, however they ended, oldest first.
    private var rows: [Pomodoro] = []
    package private(set) var days: [DayFigures]
    /// By the hour of the local clock.
    package private(set) var hours = Array(repeating: Figures(), count: 24)
    /// From Monday.
    package private(set) var weekdays = Array(repeating: Figures(), count: 7)
    private var done: [ActivityFacts] = []
    private let finishedCounts: [String: Int]
    private let ownCounts: [String: Int]
    private let owners: Owners

    /// `present` are the activities and the Opps that there are now.
    package init(
        _ record: PomodoroRecord, present: [ActivityFacts], days period: ClosedRange<Day>, rhythm: Rhythm, zone: Zone
    ) {
        owners = Owners(present: present, past: record.removedActivities + record.doneActivities)
        finishedCounts = record.finishedCounts
        ownCounts = record.ownCounts
        total = finishedCounts.values.reduce(0, +)
        days = period.map { DayFigures(day: $0, planned: record.plans[$0] == 0 ? nil : record.plans[$0]) }
        /// Nil outside the period.
        func place(of time: Instant) -> (day: Int, weekday: Int, hour: Int)? {
            let clock = zone.clock(at: time)
            let day = Day(containing: clock - rhythm.dayEnd.seconds)
            guard period.lowerBound.number <= day.number, day.number <= period.upperBound.number else { return nil }
            return (
                period.lowerBound.distance(to: day), day.weekday, (clock - Day(containing: clock).startSeconds) / 3600
            )
        }
        for pomodoro in record.pomodoros where pomodoro.outcome != .erased {
            let start = place(of: pomodoro.start)
            if start != nil { rows.append(pomodoro) }
            if let start, pomodoro.outcome == .finished {
                days[start.day].figures.count(pomodoro)
                weekdays[start.weekday].count(pomodoro)
                hours[start.hour].count(pomodoro)
            }
            for interruption in pomodoro.interruptions {
                guard let place = place(of: interruption.at) else { continue }
                days[place.day].figures.interruptions.add(interruption.kind)
                weekdays[place.weekday].interruptions.add(interruption.kind)
                hours[place.hour].interruptions.add(interruption.kind)
            }
        }
        for activity in record.doneActivities {
            guard let day = activity.doneAt.flatMap(place)?.day else { continue }
            days[day].activitiesDone += 1
            done.append(activity)
        }
    }

    /// Each has the id and the name that its activity has now.
    package var pomodoros: [Pomodoro] { rows.map(owners.resolved) }

    package var estimates: Estimates {
        var executed: [String: Int] = [:]
        for (id, count) in finishedCounts { executed[owners[id]?.id ?? id, default: 0] += count }
        let inOrder = done.sorted { ($0.doneAt ?? .never, $0.id) < ($1.doneAt ?? .never, $1.id) }
        return Estimates(of: inOrder, executed: executed.merging(ownCounts) { $1 })
    }

    /// The one that took the most time comes first.
    package var activities: [Share] {
        var shares: [String: Share] = [:]
        // Of an activity that is known only from its rows, the latest has the last name.
        for pomodoro in rows.reversed() where pomodoro.outcome == .finished {
            let owner = owners[pomodoro.activityID ?? pomodoro.opp]
            let id = owner?.id ?? pomodoro.activityID ?? pomodoro.opp
            let name = owner?.name ?? pomodoro.activity
            shares[owner?.opp ?? id ?? name ?? "", default: Share(id: id, name: name, project: owner?.project)].figures
                .count(
                    pomodoro)
        }
        return Self.sorted(shares.values)
    }

    /// Those that are in no list have one share together.
    package var projects: [Share] {
        var shares: [String?: Share] = [:]
        for activity in activities {
            var share = shares[activity.project] ?? Share(id: nil, name: activity.project, project: activity.project)
            share.figures.pomodoros += activity.figures.pomodoros
            share.figures.time = share.figures.time + activity.figures.time
            shares[activity.project] = share
        }
        return Self.sorted(shares.values)
    }

    private static func sorted(_ shares: some Sequence<Share>) -> [Share] {
        shares.sorted { left, right in
            guard left.figures.time == right.figures.time else { return left.figures.time > right.figures.time }
            return (left.name ?? "", left.id ?? "") < (right.name ?? "", right.id ?? "")
        }
    }

    package var isEmpty: Bool { total == 0 && rows.isEmpty }
    package var executed: Int { days.map(\.figures.pomodoros).reduce(0, +) }
    package var activitiesDone: Int { done.count }
    package var interruptions: Interruption.Counts { hours.reduce(into: .init()) { $0.add($1.interruptions) } }
}

extension Statistics {
    /// The days that a user has asked for, if they are in order and at most `most`.
    package static func days(from first: Day, to last: Day, most: Int) throws -> ClosedRange<Day> {
        guard first <= last else { throw Fault(tr("the first day, \(first), is after the last, \(last)")) }
        guard first.distance(to: last) < most else { throw Fault(tr("that is more than \(most) days")) }
        return first...last
    }
}
