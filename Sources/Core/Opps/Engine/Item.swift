import Bus
import Pomodoro
import Text

/// What the user has written down, in the form in which it syncs: by a key such as `opp/Run`, an object of fields that
/// can each change on their own. The server's README lists them.
package typealias Items = [String: JSONObject]

package enum ItemKind: String {
    case place, opp, activity, order, pomodoro, done, setting, conflict, progress, completion, removed, plan

    /// Whether the engine's own state holds items of this kind.
    package var isEngines: Bool { [.place, .opp, .activity, .order, .progress].contains(self) }

    /// Whether items of this kind are rows of the record, which is kept beside the engine.
    package var isRecord: Bool { [.pomodoro, .done, .completion, .removed, .plan].contains(self) }

    package init?(of key: String) { self.init(rawValue: String(key.prefix { $0 != "/" })) }

    package func key(_ id: String) -> String { "\(rawValue)/\(id)" }
    package func id(in key: String) -> String? { Topic.name(in: key, after: rawValue + "/") }
}

/// The data of `do/sync`.
package struct ItemUpdate: Sendable, Payload {
    package struct Change: Sendable, Payload {
        let key: String
        /// The update is refused unless the item is still as it was when the change was worked out.
        let was: String?
        let value: JSONObject?
        /// The key that this Opp has had here until now. It keeps its state.
        let replaces: String?

        package init(_ key: String, from old: JSONObject?, to value: JSONObject?, replacing former: String? = nil) {
            replaces = former
            self.key = key
            was = old?.json.description.fingerprint
            self.value = value
        }

        package init(data: JSONObject) throws {
            key = try data.required("key")
            was = try data.optional("was")
            value = try data.optional("value")
            replaces = try data.optional("replaces")
        }
        package var data: JSONObject { JSONObject(["key": key, "was": was, "value": value, "replaces": replaces]) }
    }

    let changes: [Change]
    let stamp: String?
    /// Whether the user has asked for it, and so can take it back.
    let isImport: Bool

    package init(_ changes: [Change], stamp: String?, isImport: Bool = false) {
        self.isImport = isImport
        self.changes = changes
        self.stamp = stamp
    }
    package init(data: JSONObject) throws {
        try self.init(data.required("changes"), stamp: data.optional("stamp"), isImport: data["import"] == true)
    }
    package var data: JSONObject { JSONObject(["changes": changes, "stamp": stamp, "import": isImport ? true : nil]) }
}

extension Place {
    package var item: JSONObject {
        JSONObject(["name": name, "centre": centre, "radius_m": radius.metres, "hours": hours])
    }

    package init(item: JSONObject) throws {
        try self.init(data: item + item.required("centre"))
        name = try name.checkedAsName()
        hours = try hours.map(OpeningHours.checked)
    }
}

extension CompletionRecord {
    package var item: (key: String, value: JSONObject) {
        (ItemKind.completion.key(completion.id), JSONObject(["record": self]))
    }

    /// Nil for another kind of item, or one that cannot be read.
    package init?(key: String, value: JSONObject?) {
        guard let record: CompletionRecord = try? value?.optional("record"), record.item.key == key else { return nil }
        self = record
    }
}
