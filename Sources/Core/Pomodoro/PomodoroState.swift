import Bus
import Text
import Zones

/// The timer, the activities and the day's plan, kept in step.
package struct PomodoroState: Sendable, Equatable, Codable {
    /// What the statistics are made from. A later one with the same id replaces the earlier.
    package enum Record: Sendable, Equatable {
        case pomodoro(Pomodoro)
        /// An activity that is done, or was and is open again.
        case activity(Activity)
        /// An activity as it was when it was removed.
        case removed(Activity)
        /// How many Pomodoros a day was to have. Zero is no number.
        case plan(Day, pomodoros: Int)
    }

    package struct FocusedOpp: Sendable, Equatable, Codable {
        package let key: String
        package let name: String
    }

    private struct Target: Sendable, Equatable, Codable {
        let day: Int
        let pomodoros: Int
    }

    package internal(set) var timer = PomodoroTimer()
    package var lists = ActivityLists()
    /// The latest Pomodoro that the machine slept through, until it is counted or another one starts.
    package internal(set) var slept: Pomodoro?
    /// The ids of the timer's alerts that can still be answered.
    package var openAlarms: [String] = []
    private(set) var currentID: String?
    /// The Opp of the running Pomodoro, or of the last one, if that was spent on an Opp.
    package private(set) var currentOpp: FocusedOpp?
    /// The name of what is in hand, unless that is finished. The alarm asks about it.
    package var unfinishedName: String? { currentOpp?.name ?? current.flatMap { $0.doneAt == nil ? $0.name : nil } }
    /// Whether a plan has since taken the activity of the last Pomodoro out of the user's hand.
    private var isPutDown: Bool?
    /// The one day's number that the first release kept.
    private var target: Target?
    /// The number of Pomodoros for yesterday and each later day that has one, by the day's number.
    private var targets: [Int: Int]?
    /// When each of the last two days' finished Pomodoros started, by its id. Nil until it has been read from the record.
    package private(set) var recent: [String: Instant]?
    /// The ids of activities that were merged into others while a Pomodoro on them was under way, once it has counted.
    private var countedAfterMerge: [String]?
    private var startedCount = 0

    package init() {}

    /// The activity of the running Pomodoro, or of the last one.
    package var current: Activity? { lists.activity(id: currentID) }

    /// The activity of the last Pomodoro, until it is done or a plan says otherwise.
    package var inHand: Activity? { current.flatMap { $0.doneAt == nil && isPutDown != true ? $0 : nil } }

    /// The same for a Pomodoro that was spent on an Opp.
    package var oppInHand: FocusedOpp? { isPutDown == true ? nil : currentOpp }

    /// What "the next" Pomodoro is for: what is in hand, or else the top of To Do.
    package var nextName: String? { oppInHand?.name ?? (inHand ?? lists[.todo].first)?.name }

    /// To Do in the order in which it will be worked on.
    package var queue: [Activity] {
        let first = timer.running == nil ? inHand : current.flatMap { $0.doneAt == nil ? $0 : nil }
        return [first].compactMap(\.self) + lists[.todo].filter { $0.id != first?.id }
    }

    package func finishedCount(on day: Day, rhythm: Rhythm, zone: Zone) -> Int {
        recent?.values.count { rhythm.day(of: $0, in: zone) == day } ?? 0
    }

    /// Keeps up what the state itself must know of the record.
    package mutating func note(_ records: [Record], at now: Instant) {
        let oldest = now - .days(2)
        var starts = (recent ?? [:]).filter { $0.value > oldest }
        for case .pomodoro(let pomodoro) in records where pomodoro.start > oldest {
            starts[pomodoro.id] = pomodoro.outcome == .finished ? pomodoro.start : nil
        }
        recent = starts
        for case .plan(let day, let count) in records {
            let others = (targets ?? [:]).merging([day.number: count]) { $1 }
            targets = others.filter { $0.key >= Day(containing: oldest.seconds).number }
        }
    }

    package func planned(on day: Day) -> Int? {
        let count = targets?[day.number] ?? (target?.day == day.number ? target?.pomodoros : nil)
        return count == 0 ? nil : count
    }

    /// A command that throws has changed nothing. `origin` keeps a new Pomodoro's id apart from another device's.
    package mutating func perform(
        _ command: PomodoroCommand, at now: Instant, today: Day, rhythm: Rhythm, origin: String = ""
    ) throws
        -> [Record]
    {
        var changed = self
        let records = try changed.apply(command, at: now, today: today, rhythm: rhythm, origin: origin)
        self = changed
        note(records, at: now)
        return records
    }

    package mutating func ring(at now: Instant, rhythm: Rhythm) -> (
        alarm: PomodoroTimer.Alarm, due: Instant, records: [Record]
    )? {
        guard let (alarm, due) = timer.ring(at: now, rhythm: rhythm) else { return nil }
        switch alarm {
        case .done(let pomodoro, _, _):
            let records = credit(pomodoro)
            note(records, at: now)
            return (alarm, due, records)
        case .slept(let pomodoro):
            slept = pomodoro
            return (alarm, due, [record(pomodoro)])
        case .breakOver: return (alarm, due, [])
        }
    }

    package mutating func replaceActivities(with all: [Activity]) { lists.replace(with: all) }

    /// For an activity whose merge is undone: how many of its Pomodoros have counted for the other since the merge.
    package mutating func reclaimPomodoros(of id: String) -> Int {
        defer { countedAfterMerge?.removeAll { $0 == id } }
        return countedAfterMerge?.count { $0 == id } ?? 0
    }

    /// Where the last Pomodoro has been refiled, the next one is for what it is now on.
    mutating func takeInHand(from pomodoro: Pomodoro) {
        guard timer.running == nil, pomodoro.end == timer.lastFinish else { return }
        currentID = pomodoro.activityID
        currentOpp = pomodoro.opp.map { FocusedOpp(key: $0, name: pomodoro.activity ?? "") }
    }

    package mutating func sleep(through gap: Gap) { timer.sleep(through: gap) }

    package mutating func rewind(by jump: Span) { timer.rewind(by: jump) }

    private mutating func apply(_ command: PomodoroCommand, at now: Instant, today: Day, rhythm: Rhythm, origin: String)
        throws
        -> [Record]
    {
        switch command {
        case .start(let name, let length):
            try start(
                name, over: Interval(from: now, to: now + (length ?? rhythm.work)), rhythm: rhythm, origin: origin)
        case .startOnOpp(let name, let key, let length):
            let span = Interval(from: now, to: now + (length ?? rhythm.work))
            try start(on: nil, named: name, opp: key, over: span, rhythm: rhythm, origin: origin)
        case .pause:
            guard rhythm.allowsPause else { throw PomodoroRefusal.noPause.fault() }
            try timer.pause(at: now)
        case .resume:
            try timer.resume(at: now)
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
        case .count(let counts):
            guard var pomodoro = slept else { throw PomodoroRefusal.nothingToCount.fault() }
            slept = nil
            guard counts else { break }
            pomodoro.outcome = .finished
            if !rhythm.isFromFirstRelease, let earned = timer.addLateToSet(pomodoro, at: now, rhythm: rhythm) {
                timer.rest(earned, from: now, rhythm: rhythm)
            }
            return credit(pomodoro)
        case .add(let name, let list, let estimate, _):
            try lists.add(name, to: list, estimate: estimate, at: now)
        case .edit(let name, let newName, let estimate, _):
            let activity = try lists.edit(name, newName: newName, estimate: estimate)
            return activity.doneAt == nil ? [] : [.activity(activity)]
        case .move(let name, let list, let position):
            let records = try move(name, to: list, position: position)
            let moved = try lists.activity(named: name)
            let isTop = moved.id == lists[.todo].first?.id
            if moved.id == currentID ? !isTop : isTop && position != nil { putDown(rhythm) }
            return records
        case .finish(let name):
            return try [.activity(lists.finish(lists.activity(named: name), at: now))]
        case .remove(let name):
            return try remove(name)
        case .merge(let name, let other):
            return try merge(name, into: other)
        case .correct(let correction):
            return try apply(correction, at: now, rhythm: rhythm)
        case .clearArchive:
            lists.clearArchive()
        case .plan(let count, let names, let only, let day):
            let number = count.map { [Record.plan(day ?? today, pomodoros: $0)] } ?? []
            return try number + plan(names, only: only, for: day ?? today, today: today, rhythm: rhythm)
        }
        return []
    }

    mutating func putDown(_ rhythm: Rhythm) {
        if !rhythm.isFromFirstRelease { isPutDown = true }
    }

    private mutating func start(_ name: String?, over span: Interval, rhythm: Rhythm, origin: String) throws {
        let now = span.from
        // A start never fails for its name: a log from elsewhere may have any text there.
        let name = name.map { $0.printable.trimmed.shortened(to: String.maximumNameLength) }.flatMap {
            $0.isEmpty ? nil : $0
        }
        let activity =
            name.map { lists.openActivity(named: $0) ?? (try? lists.add($0, to: .todo, estimate: nil, at: now)) }
            ?? lists[.todo].first
        try start(on: activity, named: name, opp: nil, over: span, rhythm: rhythm, origin: origin)
    }

    /// The Opp that the last Pomodoro was spent on is done, so the next one is for the top of To Do.
    package mutating func leaveOpp() { currentOpp = nil }

    private mutating func start(
        on activity: Activity?, named name: String?, opp: String?, over span: Interval, rhythm: Rhythm, origin: String
    ) throws {
        startedCount &+= 1
        try timer.start(
            Pomodoro(
                id: "\(span.from.seconds)-\(startedCount)-\("\(origin) \(activity?.id ?? "")".fingerprint)",
                activityID: activity?.id, activity: activity?.name ?? name, opp: opp,
                start: span.from, end: span.to), rhythm: rhythm)
        lists.update(activity?.id) { $0.begin() }
        isPutDown = nil
        currentID = activity?.id
        currentOpp = opp.map { FocusedOpp(key: $0, name: name ?? "") }
        slept = nil
    }

    mutating func move(_ name: String, to list: Activity.List?, position: Int?) throws -> [Record] {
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
        lists.update(pomodoro.activityID) {
            $0.executed &+= 1
            $0.begin()
        }
        if let id = pomodoro.activityID, let owner = lists.activity(id: id), owner.id != id {
            countedAfterMerge = (countedAfterMerge ?? []).suffix(99) + [id]
        }
        let done = lists.archive.filter { $0.owns(pomodoro.activityID) }
        return [record(pomodoro)] + done.map(Record.activity)
    }
}
