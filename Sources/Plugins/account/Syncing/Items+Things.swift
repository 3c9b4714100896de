import Bus
import Opps

/// What a merge has to know about things to do.
extension Items {
    /// Opps are merged by the WHENs that the user wrote, whatever is stored for older devices.
    var withRealWhens: Items { mapValues(\.unsilenced) }

    /// An Opp that this version cannot read stays in the form that it has in `stored`.
    func silencedForFirstRelease(asIn stored: Items) -> Items {
        let places = Places(filter { ItemKind(of: $0.key) == .place }.values.compactMap { try? Place(item: $0) })
        var items = self
        for (key, item) in self where ItemKind(of: key) == .opp {
            let opp = try? Opp(item: item, places: places)
            let needsSilence = opp.map { !$0.isInFirstRelease } ?? (stored[key]?.isSilenced == true)
            if needsSilence { items[key] = item.silenced }
        }
        return items
    }

    /// A device of the first release removes an Opp and leaves its progress, of which it knows nothing.
    var withoutStrayProgress: Items {
        filter { key, _ in ItemKind.progress.id(in: key).map { self[ItemKind.opp.key($0)] != nil } ?? true }
    }

    /// Has the progress and the completions of Opps follow them to new keys. `formerKeys` has the old key by the new.
    func withProgress(movedFrom formerKeys: [String: String]) -> Items {
        guard !formerKeys.isEmpty else { return self }
        var items = self
        var newIDs: [String: String] = [:]
        for (new, old) in formerKeys {
            guard let newID = ItemKind.opp.id(in: new), let oldID = ItemKind.opp.id(in: old) else { continue }
            newIDs[oldID] = newID
            guard let progress = items.removeValue(forKey: ItemKind.progress.key(oldID)) else { continue }
            items[ItemKind.progress.key(newID)] = progress
        }
        for (key, item) in self {
            guard let record = CompletionRecord(key: key, value: item), let id = newIDs[record.opp] else { continue }
            items[key] = CompletionRecord(record.completion, opp: id, name: record.name, doer: record.doer).item.value
        }
        return items
    }
}
