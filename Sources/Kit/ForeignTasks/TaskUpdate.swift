import Bus
import Opps
import Text

/// Collects changes to the Opps, which the engine then takes all at once or not at all.
package struct TaskUpdate {
    private static let orderKey = ItemKind.order.key("all")

    private let old: Items
    private var new: Items
    private var addedKeys: [String] = []
    /// The key of the Opp that has each name.
    private var owners: [String: String]
    private var finished: Set<String>
    /// The number that each name was last given, so that many tasks of one name cost no more than others.
    private var lastNumbers: [String: Int] = [:]
    private var takenBack: [String] = []

    package init(_ engine: Engine) {
        old = engine.items
        new = old
        owners = Dictionary(engine.trackers.map { ($0.opp.name, $0.key) } + engine.setAside.map { ($0.name, $0.key) }) {
            first, _ in first
        }
        finished = Set(engine.trackers.filter(\.isFinished).map(\.key))
    }

    package func has(_ key: String) -> Bool { new[ItemKind.opp.key(key)] != nil }

    /// Whether `name` is `plain`, or that with a number which keeps it apart from another.
    package static func isName(_ name: String, for plain: String) -> Bool {
        guard name != plain else { return true }
        return name.hasPrefix(plain + " (") && name.hasSuffix(")")
            && Int(name.dropFirst(plain.count + 2).dropLast()) != nil
    }

    /// Adds or replaces an Opp, and gives it back with the name that it has got. `isListed` says that a synced list
    /// has it so.
    @discardableResult
    package mutating func put(_ given: Opp, as key: String, isListed: Bool = false) -> Opp {
        var opp = given
        if let present: String = try? new[ItemKind.opp.key(key)]?.required("name") {
            owners[present] = nil
            opp.name = Self.isName(present, for: given.name) ? present : freeName(like: given.name)
        } else {
            opp.name = freeName(like: given.name)
            addedKeys.append(ItemKind.opp.key(key))
        }
        owners[opp.name] = key
        new[ItemKind.opp.key(key)] = isListed ? opp.listedItem : opp.item
        return opp
    }

    /// It takes effect only for an Opp that is new.
    package mutating func markOwed(_ key: String, since time: Instant?) {
        guard let time, old[ItemKind.opp.key(key)] == nil else { return }
        new[ItemKind.opp.key(key)]?[Opp.owedField] = time.json
    }

    /// A finished task gives up its name, and goes.
    private mutating func freeName(like wanted: String) -> String {
        if let owner = owners[wanted], finished.contains(owner) { remove(owner) }
        var name = wanted
        while owners[name] != nil {
            lastNumbers[wanted, default: 1] += 1
            name = "\(wanted) (\(lastNumbers[wanted, default: 1]))"
        }
        return name
    }

    package mutating func remove(_ key: String) {
        if let name: String = try? new[ItemKind.opp.key(key)]?.required("name") { owners[name] = nil }
        new[ItemKind.opp.key(key)] = nil
        new[ItemKind.progress.key(key)] = nil
    }

    package mutating func add(_ places: Places) {
        for place in places where new[ItemKind.place.key(place.name.folded)] == nil {
            new[ItemKind.place.key(place.name.folded)] = place.item
        }
    }

    /// Notes that an Opp has been done. With `isLast` it is finished.
    package mutating func complete(_ key: String, named name: String, as completion: Completion, isLast: Bool) {
        changeProgress(of: key) { $0.note(completion, isLast: isLast) }
        if isLast { finished.insert(key) }
        let (recordKey, record) = CompletionRecord(completion, opp: key, name: name, doer: nil).item
        new[recordKey] = record
    }

    package mutating func reopen(_ key: String) {
        var dropped: Completion?
        changeProgress(of: key) { dropped = $0.reopen() }
        finished.remove(key)
        if let dropped { takenBack.append(ItemKind.completion.key(dropped.id)) }
    }

    private mutating func changeProgress(of key: String, _ change: (inout Progress) -> Void) {
        guard var progress = try? Progress(data: new[ItemKind.progress.key(key)] ?? [:]) else { return }
        change(&progress)
        new[ItemKind.progress.key(key)] = progress.data
    }

    /// Nil if nothing has changed. An import is the user's own change, which can be undone.
    package func command(isImport: Bool) -> Command? {
        var new = new
        if !addedKeys.isEmpty {
            let order: [String] = (try? old[Self.orderKey]?.optional(ItemKind.opp.rawValue)) ?? []
            new[Self.orderKey, default: [:]][ItemKind.opp.rawValue] = (order + addedKeys).filter { new[$0] != nil }.json
        }
        let keys = Set(old.keys).union(new.keys).filter { old[$0] != new[$0] }.sorted()
        let changes =
            keys.map { ItemUpdate.Change($0, from: old[$0], to: new[$0]) }
            + takenBack.map { ItemUpdate.Change($0, from: nil, to: nil) }
        return changes.isEmpty ? nil : .edit(.sync(ItemUpdate(changes, stamp: nil, isImport: isImport)))
    }
}
