import Bus
import Opps

/// How often each field of each item has been changed. It travels in the item's field `versions`, and tells which of two
/// values is the later when the server has gone back to a backup.
struct Versions: JSONValue {
    private static let field = "versions"

    private var counts: [String: [String: Int]] = [:]

    init() {}

    init(json: JSON) throws {
        for member in try JSONObject(json: json).members { counts[member.key] = Self.counts(in: member.value) }
    }

    var json: JSON {
        let sorted = counts.sorted { $0.key < $1.key }
        return JSONObject(members: sorted.map { JSONObject.Member(key: $0.key, value: Self.json(of: $0.value)) }).json
    }

    subscript(key: String, field: String) -> Int { counts[key]?[field] ?? 0 }

    /// Notes the versions of items from the server, and returns the items without them. Those of a deleted item are kept.
    mutating func take(from changes: Changes) -> Changes {
        Changes(
            changes.list.map { key, value in
                guard let value else { return (key, nil) }
                counts[key] = value[Self.field].map(Self.counts)
                return (key, value.setting(Self.field, to: nil))
            })
    }

    /// Gives changes their versions. `lost` is what the server had before it went back: a value from there is sent with
    /// the version that it had, so that a device with a later one still wins.
    func stamped(_ changes: Changes, over server: Items, graves: Set<String>, lost: (items: Items, versions: Versions)?)
        -> Changes
    {
        Changes(
            changes.list.map { key, value in
                guard let value else { return (key, nil) }
                let earlier = lost?.items[key]
                guard server[key] != nil || earlier != nil || graves.contains(key) else { return (key, value) }
                var own = counts[key] ?? [:]
                for field in Set(value.keys + (server[key]?.keys ?? []) + (earlier?.keys ?? []))
                where value[field] != server[key]?[field] {
                    let isAsLost = earlier != nil && earlier?[field] == value[field]
                    let formerly = (lost?.versions[key, field] ?? 0) + (isAsLost ? 0 : 1)
                    own[field] = max(formerly, server[key] == nil && isAsLost ? 0 : self[key, field] + 1)
                }
                return (key, value.setting(Self.field, to: Self.json(of: own)))
            })
    }

    private static func counts(in json: JSON) -> [String: Int] {
        let members = (try? JSONObject(json: json))?.members ?? []
        return Dictionary(members.map { ($0.key, min((try? Int(json: $0.value)) ?? 0, 1 << 40)) }) { $1 }
    }

    private static func json(of counts: [String: Int]) -> JSON {
        counts.sorted { $0.key < $1.key }.reduce(JSONObject()) { $0.setting($1.key, to: $1.value.json) }.json
    }
}

extension Changes {
    var withoutVersions: Changes {
        var versions = Versions()
        return versions.take(from: self)
    }
}
