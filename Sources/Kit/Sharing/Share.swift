import Bus
import Text

/// What one user lets one friend see.
package struct Share: Sendable, Equatable, Payload {
    package enum Precision: String, Keyword { case off, coarse, exact }

    /// An Opp that is shared. The friend goes on knowing it by the name that it had then.
    package struct Entry: Sendable, Hashable {
        package var name: String
        /// Without one, it is whichever Opp has that name.
        package var id: String?

        package init(name: String, id: String?) {
            self.name = name
            self.id = id
        }

        package func means(name: String, id: String?) -> Bool {
            guard let own = self.id, let id else { return self.name == name }
            return own == id
        }
    }

    package var location = Precision.off
    package var calendar = false
    package var opps: [Entry] = []

    package init() {}

    package init(data: JSONObject) throws {
        location = try data.required("location")
        calendar = try data.required("calendar")
        let ids: JSONObject = try data.optional("opp_ids") ?? [:]
        opps = try data.required("opps", as: [String].self).map { try Entry(name: $0, id: ids.optional($0)) }
        guard opps.count <= 100 else { throw Fault("opps: at most 100 can be shared") }
    }

    package var data: JSONObject {
        let ids = opps.reduce(JSONObject()) { $0.setting($1.name, to: $1.id?.json) }
        return JSONObject([
            "location": location, "calendar": calendar, "opps": opps.map(\.name),
            "opp_ids": ids.keys.isEmpty ? nil : ids,
        ])
    }

    /// All that any of them lets anyone see.
    package init(unionOf shares: [Share]) {
        location = Precision.allCases.last { precision in shares.contains { $0.location == precision } } ?? .off
        calendar = shares.contains(where: \.calendar)
        opps = Set(shares.flatMap(\.opps)).sorted { ($0.name, $0.id ?? "") < ($1.name, $1.id ?? "") }
    }
}
