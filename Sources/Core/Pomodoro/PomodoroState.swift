import Bus
import Text

/// The timer, the activities and the day's plan, kept in step.
package struct PomodoroState: Sendable, Equatable, Codable {
    /// What the statistics are made from. A later one with the same id replaces the earlier.
    package enum Record: Sendable, Equatable {
        case pomodoro(Pomodoro)
        /// An activity that is done, or was and is open again.
        case activity(Activity)
    }

    package struct FocusedOpp: Sendable, Equatable, Codable {
        package let key: String
        package let name: String
    }

    private struct Target: Sendable, Equatable, Codable {
        let day: Int
        let pomodoros: Int
    }

    package private(set) var timer = PomodoroTimer()
    package private(set) var lists = ActivityLists()
    /// The latest Pomodoro that the machine slept through, until it is counted or another one starts.
    package private(set) var slept: Pomodoro?
    /// The ids of the timer's alerts that can still be answered.
    package var openAlarms: [String] = []
    private var currentID: String?
    /// The Opp of the running Pomodoro, or of the last one, if that was spent on an Opp.
    package private(set) var currentOpp: FocusedOpp?
    private var target: Target?
    private var startedCount = 0

    package init() {}

    /// The activity of the running Pomodoro, or of the last one.
    package var current: Activity? { lists.activity(id: currentID) }

    /// What "the next" Pomodoro is for: the same activity until it is done, and then the top of To Do.
    package var next: Activity? { current.flatMap { $0.doneAt == nil ? $0 : nil } ?? lists[.todo].first }

    package func planned(on day: Day) -> Int? { target.flatMap { $0.day == day.number ? $0.pomodoros : nil } }

    /// A command that throws has changed nothing. `origin` keeps a new Pomodoro's id apart from another device's.
    package mutating func perform(
        _ command: PomodoroCommand, at now: Instant, today: Day, rhythm: Rhythm, origin: String = ""
    ) throws
        -> [Record]
    {
        var changed = self
        let records = try changed.apply(command, at: now, today: today, rhythm: rhythm, origin: origin)
        self = changed
        return records
    }

    package mutating func ring(at now: Instant, rhythm: Rhythm) -> (
        alarm: PomodoroTimer.Alarm, due: Instant, records: [Record]
    )? {
        guard let (alarm, due) = timer.ring(at: now, rhythm: rhythm) else { return nil }
        switch alarm {
        case .done(let pomodoro, _, _): return (alarm, due, credit(pomodoro))
        case .slept(let pomodoro):
            slept = pomodoro
            return (alarm, due, [record(pomodoro)])
        case .breakOver: return (alarm, due, [])
        }
    }

    package mutating func replaceActivities(with all: [Activity]) { lists.replace(with: all) }

    package mutating func sleep(through gap: Gap) { timer.sleep(through: gap) }

    package mutating func rewind(by jump: Span) { timer.rewind(by: jump) }

    private mutating func apply(_ command: PomodoroCommand, at now: Instant, today: Day, rhythm: Rhythm, origin: String)
        throws
        -> [Record]
    {
        switch command {
        case .start(let name):
            try start(name, at: now, length: rhythm.work, origin: origin)
        case .startOnOpp(let name, let key):
            try start(on: nil, named: name, opp: key, at: now, length: rhythm.work, origin: origin)
        case .interrupt(let kind, let name, let list):
            try timer.interrupt(Interruption(kind: kind, at: now))
            lists.update(currentID) { $0.interruptions.add(kind) }
            guard let name, lists.openActivity(named: name) == nil else { break }
            guard list != .todo else {
                throw PomodoroRefusal.interruptionToDo.fault()
            }
            try lists.add(name, to: list, estimate: nil, at: now)
        case .abort:
            return try timer.abort(at: now).map { [record($0)] } ?? []
        case .count:
            guard var pomodoro = slept else { throw PomodoroRefusal.nothingToCount.fault() }
            pomodoro.outcome = .finished
            slept = nil
            return credit(pomodoro)
        case .add(let name, let list, let estimate):
            try lists.add(name, to: list, estimate: estimate, at: now)
        case .edit(let name, let newName, let estimate):
            let activity = try lists.edit(name, newName: newName, estimate: estimate)
            return activity.doneAt == nil ? [] : [.activity(activity)]
        case .move(let name, let list, let position):
            return try move(name, to: list, position: position)
        case .finish(let name):
            return try [.activity(lists.finish(lists.activity(named: name), at: now))]
        case .remove(let name):
            try lists.remove(id: lists.activity(named: name).id)
        case .clearArchive:
            lists.clearArchive()
        case .plan(let count, let names, let only):
            if let count { target = count == 0 ? nil : Target(day: today.number, pomodoros: count) }
            for other in lists[.todo] where only { _ = try move(other.name, to: .inventory, position: nil) }
            return try names.reversed().flatMap { try move($0, to: .todo, position: 1) }
        }
        return []
    }

    private mutating func start(_ name: String?, at now: Instant, length: Span, origin: String) throws {
        // A start never fails for its name: a log from elsewhere may have any text there.
        let name = name.map { $0.printable.trimmed.shortened(to: String.maximumNameLength) }.flatMap {
            $0.isEmpty ? nil : $0
        }
        let activity =
            name.map { lists.openActivity(named: $0) ?? (try? lists.add($0, to: .todo, estimate: nil, at: now)) }
            ?? lists[.todo].first
        try start(on: activity, named: name, opp: nil, at: now, length: length, origin: origin)
    }

    /// The Opp that the last Pomodoro was spent on is done, so the next one is for the top of To Do.
    package mutating func leaveOpp() { currentOpp = nil }

    private mutating func start(
        on activity: Activity?, named name: String?, opp: String?, at now: Instant, length: Span, origin: String
    ) throws {
        startedCount &+= 1
        try timer.start(
            Pomodoro(
                id: "\(now.seconds)-\(startedCount)-\("\(origin) \(activity?.id ?? "")".fingerprint)",
                activityID: activity?.id, activity: activity?.name ?? name, opp: opp,
                start: now,
                end: now + length))
        currentID = activity?.id
        currentOpp = opp.map { FocusedOpp(key: $0, name: name ?? "") }
        slept = nil
    }

    private mutating func move(_ name: String, to list: Activity.List?, position: Int?) throws -> [Record] {
        let wasDone = lists.openActivity(named: name) == nil
        let activity = try lists.move(name, to: list, position: position)
        return wasDone ? [.activity(activity)] : []
    }

    private func record(_ pomodoro: Pomodoro) -> Record {
        var pomodoro = pomodoro
        pomodoro.activity = lists.activity(id: pomodoro.activityID)?.name ?? pomodoro.activity
        return .pomodoro(pomodoro)
    }

    /// An activity that was marked done during its last Pomodoro gets that one too.
    private mutating func credit(_ pomodoro: Pomodoro) -> [Record] {
        lists.update(pomodoro.activityID) { $0.executed &+= 1 }
        let done = lists.archive.filter { $0.id == pomodoro.activityID }
        return [record(pomodoro)] + done.map(Record.activity)
    }
}
