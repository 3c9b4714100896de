import Bus
import Opps
import Text

/// Joins this device's changes with the server's, field by field. No clock is asked: where both have changed a field, the
/// one that reached the server first stays, and a deletion beats an edit.
struct Merge {
    private static let counters = ["executed", "internal", "external"]

    private(set) var items: Items
    private(set) var conflicts: [Conflict] = []

    /// `graves` are keys that stay deleted even though `base` does not know of them.
    init(base: Items, mine: Items, theirs: Items, graves: Set<String>) {
        items = theirs
        for (key, value) in Changes(from: base, to: mine).list {
            // These are worked out from others, or only ever added to.
            let isMinor = [.order, .done, .pomodoro, .conflict].contains(ItemKind(of: key))
            switch (value, theirs[key]) {
            case (let value?, let other?):
                items[key] = fields(of: key, base: base[key], mine: value, theirs: other, isMinor: isMinor)
            case (let value?, nil) where ItemKind(of: key) != .order && (base[key] != nil || graves.contains(key)):
                if !isMinor { conflicts.append(Conflict(.deleted, key, value, lost: value.json)) }
            case (nil, let other?):
                items[key] = nil
                if !isMinor, !isSame(other, base[key]) {
                    conflicts.append(Conflict(.deleted, key, other, lost: other.json))
                }
            case (_, nil):
                items[key] = value
            }
        }
        restorePlaces(from: base.merging(theirs) { $1 }.merging(mine) { $1 })
        separateNames(keeping: theirs)
        for conflict in conflicts { items[ItemKind.conflict.key(Line.newID())] = conflict.data }
    }

    private mutating func fields(of key: String, base: JSONObject?, mine: JSONObject, theirs: JSONObject, isMinor: Bool)
        -> JSONObject
    {
        var merged = theirs
        for field in Set(mine.keys + (base?.keys ?? [])).sorted() where mine[field] != base?[field] {
            if ItemKind(of: key) == .activity, Self.counters.contains(field), case .number(let new) = mine[field],
                case .number(let other) = theirs[field]
            {
                merged[field] =
                    if case .number(let old) = base?[field] { .number(max(0, other + new - old)) } else {
                        .number(max(new, other))
                    }
            } else if theirs[field] == base?[field] || isMinor {
                merged[field] = mine[field]
            } else if theirs[field] != mine[field], field != "done_at" {
                conflicts.append(Conflict(.edited, key, theirs, field: field, kept: theirs[field], lost: mine[field]))
            }
        }
        return merged
    }

    private mutating func restorePlaces(from known: Items) {
        let candidates = known.filter { ItemKind(of: $0.key) == .place }
        guard candidates.keys.contains(where: { items[$0] == nil }) else { return }
        let places = candidates.values.compactMap { try? Place(item: $0) }
        let used = items.filter { ItemKind(of: $0.key) == .opp }.values.flatMap {
            (try? Opp(item: $0, places: places))?.condition.namedPlaces ?? []
        }
        for key in Set(used.map { ItemKind.place.key($0.folded) }).sorted() where items[key] == nil {
            items[key] = candidates[key]
            conflicts.append(Conflict(.needed, key, items[key]))
        }
    }

    /// Two that were given one name on different devices are both kept.
    private mutating func separateNames(keeping theirs: Items) {
        for kind in [ItemKind.opp, .activity] {
            let named = items.compactMap { key, item -> (isNew: Int, key: String, name: String)? in
                guard ItemKind(of: key) == kind, item["done_at"] == nil, let name: String = try? item.required("name")
                else { return nil }
                return (theirs[key]?["name"] == name.json ? 0 : 1, key, name)
            }
            func form(_ name: String) -> String { kind == .opp ? name : name.folded }
            var taken = Set(named.map { form($0.name) })
            var met = Set<String>()
            for (_, key, name) in named.sorted(by: <) where !met.insert(form(name)).inserted {
                let free = name.numbered { taken.contains(form($0)) }
                taken.insert(form(free))
                items[key]?["name"] = free.json
            }
        }
    }
}
