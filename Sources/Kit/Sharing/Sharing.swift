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

/// What there is to see of a user.
package struct Presence: Sendable, Equatable, Payload {
    package struct SharedOpp: Sendable, Equatable, Payload {
        package let name: String
        package let when: String
        package let value: Bool?
        /// Whether it is a thing to do that is done, for good or for now.
        package let isDone: Bool
        let id: String?

        package init(name: String, when: String, value: Bool?, isDone: Bool = false, id: String?) {
            self.isDone = isDone
            self.id = id
            self.name = name
            self.when = when
            self.value = value
        }
        package init(data: JSONObject) throws {
            try self.init(
                name: data.required("name"), when: data.required("when"), value: data.optional("value"),
                isDone: data.optional("done") ?? false,
                id: data.optional("id"))
        }
        package var data: JSONObject {
            JSONObject(["name": name, "when": when, "value": value, "done": isDone ? true : nil, "id": id])
        }
    }

    /// For how long a position is shown, from when it was taken.
    package static let positionLife = Span.hours(1)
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

    /// What one friend sees of it.
    package func shown(under share: Share) -> Presence {
        var presence = limited(to: share)
        presence.opps = presence.opps?.compactMap { opp in
            share.opps.first { $0.means(name: opp.name, id: opp.id) }.map {
                SharedOpp(name: $0.name, when: opp.when, value: opp.value, isDone: opp.isDone, id: nil)
            }
        }
        return presence
    }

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
        let shown = opps?.filter { opp in share.opps.contains { $0.means(name: opp.name, id: opp.id) } }
        return Presence(
            location: fix, calendar: share.calendar ? calendar : nil, opps: shown?.isEmpty == false ? shown : nil)
    }
}

/// A friend, by the name that the user has given them.
package struct Friend: Sendable, Equatable, Payload {
    package let name: String
    /// Nil while they have only been invited.
    package var share: Share?
    package let presence: Presence?
    /// It stands for this friendship alone, so one that is made again has another.
    package var id: String?
    /// It grows with each change of the share.
    package var version: Int?
    /// What they have done for the user, and no device has counted yet.
    package var favours: [Favour] = []

    package init(name: String, share: Share?, presence: Presence?) {
        self.name = name
        self.share = share
        self.presence = presence
    }
    package init(data: JSONObject) throws {
        try self.init(
            name: Self.checked(name: data.required("name")), share: data.optional("share"),
            presence: data.optional("presence"))
        id = try data.optional("id")
        version = try data.optional("version")
        favours = try data.optional("favours") ?? []
    }
    package var data: JSONObject {
        JSONObject([
            "name": name, "share": share, "presence": presence, "id": id, "version": version,
            "favours": favours.isEmpty ? nil : favours,
        ])
    }

    package static func checked(name: String) throws -> String {
        guard (1...40).contains(name.unicodeScalars.count), name.allSatisfy(\.isNameCharacter) else {
            throw name.json.isNot(tr("one word of letters, digits, - and _"))
        }
        return name.lowercased()
    }
}
