import Bus
import Client
import Opps
import Sharing
import Text

extension Share {
    /// With each Opp under the name that it has now.
    package func asNamed(in engine: Engine) -> Share {
        let names = Dictionary(engine.trackers.map { ($0.id, $0.opp.name) }) { $1 }
        var share = self
        share.opps = opps.map { Entry(name: $0.id.flatMap { names[$0] } ?? $0.name, id: $0.id) }
        return share
    }

    /// Shares this very Opp, and none that takes its name later.
    package mutating func add(_ tracker: Tracker) {
        guard !opps.contains(where: { $0.id == tracker.id }) else { return }
        // The friend may know another Opp by this name, which then goes by its present one no longer.
        opps = opps.filter { $0.name != tracker.opp.name } + [Entry(name: tracker.opp.name, id: tracker.id)]
    }
}

extension Session {
    package func set(_ share: Share, with friend: String) throws {
        try server().call("PUT", "friends/" + friend.percentEncoded, share.data)
        _ = try friends()
    }

    package func remove(friend: String) throws { try shutOut("friends/" + friend.percentEncoded) }

    package func revoke(device: String) throws { try shutOut("devices/" + device.percentEncoded) }

    /// The look before lets this device know who it is that the look after no longer finds. Neither may stand in the way of
    /// the removal, and the second fails if what was removed was this very device.
    private func shutOut(_ path: String) throws {
        _ = try? friends()
        try server().call("DELETE", path)
        _ = try? friends()
    }

    /// Ties each shared name to its Opp, and ends the shares of Opps whose items are `deleted`.
    func tidyShares(deleted: Set<String>) throws {
        let gone = Set(deleted.compactMap { ItemKind.opp.id(in: $0)?.fingerprint })
        for friend in try friends() {
            guard var share = friend.share, !share.opps.isEmpty else { continue }
            let trackers = try engine().trackers
            share.opps = share.opps.compactMap { entry in
                let id = entry.id ?? trackers.first { $0.opp.name == entry.name }?.id ?? entry.name.fingerprint
                return gone.contains(id) ? nil : Share.Entry(name: entry.name, id: id)
            }
            if share != friend.share { try set(share, with: friend.name) }
        }
    }
}
