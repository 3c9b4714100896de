import Bus
import Text

/// What the user can say of any Opp, whether or not it has an open alert.
package enum Deed: Sendable {
    package enum DayOrTime: Sendable, JSONValue {
        case day(Day)
        case time(Instant)

        package init(json: JSON) throws {
            guard let value = (try? .day(Day(json: json))) ?? (try? DayOrTime.time(Instant(json: json))) else {
                throw json.isNot("a day such as 2027-03-14, or a time in RFC 3339")
            }
            self = value
        }

        package var json: JSON {
            switch self {
            case .day(let day): day.json
            case .time(let time): time.json
            }
        }
    }

    /// A friend's Done. Its id makes it count once, whichever of the user's devices hear of it.
    package struct Favour: Sendable {
        let friend: String
        let id: String

        package init(friend: String, id: String) {
            self.friend = friend
            self.id = id
        }
    }

    case done(on: DayOrTime?, favour: Favour? = nil)
    case undo
    case skip
    /// A day means the start of its waking hours.
    case postpone(until: DayOrTime)
    /// Fixes a slot, the one that starts at `from` if that is given. A day means its best time, and nil leaves the slot where it is.
    case pin(at: DayOrTime?, from: Instant? = nil)
    /// Leaves all of its slots to the plan again.
    case unpin
    case notToday

    /// Nil for another topic.
    init?(_ topic: String, _ data: JSONObject) throws {
        switch topic {
        case "do/opp/done":
            let favour = try data.optional("by").map { try Favour(friend: $0, id: data.required("completion")) }
            self = try .done(on: data.optional("on"), favour: favour)
        case "do/opp/undo": self = .undo
        case "do/opp/skip": self = .skip
        case "do/opp/postpone": self = try .postpone(until: data.required("until"))
        case "do/opp/pin": self = try .pin(at: data.optional("at"), from: data.optional("from"))
        case "do/opp/unpin": self = .unpin
        case "do/opp/not-today": self = .notToday
        default: return nil
        }
    }

    var topic: String {
        switch self {
        case .done: "do/opp/done"
        case .undo: "do/opp/undo"
        case .skip: "do/opp/skip"
        case .postpone: "do/opp/postpone"
        case .pin: "do/opp/pin"
        case .unpin: "do/opp/unpin"
        case .notToday: "do/opp/not-today"
        }
    }

    var data: JSONObject {
        switch self {
        case .done(let day, let favour): JSONObject(["on": day, "by": favour?.friend, "completion": favour?.id])
        case .postpone(let end): JSONObject(["until": end])
        case .pin(let time, let former): JSONObject(["at": time, "from": former])
        case .undo, .skip, .unpin, .notToday: [:]
        }
    }
}
