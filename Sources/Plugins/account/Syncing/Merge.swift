import Bus
import Opps
import Text

/// Joins this device's changes with the server's, field by field. No clock is asked: where both have changed a field, the
/// one that reached the server first stays, and a deletion beats an edit.
struct Merge {
    private static let counters = ["executed", "internal", "external"]

    private(set) var items: Items
    private(set) var conflicts: [Conflict]
    /// For each of this device's Opps that gets another key, by the new key, the one that it had.
    private(set) var formerKeys: [String: String] = [:]

    /// These are worked out from others, or only ever added to.
    static func isMinor(_ key: String) -> Bool {
        ItemKind(of: key).map { $0.isRecord || [.order, .conflict, .progress].contains($0) } ?? false
    }

    static func isDerived(_ field: String, of key: String) -> Bool {
        ItemKind(of: key) == .activity && counters.contains(field)
    }

    init(base common: Items, mine own: Items, theirs stored: Items, noting notes: [Conflict] = []) {
        let base = common.withRealWhens
        let theirs = stored.withRealWhens
        items = theirs
        conflicts = notes
        let mine = matchNewOpps(own.withRealWhens, base: base, theirs: theirs)
        for (key, value) in Changes(from: base, to: mine).list {
            let isMinor = Self.isMinor(key)
            switch (value, theirs[key]) {
            case (let value?, let other?):
                items[key] = fields(of: key, base: base[key], mine: value, theirs: other, isMinor: isMinor)
            case (let value?, nil) where ItemKind(of: key) != .order && base[key] != nil:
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
        items.countPomodoros()
        restorePlaces(from: base.merging(theirs) { $1 }.merging(mine) { $1 })
        separateNames(keeping: theirs)
        items = items.withoutStrayProgress.silencedForFirstRelease(asIn: stored)
        for conflict in conflicts { items[ItemKind.conflict.key(Line.newID())] = conflict.data }
    }

    private mutating func fields(of key: String, base: JSONObject?, mine: JSONObject, theirs: JSONObject, isMinor: Bool)
        -> JSONObject
    {
        var merged = theirs
        for field in Set(mine.keys + (base?.keys ?? [])).sorted() where mine[field] != base?[field] {
            if Self.isDerived(field, of: key), theirs[field] != base?[field], case .number(let new) = mine[field],
                case .number(let other) = theirs[field]
            {
                merged[field] = .number(max(new, other))
            } else if ItemKind(of: key) == .order, theirs[field] != base?[field] {
                merged[field] = Self.order(base: base?[field], mine: mine[field], theirs: theirs[field]).json
            } else if ItemKind(of: key) == .progress, theirs[field] != base?[field] {
                merged[field] = Progress.merged(mine[field], theirs[field], in: field)
            } else if theirs[field] == base?[field] || isMinor {
                merged[field] = mine[field]
            } else if theirs[field] != mine[field], !["done_at", "first_estimate", Opp.listedField].contains(field) {
                conflicts.append(Conflict(.edited, key, theirs, field: field, kept: theirs[field], lost: mine[field]))
            }
        }
        return merged
    }

    /// Two Opps that are new to each other are one if they are alike in all, and otherwise two, whatever their keys.
    private mutating func matchNewOpps(_ own: Items, base: Items, theirs: Items) -> Items {
        func isNew(_ key: String) -> Bool { ItemKind(of: key) == .opp && base[key] == nil }
        let strangers = theirs.filter { isNew($0.key) && own[$0.key] == nil }
        let keysByName = Dictionary(strangers.map { ($1["name"]?.description, $0) }, uniquingKeysWith: min)
        let removed = base.filter { ItemKind(of: $0.key) == .opp && own[$0.key] == nil }
        // An Opp whose stored state was unreadable has lost its key, and goes by its name. One that is added again never does.
        let lostKeys = Dictionary(
            removed.map { (ItemKind.opp.key((try? $1.required("name")) ?? ""), $0) }, uniquingKeysWith: min)
        var mine = own
        for (key, item) in own where isNew(key) && !isSame(item, theirs[key]) {
            // Another program's task has one key everywhere, however it has changed between two devices' looks at it.
            guard !TaskKey.isForeign(ItemKind.opp.id(in: key) ?? "") else { continue }
            let twin = keysByName[item["name"]?.description].flatMap { isSame(item, theirs[$0]) ? $0 : nil }
            guard let new = theirs[key] == nil ? lostKeys[key] ?? twin : twin ?? ItemKind.opp.key(Line.newID()) else {
                continue
            }
            mine[key] = nil
            mine[new] = item
            formerKeys[new] = key
        }
        return mine.withProgress(movedFrom: formerKeys)
    }

    /// The order of the side that has moved something, with what the other side has added at its end.
    private static func order(base: JSON?, mine: JSON?, theirs: JSON?) -> [String] {
        func list(_ json: JSON?) -> [String] { json.flatMap { try? [String](json: $0) } ?? [] }
        let known = Set(list(base))
        func hasMoved(_ side: [String]) -> Bool {
            let present = Set(side)
            return side != list(base).filter(present.contains) + side.filter { !known.contains($0) }
        }
        let leadsWithTheirs = !hasMoved(list(mine)) && (hasMoved(list(theirs)) || base == nil)
        let leading = list(leadsWithTheirs ? theirs : mine)
        let placed = known.union(leading)
        let joined = leading + list(leadsWithTheirs ? mine : theirs).filter { !placed.contains($0) }
        guard !leadsWithTheirs, hasMoved(list(theirs)) else { return joined }
        return repeatingMoves(from: list(base), to: list(theirs), in: joined)
    }

    /// What was moved goes after the same neighbour as there, or to the same end.
    private static func repeatingMoves(from base: [String], to moved: [String], in order: [String]) -> [String] {
        var order = order
        for case .insert(let offset, let key, _) in moved.difference(from: base).insertions {
            guard let old = order.firstIndex(of: key) else { continue }
            order.remove(at: old)
            let neighbour = moved[..<offset].reversed().lazy.compactMap(order.firstIndex).first
            order.insert(key, at: offset == moved.count - 1 ? order.count : neighbour.map { $0 + 1 } ?? 0)
        }
        return order
    }

    private mutating func restorePlaces(from known: Items) {
        let candidates = known.filter { ItemKind(of: $0.key) == .place }
        guard candidates.keys.contains(where: { items[$0] == nil }) else { return }
        let places = Places(candidates.values.compactMap { try? Place(item: $0) })
        let used = items.filter { ItemKind(of: $0.key) == .opp }.values.flatMap {
            (try? Opp(item: $0, places: places))?.namedPlaces ?? []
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
