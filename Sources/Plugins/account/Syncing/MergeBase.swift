import Bus
import Opps

/// What a merge takes the two sides to have had in common, where a backup has broken their history.
enum MergeBase {
    /// After this device was restored. Whatever it still has as it was restored is only old, and gives way. What the server
    /// has never had is added.
    static func afterRestore(of restored: Items, mine: Items, server: Replica) -> (base: Items, conflicts: [Conflict]) {
        let records = mine.filter { ItemKind(of: $0.key)?.isRecord == true }
        let base = restored.merging(records) { $1 }.filter {
            server.server[$0.key] != nil || server.graves.contains($0.key)
        }
        // The backup may hold an edit that never reached the server, so the user is shown what gives way.
        let conflicts = base.filter { !Merge.isMinor($0.key) }.sorted { $0.key < $1.key }.flatMap { key, stored in
            let old = stored.unsilenced
            guard let new = server.server[key]?.unsilenced else { return [Conflict]() }
            return old.keys.filter {
                old[$0] != new[$0] && old[$0] == mine[key]?.unsilenced[$0] && !Merge.isDerived($0, of: key)
            }
            .map {
                Conflict(.edited, key, new, field: $0, kept: new[$0], lost: old[$0])
            }
        }
        return (base, conflicts)
    }

    /// After the server was restored. `before` is what this device last knew it to have. For each field the base is the
    /// earlier of the two values, so that the later one counts as a change.
    static func afterRollback(from before: Replica, to after: Replica) -> Items {
        var base: Items = [:]
        for (key, old) in before.server where after.graves.contains(key) {
            // Such a key is never used again, so it was deleted after this device saw it.
            if [.opp, .activity, .conflict].contains(ItemKind(of: key)) { base[key] = old }
        }
        for (key, new) in after.server {
            func isLater(_ field: String) -> Bool { after.versions[key, field] > before.versions[key, field] }
            if let old = before.server[key] {
                base[key] = Set(old.keys + new.keys).sorted().filter(isLater).reduce(new) {
                    $0.setting($1, to: old[$1])
                }
            } else if before.graves.contains(key), !new.keys.contains(where: isLater) {
                base[key] = new
            }
        }
        return base
    }
}
