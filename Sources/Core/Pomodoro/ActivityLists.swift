import Bus
import Text

/// The three lists, and the archive of what is done. Open activities are known by their names, in any case.
package struct ActivityLists: Sendable, Equatable, Codable {
    static let openLimit = 2000
    /// Older ones leave the archive by themselves. The statistics keep them.
    static let archiveLimit = 500

    /// The order within a list is its priority.
    package private(set) var open: [Activity] = []
    /// Oldest first.
    package private(set) var archive: [Activity] = []
    private var addedCount = 0

    package subscript(list: Activity.List) -> [Activity] { open.filter { $0.list == list } }

    package var all: [Activity] { open + archive }

    /// The one with that id, or else the one that it has been merged into.
    package func activity(id: String?) -> Activity? {
        guard id != nil else { return nil }
        return open.first { $0.id == id } ?? archive.first { $0.id == id } ?? all.first { $0.owns(id) }
    }

    /// From 1, within its list. Nil in the archive.
    package func position(of activity: Activity) -> Int? {
        self.activity(id: activity.id).flatMap { self[$0.list].firstIndex(of: $0) }.map { $0 + 1 }
    }

    package func openActivity(named name: String) -> Activity? { Self.index(of: name, in: open).map { open[$0] } }

    /// The one with that number in To Do, as the lists show it.
    package func activity(numbered text: String) -> Activity? {
        Int(text.trimmed).flatMap { $0 > 0 ? self[.todo].dropFirst($0 - 1).first : nil }
    }

    /// An open one, or else the latest in the archive.
    package func activity(named name: String) throws -> Activity {
        guard let found = openActivity(named: name) ?? Self.index(of: name, in: archive).map({ archive[$0] }) else {
            throw PomodoroRefusal.noActivity.fault(name, name.closest(among: open.map(\.name)))
        }
        return found
    }

    @discardableResult
    mutating func add(_ name: String, to list: Activity.List, estimate: Int?, at now: Instant) throws -> Activity {
        let name = try unused(name)
        guard open.count < Self.openLimit else { throw PomodoroRefusal.tooManyActivities.fault("\(Self.openLimit)") }
        addedCount &+= 1
        let id = "\(now.seconds)-\("\(addedCount) \(name)".fingerprint)"
        open.append(Activity(id: id, name: name, list: list, estimate: estimate == 0 ? nil : estimate, addedAt: now))
        return open[open.count - 1]
    }

    /// Adds the next round of an activity that repeats. Every device gives it the same id.
    package mutating func addRound(after last: Activity, doneAt time: Instant, on day: Day) {
        let id = "\(time.seconds)-\("\(last.opp ?? "") \(day)".fingerprint)"
        guard openActivity(named: last.name) == nil, activity(id: id) == nil else { return }
        var round = Activity(id: id, name: last.name, list: .inventory, estimate: last.estimate, addedAt: time)
        round.opp = last.opp
        round.project = last.project
        round.doneBefore = time
        round.plannedDay = day.number
        open.append(round)
    }

    /// Those that go to To Do on that day or before it, in their order there.
    package func planned(through day: Day) -> [Activity] {
        open.filter { ($0.plannedDay ?? .max) <= day.number }.sorted {
            ($0.plannedPlace ?? .max) < ($1.plannedPlace ?? .max)
        }
    }

    /// An estimate of zero removes it.
    mutating func edit(_ name: String, newName: String?, estimate: Int?) throws -> Activity {
        var activity = try activity(named: name)
        if let newName { activity.name = try unused(newName, by: activity.id) }
        if let estimate {
            let new = estimate == 0 ? nil : estimate
            if activity.executed > 0 { activity.firstEstimate = activity.firstEstimate ?? activity.estimate ?? new }
            activity.estimate = new
        }
        update(activity.id) { $0 = activity }
        return activity
    }

    /// `position` counts from 1 within the list; without one it goes last. One from the archive is open again.
    mutating func move(_ name: String, to list: Activity.List?, position: Int?) throws -> Activity {
        var activity = try activity(named: name)
        remove(id: activity.id)
        activity.list = list ?? activity.list
        activity.doneAt = nil
        let others = open.indices.filter { open[$0].list == activity.list }
        open.insert(activity, at: position.flatMap { others.dropFirst(max(0, $0 - 1)).first } ?? open.endIndex)
        return activity
    }

    mutating func finish(_ activity: Activity, at now: Instant) throws -> Activity {
        guard activity.doneAt == nil else { throw PomodoroRefusal.activityDone.fault(activity.name) }
        var activity = activity
        activity.doneAt = now
        remove(id: activity.id)
        archive = archive.suffix(Self.archiveLimit - 1) + [activity]
        return activity
    }

    /// Returns the two as one.
    mutating func merge(_ source: Activity, into target: Activity) throws -> Activity {
        guard source.id != target.id else { throw PomodoroRefusal.sameActivity.fault(source.name) }
        var merged = target
        merged.addCounts(of: source)
        merged.estimate = target.estimate ?? source.estimate
        merged.firstEstimate = target.firstEstimate ?? target.estimate ?? source.firstEstimate
        if merged.executed == 0 { merged.firstEstimate = target.firstEstimate }
        merged.mergedIDs = ((target.mergedIDs ?? []) + (source.mergedIDs ?? []) + [source.id]).sorted()
        if target.opp == nil, target.doneAt == nil {
            merged.opp = source.opp
            merged.doneBefore = source.doneBefore
        }
        remove(id: source.id)
        update(target.id) { $0 = merged }
        return merged
    }

    mutating func remove(id: String) {
        open.removeAll { $0.id == id }
        archive.removeAll { $0.id == id }
    }

    /// They are in the order of their priority.
    mutating func replace(with all: [Activity]) {
        open = all.filter { $0.doneAt == nil }
        archive = all.filter { $0.doneAt != nil }.sorted { ($0.doneAt ?? .never, $0.id) < ($1.doneAt ?? .never, $1.id) }
            .suffix(Self.archiveLimit)
    }

    mutating func clearArchive() { archive = [] }

    package mutating func update(_ given: String?, _ change: (inout Activity) -> Void) {
        let id = activity(id: given)?.id
        if let index = open.firstIndex(where: { $0.id == id }) { change(&open[index]) }
        if let index = archive.firstIndex(where: { $0.id == id }) { change(&archive[index]) }
    }

    private func unused(_ name: String, by id: String? = nil) throws -> String {
        let name = try name.checkedAsName()
        guard let other = openActivity(named: name), other.id != id else { return name }
        throw PomodoroRefusal.activityExists.fault(other.name)
    }

    private static func index(of name: String, in activities: [Activity]) -> Int? {
        let wanted = name.trimmed.folded
        return activities.lastIndex { $0.name.folded == wanted }
    }
}
