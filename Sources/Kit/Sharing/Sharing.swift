import Bus
import Text

/// What one user lets one friend see.
package struct Share: Sendable, Equatable, Payload {
    package enum Precision: String, Keyword { case off, coarse, exact }

    package var location = Precision.off
    package var calendar = false
    /// By their names.
    package var opps: [String] = []

    package init() {}

    package init(data: JSONObject) throws {
        location = try data.required("location")
        calendar = try data.required("calendar")
        opps = try data.required("opps")
        guard opps.count <= 100 else { throw Fault("opps: at most 100 can be shared") }
    }

    package var data: JSONObject { JSONObject(["location": location, "calendar": calendar, "opps": opps]) }

    /// All that any of them lets anyone see.
    package init(unionOf shares: [Share]) {
        location = Precision.allCases.last { precision in shares.contains { $0.location == precision } } ?? .off
        calendar = shares.contains(where: \.calendar)
        opps = Set(shares.flatMap(\.opps)).sorted()
    }
}

/// What there is to see of a user.
package struct Presence: Sendable, Equatable, Payload {
    package struct SharedOpp: Sendable, Equatable, Payload {
        package let name: String
        package let when: String
        package let value: Bool?

        package init(name: String, when: String, value: Bool?) {
            self.name = name
            self.when = when
            self.value = value
        }
        package init(data: JSONObject) throws {
            try self.init(name: data.required("name"), when: data.required("when"), value: data.optional("value"))
        }
        package var data: JSONObject { JSONObject(["name": name, "when": when, "value": value]) }
    }

    /// The most that rounding to a hundredth of a degree moves a point.
    private static let coarseError = Distance.metres(800)

    package var location: Fix?
    package var calendar: Availability?
    package var opps: [SharedOpp]?

    package init(location: Fix?, calendar: Availability?, opps: [SharedOpp]?) {
        self.location = location
        self.calendar = calendar
        self.opps = opps
    }
    package init(data: JSONObject) throws {
        try self.init(
            location: data.optional("location"), calendar: data.optional("calendar"), opps: data.optional("opps"))
    }
    package var data: JSONObject { JSONObject(["location": location, "calendar": calendar, "opps": opps]) }

    package func limited(to share: Share) -> Presence {
        let fix: Fix? =
            switch share.location {
            case .off: nil
            case .coarse:
                location.map {
                    Fix(position: $0.position.coarse, accuracy: max($0.accuracy ?? Self.coarseError, Self.coarseError))
                }
            case .exact: location.map { Fix(position: $0.position, accuracy: $0.accuracy) }
            }
        let shown = opps?.filter { share.opps.contains($0.name) }
        return Presence(
            location: fix, calendar: share.calendar ? calendar : nil, opps: shown?.isEmpty == false ? shown : nil)
    }
}

/// A friend, by the name that the user has given them.
package struct Friend: Sendable, Equatable, Payload {
    package let name: String
    /// Nil while they have only been invited.
    package let share: Share?
    package let presence: Presence?

    package init(name: String, share: Share?, presence: Presence?) {
        self.name = name
        self.share = share
        self.presence = presence
    }
    package init(data: JSONObject) throws {
        try self.init(
            name: Self.checked(name: data.required("name")), share: data.optional("share"),
            presence: data.optional("presence"))
    }
    package var data: JSONObject { JSONObject(["name": name, "share": share, "presence": presence]) }

    package static func checked(name: String) throws -> String {
        guard (1...40).contains(name.unicodeScalars.count), name.allSatisfy(\.isNameCharacter) else {
            throw name.json.isNot(tr("one word of letters, digits, - and _"))
        }
        return name.lowercased()
    }
}
