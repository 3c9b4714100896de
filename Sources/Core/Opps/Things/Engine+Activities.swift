import Bus
import Pomodoro
import Text

/// An activity's deadline, repeat, note and list are those of a thing to do with the same name. So the thing alerts, is
/// briefed and syncs as any other, and all that is needed here is to keep the two in step.
extension Engine {
    /// The thing to do that goes with an activity, if it has one.
    package func thing(of activity: Activity) -> Tracker? { index(ofThingOf: activity).map { trackers[$0] } }

    /// Carries out a command, and does to each activity's thing what has been done to the activity. If either is refused,
    /// nothing is changed.
    mutating func carryOutWithThings(_ command: PomodoroCommand, at now: Instant) throws {
        let linked = pomodoroState.lists.all.filter { $0.opp != nil }
        guard !linked.isEmpty || command.rule != nil else { return try keepRecords(of: command, at: now) }
        var changed = self
        try changed.keepRecords(of: command, at: now)
        for activity in linked { try changed.passOn(changeFrom: activity, by: command, at: now) }
        if let (name, rule) = command.rule {
            try changed.give(rule, to: changed.pomodoroState.lists.activity(named: name), at: now)
        }
        self = changed
    }

    /// Does to each activity what has been done to its thing.
    mutating func followThings(at now: Instant) {
        let linked = pomodoroState.lists.all.filter { $0.opp != nil }
        guard !linked.isEmpty else { return }
        let things = Dictionary(trackers.map { ($0.key, $0) }) { first, _ in first }
        let openKeys = Set(pomodoroState.lists.open.compactMap(\.opp))
        for activity in linked {
            guard let thing = things[activity.opp ?? ""] else { continue }
            if activity.doneAt == nil {
                follow(thing, with: activity, at: now)
            } else if !openKeys.contains(thing.key), thing.opp.goal?.isTask == true, !thing.isFinished,
                pomodoroState.lists.openActivity(named: activity.name) == nil
            {
                try? keepRecords(of: .move(name: activity.name, to: nil, position: nil), at: now)
            }
        }
        awaitPlannedDay()
    }

    private mutating func follow(_ thing: Tracker, with activity: Activity, at now: Instant) {
        let lastDone = thing.state.progress.lastDone
        let earlier = activity.doneBefore ?? Instant(seconds: 0)
        let isDone = thing.isFinished || lastDone.map { $0 > earlier } == true
        world.pomodoroState.lists.update(activity.id) { $0.project = thing.opp.options.list }
        if isDone {
            try? keepRecords(of: .finish(name: activity.name), at: now)
            addNextRound(of: activity, at: now)
        } else if lastDone != activity.doneBefore {
            // The Done that began this round has been taken back, so it is due again.
            world.pomodoroState.lists.update(activity.id) {
                $0.doneBefore = lastDone
                $0.plannedDay = nil
                $0.list = .todo
            }
        } else if thing.opp.name != activity.name {
            try? keepRecords(of: .edit(name: activity.name, newName: thing.opp.name, estimate: nil), at: now)
        }
    }

    private mutating func passOn(changeFrom old: Activity, by command: PomodoroCommand, at now: Instant) throws {
        let new = pomodoroState.lists.activity(id: old.id)
        guard new != old, let index = index(ofThingOf: old) else { return }
        let thing = trackers[index]
        guard let new else {
            if case .remove = command, old.doneAt == nil { try perform(.edit(.remove(name: thing.opp.name)), at: now) }
            return
        }
        // Where both of two merged activities had a thing, that of the first goes on by itself.
        guard new.opp == old.opp else { return }
        switch (old.doneAt == nil, new.doneAt == nil) {
        case (true, true) where new.name != thing.opp.name:
            try perform(.edit(.change(name: thing.opp.name, rule: nil, newName: new.name)), at: now)
        case (true, false) where !thing.isFinished:
            if old.plannedDay != nil, old.doneBefore.map(today) == today(at: now) {
                throw PomodoroRefusal.activityDone.fault(old.name)
            }
            try apply(.done(on: nil), to: index, at: now)
            addNextRound(of: new, at: now)
        case (false, true) where thing.isFinished:
            try apply(.undo, to: index, at: now)
        default:
            break
        }
    }

    /// An open thing that already has the activity's name is taken for its own.
    private mutating func give(_ rule: String, to activity: Activity, at now: Instant) throws {
        guard activity.doneAt == nil else { throw PomodoroRefusal.activityDone.fault(activity.name) }
        let own =
            thing(of: activity)
            ?? trackers.first { $0.opp.name == activity.name && $0.opp.goal != nil && !$0.isFinished }
        var thing: Tracker?
        if rule.trimmed.isEmpty {
            if let own { try perform(.edit(.remove(name: own.opp.name)), at: now) }
        } else {
            var opp = try Opp(name: activity.name, rule: rule, places: places)
            if opp.goal == nil { opp.options.goal = .task(by: nil) }
            let edit = own.map { Command.Edit.change(name: $0.opp.name, rule: opp.rule, newName: opp.name) }
            try perform(.edit(edit ?? .add(name: opp.name, rule: opp.rule)), at: now)
            thing = try trackers[index(ofOpp: opp.name)]
        }
        world.pomodoroState.lists.update(activity.id) {
            $0.opp = thing?.key
            $0.project = thing?.opp.options.list
            $0.doneBefore = thing?.state.progress.lastDone
        }
    }

    /// It waits in the inventory until the day on which its thing is next to be done.
    private mutating func addNextRound(of activity: Activity, at now: Instant) {
        guard let index = index(ofThingOf: activity), !trackers[index].isFinished,
            let done = trackers[index].state.progress.lastDone
        else { return }
        let zone = world.zone
        let tomorrow = zone.start(of: today(at: done).advanced(by: 1))
        // A round that was not waiting for a later day was today's, so that day's is still to be done.
        if activity.plannedDay == nil, let ahead = trackers[index].state.turn.doneAhead, ahead.from >= tomorrow {
            trackers[index].state.turn.doneAhead = nil
            trackers[index].shareAnswer(at: now)
        }
        let thing = trackers[index]
        let opening = max(thing.opensAt(after: now, in: world) ?? tomorrow, thing.state.turn.doneAhead?.to ?? tomorrow)
        let start = thing.opp.goal == .repeatingTask ? max(opening, tomorrow) : opening
        guard let next = thing.opp.firstChance(from: start, in: world) else { return }
        world.pomodoroState.lists.addRound(after: activity, doneAt: done, on: zone.day(of: next.from))
    }

    private func index(ofThingOf activity: Activity) -> Int? {
        activity.opp.flatMap { key in trackers.firstIndex { $0.key == key } }
    }
}

extension PomodoroCommand {
    /// The rule that it gives an activity, with the name that the activity then has.
    fileprivate var rule: (name: String, rule: String)? {
        switch self {
        case .add(let name, _, _, let rule?): (name, rule)
        case .edit(let name, let newName, _, let rule?): (newName ?? name, rule)
        default: nil
        }
    }
}
