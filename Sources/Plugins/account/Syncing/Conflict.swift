import Bus
import Opps
import Text

/// A value that lost to another, kept for the user to see. It is an item itself, so every device shows it.
package struct Conflict: Payload {
    package enum Cause: String, Keyword { case edited, deleted, needed }

    package let cause: Cause
    package let kind: String
    package let name: String
    package let field: String?
    package let kept: JSON?
    package let lost: JSON?

    init(_ cause: Cause, _ key: String, _ item: JSONObject?, field: String? = nil, kept: JSON? = nil, lost: JSON? = nil)
    {
        self.cause = cause
        kind = String(key.prefix { $0 != "/" })
        self.field = field
        self.kept = kept
        self.lost = lost
        name = (try? item?.optional("name")) ?? String(key.dropFirst(kind.count + 1))
    }

    package init(data: JSONObject) throws {
        cause = try data.required("cause")
        kind = try data.required("kind")
        name = try data.required("name")
        field = try data.optional("field")
        kept = data["kept"]
        lost = data["lost"]
    }

    package var data: JSONObject {
        JSONObject(["cause": cause, "kind": kind, "name": name, "field": field, "kept": kept, "lost": lost])
    }

    package var text: String {
        func shown(_ value: JSON?) -> String { value?.description ?? tr("nothing") }
        return switch cause {
        case .edited:
            tr("\"\(name)\" was changed on two devices. Its \(field ?? "") is \(shown(kept)), and not \(shown(lost)).")
        case .deleted: tr("\"\(name)\" was removed on one device and changed on another, to \(shown(lost)).")
        case .needed: tr("The place \"\(name)\" was removed on one device, but an Opp from another needs it.")
        }
    }
}
