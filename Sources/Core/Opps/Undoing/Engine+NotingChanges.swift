import Bus
import Pomodoro
import Text

/// All that a command can change and an undo can bring back.
struct ChangeBase {
    let trackers: [Tracker]
    let setAside: [SetAsideOpp]
    let places: Places
    let activities: [Activity]
    let pomodoroState: PomodoroState
    let stays: Stays
    let effectCount: Int

    init(_ engine: Engine) {
        trackers = engine.trackers
        setAside = engine.setAside
        places = engine.places
        activities = engine.pomodoroState.lists.all
        pomodoroState = engine.pomodoroState
        stays = engine.world.stays
        effectCount = engine.effects.count
    }

    fileprivate var entries: [(key: String, value: Snapshot.Entry)] {
        trackers.indices.map { (trackers[$0].key, trackers[$0].entry) }
            + setAside.map { ($0.key, $0.entry) }
    }
}

/// What differs between two lists of things that have keys.
private struct Difference<Value: Equatable> {
    private(set) var changed: [(key: String, before: Value?, after: Value?)] = []
    /// The keys as they were, unless the new list only has more at its end.
    private(set) var order: [String]?

    init(from old: [(key: String, value: Value)], to new: [(key: String, value: Value)]) {
        let before = Dictionary(old) { first, _ in first }
        let after = Dictionary(new) { first, _ in first }
        for (key, value) in new where before[key] != value { changed.append((key, before[key], value)) }
        for (key, value) in old where after[key] == nil { changed.append((key, value, nil)) }
        if !new.map(\.key).starts(with: old.map(\.key)) { order = old.map(\.key) }
    }
}

extension Engine {
    private static let mostNamed = 3

    /// Adds the effect that says how a command can be taken back, if it changed anything.
    mutating func noteChange(by command: Command, from old: ChangeBase, at now: Instant) {
        guard let verb = command.verb else { return }
        let new = ChangeBase(self)
        if case .pomodoroState = command, verb == .added, new.activities.count == old.activities.count { return }
        let opps = Difference(from: old.entries, to: new.entries)
        let places = Difference(
            from: old.places.map { ($0.name.folded, $0) }, to: new.places.map { ($0.name.folded, $0) })
        let activities = Difference(from: old.activities.map { ($0.id, $0) }, to: new.activities.map { ($0.id, $0) })
        let isNewPlace = verb == .changed && places.changed.contains { $0.before == nil }
        var change = Change(id: "\(now.seconds)-\(origin.fingerprint)", at: now, verb: isNewPlace ? .added : verb)
        change.opps = opps.changed.map { key, before, after in
            Change.Former(
                key: key, before: before?.data, isRedefined: before?.name != after?.name || before?.rule != after?.rule)
        }
        change.places = places.changed.map { Change.Former(key: $0.key, before: $0.before?.data) }
        change.activities = activities.changed.map { Change.Former(key: $0.key, before: $0.before?.item) }
        change.orders = JSONObject(["opp": opps.order, "place": places.order, "activity": activities.order])
        noteCompletions(in: &change, since: old)
        // Finished tasks that only made room are brought back with the rest, but the user did not name them.
        var names =
            opps.changed.filter { $0.after != nil || verb == .removed || verb == .imported }.compactMap {
                ($0.after ?? $0.before)?.name
            }
            + places.changed.compactMap { ($0.after ?? $0.before)?.name }
            + activities.changed.compactMap { ($0.after ?? $0.before)?.name }
        if let (inverse, subject) = inverse(of: command, since: old) {
            change.inverse = JSONObject(["topic": inverse.line.topic, "data": inverse.line.data])
            if names.isEmpty || verb != .changed { names = [subject] }
        }
        if case .pomodoroState(.interrupt) = command {
            names = activities.changed.filter { $0.before == nil }.compactMap(\.after?.name)
        }
        var named: Set<String> = []
        if !activities.changed.isEmpty { names = names.filter { named.insert($0).inserted } }
        let moved = names.isEmpty ? movedActivities(from: old, to: new) : []
        change.names = Array((names + moved).prefix(Self.mostNamed))
        change.count = names.count + moved.count
        change.stays = old.stays == new.stays ? nil : old.stays
        if change.count > 0 || change.stays != nil { effects.append(.changed(change)) }
    }

    /// What takes back a command's change to the Pomodoro's record, and what that change was about.
    private func inverse(of command: Command, since old: ChangeBase) -> (PomodoroCommand, subject: String)? {
        guard case .pomodoroState(let given) = command else { return nil }
        for case .record(let record) in effects[old.effectCount...] {
            if case .correct(let correction) = given, case .pomodoro(let after) = record {
                let name = pomodoroState.lists.activity(id: after.activityID)?.name ?? after.activity
                return (.correct(Correction(before: correction.before, after: after).inverse), name ?? "")
            }
            if case .plan(let day, let count) = record, case let former = old.pomodoroState.planned(on: day) ?? 0,
                former != count
            {
                return (.plan(pomodoros: former, activities: [], only: false, day: day), day.description)
            }
        }
        return nil
    }

    private func movedActivities(from old: ChangeBase, to new: ChangeBase) -> [String] {
        zip(old.activities, new.activities).filter { $0.id != $1.id }.prefix(1).map(\.1.name)
    }

    private func noteCompletions(in change: inout Change, since old: ChangeBase) {
        for effect in effects[old.effectCount...] {
            if case .completed(let record) = effect { change.addedCompletions.append(record.completion.id) }
            guard case .completionTakenBack(let id) = effect else { continue }
            for tracker in old.trackers {
                change.removedCompletions += tracker.state.progress.completions.filter { $0.id == id }.map {
                    CompletionRecord($0, of: tracker)
                }
            }
        }
    }
}
