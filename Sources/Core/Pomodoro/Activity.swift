import Bus
import Text

/// Something to spend Pomodoros on.
package struct Activity: Sendable, Equatable, Codable {
    package enum List: String, Keyword, Codable {
        case todo, inventory, unplanned

        package var title: String {
            switch self {
            case .todo: tr("To Do")
            case .inventory: tr("Inventory")
            case .unplanned: tr("Unplanned")
            }
        }
    }

    /// What a list can be sorted by.
    package enum Column: String, Keyword {
        case position, name, estimate, executed, `internal`, external, added

        package func isInOrder(_ left: Activity, _ right: Activity) -> Bool {
            switch self {
            case .position: false
            case .name: left.name.folded < right.name.folded
            case .estimate: (left.estimate ?? .max) < (right.estimate ?? .max)
            case .executed: left.executed < right.executed
            case .internal: left.interruptions.internal < right.interruptions.internal
            case .external: left.interruptions.external < right.interruptions.external
            case .added: left.addedAt < right.addedAt
            }
        }
    }

    /// It outlives a change of name.
    package let id: String
    package var name: String
    package var list: List
    /// In Pomodoros.
    package var estimate: Int?
    package var executed = 0
    package var interruptions = Interruption.Counts()
    package let addedAt: Instant
    package var doneAt: Instant?
    /// The estimate that was in force when work on it began.
    package var firstEstimate: Int?
    /// The ids of the activities that have been merged into it. Their Pomodoros are its own.
    package var mergedIDs: [String]?

    /// The day on which it goes to the top of To Do, and its place there.
    package var plannedDay: Int?
    package var plannedPlace: Int?
    /// The key of the thing to do that has its deadline, repeat, note and list.
    package var opp: String?
    /// When that had last been done before this round of it.
    package var doneBefore: Instant?
    /// That thing's list, such as "Work". The statistics need it after the thing is gone.
    package var project: String?

    package func owns(_ other: String?) -> Bool { other.map { id == $0 || mergedIDs?.contains($0) == true } ?? false }

    /// Fixes its first estimate, if that has not been done.
    mutating func begin() { firstEstimate = firstEstimate ?? estimate }

    /// Adds another's counts to its own, or with a `sign` of -1 takes them away.
    package mutating func addCounts(of other: Activity, times sign: Int = 1) {
        executed = max(0, executed &+ sign * other.executed)
        interruptions.add(other.interruptions, times: sign)
    }

    /// How many more Pomodoros it is expected to take. While it is not done, that is at least one.
    package var remaining: Int { max(1, (estimate ?? 0) - executed) }

    package var data: JSONObject {
        JSONObject([
            "name": name, "list": list, "estimate": estimate?.json ?? .null, "executed": executed,
            "internal": interruptions.internal, "external": interruptions.external, "added_at": addedAt,
            "done": doneAt != nil, "done_at": doneAt, "id": id, "first_estimate": firstEstimate, "project": project,
            "planned_for": plannedDay.map(Day.init(number:)),
        ])
    }

    /// As it syncs. Each merged activity is a field, so that two devices' merges are both kept.
    package var item: JSONObject {
        var item = data.setting("done", to: nil).setting("id", to: nil).setting("estimate", to: estimate?.json)
        item = item + JSONObject(["planned_place": plannedPlace, "opp": opp, "done_before": doneBefore])
        for id in mergedIDs ?? [] { item[Self.mergedPrefix + id] = true }
        return item
    }

    private static let mergedPrefix = "merged "
}

extension Activity {
    /// Reads what `item` gives.
    package init(id: String, data: JSONObject) throws {
        try self.init(
            id: id, name: data.required("name", as: String.self).checkedAsName(), list: data.required("list"),
            addedAt: data.required("added_at"))
        func count(_ key: String) throws -> Int? { try data.optional(key, in: 0...1e6).map { Int($0) } }
        estimate = try count("estimate")
        executed = try count("executed") ?? 0
        doneAt = try data.optional("done_at")
        firstEstimate = try count("first_estimate")
        plannedDay = try data.optional("planned_for", as: Day.self)?.number
        plannedPlace = try count("planned_place")
        opp = try data.optional("opp")
        doneBefore = try data.optional("done_before")
        project = try data.optional("project")
        let merged = data.keys.compactMap { Topic.name(in: $0, after: Self.mergedPrefix) }
        mergedIDs = merged.isEmpty ? nil : merged.sorted()
        interruptions.internal = try count("internal") ?? 0
        interruptions.external = try count("external") ?? 0
    }
}
