import Bus
import Pomodoro
import Text

extension Engine {
    private static let orderKey = ItemKind.order.key("all")

    package var items: Items {
        var all =
            places.map { (ItemKind.place.key($0.name.folded), $0.item) }
            + trackers.map { (ItemKind.opp.key($0.key), $0.item) }
        // To leave these out would remove them on the other devices.
        all += setAside.map { (ItemKind.opp.key($0.key), JSONObject(["name": $0.name, "when": $0.rule])) }
        all += pomodoroState.lists.open.map { (ItemKind.activity.key($0.id), $0.item) }
        let order = Dictionary(grouping: all.map(\.0)) { String($0.prefix { $0 != "/" }) }.sorted { $0.key < $1.key }
        let states = trackers.map { ($0.key, $0.state) } + setAside.map { ($0.key, $0.entry.state) }
        all += states.filter { $1.progress != Progress() }.map { (ItemKind.progress.key($0), $1.progress.data) }
        all += pomodoroState.lists.archive.map { (ItemKind.activity.key($0.id), $0.item) }
        if !order.isEmpty { all.append((Self.orderKey, order.reduce([:]) { $0.setting($1.key, to: $1.value.json) })) }
        return Items(all) { first, _ in first }
    }

    /// An item that cannot be read, as one from a newer version, leaves what is here as it is.
    package mutating func apply(_ update: ItemUpdate, at now: Instant) throws {
        let old = items
        var new = old
        var records: [Effect] = []
        var pomodoroRecords: [PomodoroState.Record] = []
        for change in update.changes {
            if let record = PomodoroState.Record(key: change.key, value: change.value) {
                records.append(.record(record))
            } else if let record = CompletionRecord(key: change.key, value: change.value) {
                records.append(.completed(record))
            } else if let id = ItemKind.completion.id(in: change.key), change.value == nil {
                records.append(.completionTakenBack(id: id))
            } else if ItemKind(of: change.key)?.isEngines == true {
                guard old[change.key]?.json.description.fingerprint == change.was else {
                    throw OppRefusal.changedMeanwhile.fault()
                }
                new[change.key] = change.value
            }
        }
        func read<Value>(_ kind: ItemKind, _ make: (_ id: String, JSONObject) throws -> Value) -> [Value] {
            let order = (try? new[Self.orderKey]?.optional(kind.rawValue, as: [String].self)) ?? []
            let ranks = Dictionary(zip(order, 0...)) { first, _ in first }
            return new.keys.filter { ItemKind(of: $0) == kind }.sorted {
                (ranks[$0] ?? .max, $0) < (ranks[$1] ?? .max, $1)
            }.compactMap { key in
                let id = kind.id(in: key) ?? ""
                return (try? make(id, new[key] ?? [:])) ?? (try? make(id, old[key] ?? [:]))
            }
        }
        let places = Places(read(.place) { try Place(item: $1) })
        let known = Dictionary(trackers.map { ($0.key, $0) }) { first, _ in first }
        let formerKeys = Dictionary(update.changes.compactMap { change in change.replaces.map { (change.key, $0) } }) {
            $1
        }
        var names: Set<String> = []
        let updated = read(.opp) { key, item in
            let opp = try Opp(item: item, places: places)
            guard !names.contains(opp.name) else { throw Fault("its name is taken") }
            let former = formerKeys[ItemKind.opp.key(key)].flatMap(ItemKind.opp.id(in:))
            var tracker = known[former ?? key] ?? Tracker(opp, arrivingAs: item, at: now)
            // Its key may have gone to another Opp, which is new here.
            if former == nil, formerKeys.values.contains(ItemKind.opp.key(key)) {
                tracker = Tracker(opp, state: OppState(activeFrom: now))
            }
            if tracker.opp != opp { tracker.become(opp, at: now) }
            tracker.state.key = key == opp.name ? nil : key
            tracker.state.listedAs = try? item.optional(Opp.listedField)
            let progress = try? new[ItemKind.progress.key(key)].map(Progress.init(data:))
            if let progress, !progress.isSame(as: tracker.state.progress) {
                tracker.adopt(progress, at: now, in: world)
            }
            names.insert(opp.name)
            return tracker
        }
        try requireNoLoss(in: updated, of: new, among: places)
        trackers = updated
        setAside.removeAll { new[ItemKind.opp.key($0.key)] == nil }
        world.places = places
        world.pomodoroState.replaceActivities(with: read(.activity, Activity.init))
        for case .record(let record) in records { pomodoroRecords.append(record) }
        world.pomodoroState.note(pomodoroRecords, at: now)
        effects += records
        syncStamp = update.stamp ?? syncStamp
    }

    /// Only the removal of its own item may take an Opp away. Throws if one would go because a place that it uses is
    /// removed, or because another Opp takes its name.
    private func requireNoLoss(in updated: [Tracker], of items: Items, among newPlaces: Places) throws {
        let kept = Set(updated.map(\.key))
        let lost = trackers.filter { !kept.contains($0.key) && items[ItemKind.opp.key($0.key)] != nil }.map(\.opp)
        guard let first = lost.first else { return }
        for place in places where newPlaces.named(place.name) == nil {
            try requireUnused(place: place.name, by: lost)
        }
        throw OppRefusal.oppExists.fault(first.name)
    }
}

extension Opp {
    package static let listedField = "listed"
    /// In the item of a repeating task that is new here: the time of an instance that is still to be done.
    package static let owedField = "owed_since"

    /// Its item, marked as being just what a task list has.
    package var listedItem: JSONObject { item.setting(Self.listedField, to: fingerprint.json) }

    fileprivate var fingerprint: String { "\(name)\n\(rule)".fingerprint }
}

extension Tracker {
    fileprivate init(_ opp: Opp, arrivingAs item: JSONObject, at now: Instant) {
        var state = OppState(activeFrom: now)
        state.turn.since = try? item.optional(Opp.owedField)
        state.turn.isOwed = state.turn.since != nil
        self.init(opp, state: state)
    }

    /// Whether no user has changed it since a task list gave it. It may then be older than the list, by way of another
    /// device, and must not be written back.
    package var isAsListed: Bool { state.listedAs == opp.fingerprint }

    fileprivate var item: JSONObject { opp.item.setting(Opp.listedField, to: state.listedAs?.json) }
}
