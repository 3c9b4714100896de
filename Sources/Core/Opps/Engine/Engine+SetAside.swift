import Bus
import Notation
import Text

/// A stored Opp that cannot be used. It is kept as it is, and the others run without it.
package struct SetAsideOpp: Sendable {
    let entry: Snapshot.Entry
    /// What is wrong with it.
    package let cause: String

    package var name: String { entry.name }
    package var rule: String { entry.rule }
    package var key: String { entry.state.key ?? name }

    /// The cause, and what to do about it.
    package var advice: String {
        tr(
            "\"\(name)\" is set aside and does not alert: \(cause). Change it with \"opp edit\", or remove it with \"opp rm\"."
        )
    }
}

extension Engine {
    /// `known` were read among the same places, and are mostly in the same order.
    mutating func adopt(_ entries: [Snapshot.Entry], knowing known: [Tracker] = []) {
        trackers.reserveCapacity(trackers.count + entries.count)
        for (index, entry) in entries.enumerated() {
            do {
                let isKnown =
                    index < known.count && known[index].opp.name == entry.name && known[index].opp.rule == entry.rule
                let opp = try isKnown ? known[index].opp : Opp(name: entry.name, rule: entry.rule, places: places)
                trackers.append(Tracker(opp, state: entry.state))
                if opp.name == entry.name, opp.rule == entry.rule { trackers[trackers.count - 1].savedEntry = entry }
            } catch {
                setAside.append(SetAsideOpp(entry: entry, cause: (error as? Mistake)?.message ?? "\(error)"))
            }
        }
    }

    /// Removes or mends an Opp that is set aside. False if the edit is not about one.
    mutating func applyToSetAside(_ edit: Command.Edit, at now: Instant) throws -> Bool {
        switch edit {
        case .remove(let name) where isSetAside(name):
            setAside.removeAll { $0.name == name }
        case .change(let name, let rule, let newName) where isSetAside(name):
            guard let old = setAside.first(where: { $0.name == name }) else { return false }
            let opp = try Opp(name: newName ?? name, rule: rule ?? old.rule, places: places)
            if opp.name != name { try makeRoom(for: opp.name) }
            var tracker = Tracker(opp, state: old.entry.state)
            tracker.state.key = old.key == opp.name ? nil : old.key
            tracker.restart(at: now)
            trackers.append(tracker)
            setAside.removeAll { $0.name == name }
        default:
            return false
        }
        return true
    }

    func isSetAside(_ name: String) -> Bool { setAside.contains { $0.name == name } }

    /// An import or a sync may have brought a sound Opp in the place of one.
    mutating func dropReplacedSetAside() {
        guard !setAside.isEmpty else { return }
        let names = Set(trackers.map(\.opp.name))
        let keys = Set(trackers.map(\.key))
        setAside.removeAll { names.contains($0.name) || keys.contains($0.key) }
    }
}
