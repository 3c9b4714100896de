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

    /// How many more Pomodoros it is expected to take. While it is not done, that is at least one.
    package var remaining: Int { max(1, (estimate ?? 0) - executed) }

    package var data: JSONObject {
        JSONObject([
            "name": name, "list": list, "estimate": estimate?.json ?? .null, "executed": executed,
            "internal": interruptions.internal, "external": interruptions.external, "added_at": addedAt,
            "done": doneAt != nil, "done_at": doneAt,
        ])
    }
}

extension Activity {
    /// Reads what `data` gives.
    package init(id: String, data: JSONObject) throws {
        try self.init(
            id: id, name: data.required("name", as: String.self).checkedAsName(), list: data.required("list"),
            addedAt: data.required("added_at"))
        func count(_ key: String) throws -> Int? { try data.optional(key, in: 0...1e6).map { Int($0) } }
        estimate = try count("estimate")
        executed = try count("executed") ?? 0
        doneAt = try data.optional("done_at")
        interruptions.internal = try count("internal") ?? 0
        interruptions.external = try count("external") ?? 0
    }
}

package struct Interruption: Sendable, Equatable, Codable {
    package enum Kind: String, Keyword, Codable { case `internal`, external }

    package struct Counts: Sendable, Equatable, Codable {
        package var `internal` = 0
        package var external = 0

        package init(_ interruptions: some Sequence<Interruption> = []) {
            for interruption in interruptions { add(interruption.kind) }
        }

        mutating func add(_ kind: Kind) {
            if kind == .internal { self.internal &+= 1 } else { external &+= 1 }
        }

        package var total: Int { self.internal &+ external }
        package var summary: String { tr("Interruptions: \(self.internal) internal, \(external) external") }
        package var data: JSONObject { JSONObject(["internal": self.internal, "external": external]) }
    }

    package let kind: Kind
    package let at: Instant
}
