import Bus
import Opps
import Text

extension Engine {
    /// The Opp with this name, in any case if that leaves no doubt.
    package func tracker(named name: String) throws -> Tracker {
        let folded = name.trimmed.folded
        let alike = trackers.filter { $0.opp.name.folded == folded }
        if alike.isEmpty, let meant = try? name.uniqueMatch(among: trackers, by: \.opp.name),
            setAside.allSatisfy({ $0.name != name })
        {
            throw OppRefusal.noOpp.fault(name, meant.opp.name)
        }
        return try alike.count == 1 ? alike[0] : trackers[index(ofOpp: name)]
    }

    /// For a command that only looks, a part of the name will do.
    package func tracker(lookingUp name: String) throws -> Tracker {
        do { return try tracker(named: name) } catch {
            guard let meant = try? tracker(matching: name) else { throw error }
            return meant
        }
    }
}
