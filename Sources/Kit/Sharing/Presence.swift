import Bus
import Text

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
