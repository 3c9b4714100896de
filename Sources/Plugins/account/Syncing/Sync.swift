import Bus
import Client
import Linux
import Opps
import Store
import Text

/// Brings this device and the server together: pull, merge, apply, push. It can be cut off anywhere and run again.
package struct Sync {
    package struct Outcome: Sendable {
        package fileprivate(set) var received = 0
        package fileprivate(set) var sent = 0
        package fileprivate(set) var revision = 0
        package fileprivate(set) var conflicts: [Conflict] = []
        fileprivate var deleted: Set<String> = []
    }

    private static let pushBytes = 2 << 20
    private static let mostPushes = 16

    private let session: Session
    private var folder: String { session.paths.folder(of: "account") }

    package init(_ session: Session) { self.session = session }

    /// As of the last sync: what has not been sent since, and the conflicts.
    package func standing() throws -> (unsent: Int, conflicts: [Conflict]) {
        let holdings = try LocalItems(session)
        let replica = try Replica(stamp: holdings.stamp, in: folder) ?? Replica()
        return (count(Changes(from: replica.server, to: mine(holdings.items, replica))), conflicts(in: replica))
    }

    package func run(clearingConflicts: Bool = false) throws -> Outcome {
        let server = try session.server()
        let lock = try FileLock.hold(
            at: folder + "/lock", patience: .seconds(60), busy: tr("another sync is still running"))
        defer { withExtendedLifetime(lock) {} }
        let profile = try server.call("GET", "account")
        let account: String = try profile.required("id")
        // Only a server that lists its devices can be held to what the user has ended.
        let isWatchful = profile["tells_access"] == true
        let favours = try isWatchful ? session.countFavours(of: session.friends()) : []
        var outcome = Outcome()
        var setbacks = 0
        while true {
            do {
                guard try round(with: server, as: account, clearingConflicts: clearingConflicts, &outcome) else {
                    continue
                }
                if !favours.isEmpty { try server.call("POST", "favours/receipt", JSONObject(["ids": favours])) }
                if isWatchful { try session.tidyShares(deleted: outcome.deleted) }
                return outcome
            } catch {
                setbacks += 1
                // Another device, or the user, was quicker.
                guard setbacks < 10,
                    (error as? Server.Refusal)?.status == 409
                        || OppRefusal.changedMeanwhile.isCause(of: error)
                else { throw error }
            }
        }
    }

    /// Returns whether all is done.
    private func round(with server: Server, as account: String, clearingConflicts: Bool, _ outcome: inout Outcome)
        throws -> Bool
    {
        let holdings = try LocalItems(session)
        let stored = try Replica(stamp: holdings.stamp, in: folder)
        var replica = stored?.account == account ? stored ?? Replica() : Replica()
        var own = mine(holdings.items, replica)
        if clearingConflicts { own = own.filter { ItemKind(of: $0.key) != .conflict } }
        let before = replica
        var (base, pulled, hasGoneBack) = try pull(from: server, into: &replica)
        outcome.revision = replica.revision
        outcome.conflicts = conflicts(in: replica)
        outcome.deleted = replica.graves
        guard
            !pulled.list.isEmpty || !Changes(from: replica.server, to: own).list.isEmpty || stored?.account != account
                || hasGoneBack
        else { return true }
        var notes: [Conflict] = []
        let isRestored = stored == nil && holdings.stamp != nil
        if isRestored {
            let restored = try LedgerReader(at: session.paths.database).restoredItems(stamp: holdings.stamp)
            (base, notes) = MergeBase.afterRestore(of: restored ?? own, mine: own, server: replica)
        } else if hasGoneBack {
            base = MergeBase.afterRollback(from: before, to: replica)
        }
        let merge = Merge(base: base, mine: own, theirs: replica.server, noting: notes)
        let outgoing = replica.versions.stamped(
            Changes(from: replica.server, to: merge.items), over: replica.server, graves: replica.graves,
            lost: hasGoneBack ? (before.server, before.versions) : nil)
        var bytes = 0
        let part = Changes(
            Array(
                outgoing.list.sorted { rank($0) < rank($1) }.prefix { change in
                    defer { bytes += change.key.utf8.count + (change.value?.json.description.utf8.count ?? 0) + 30 }
                    return bytes < Self.pushBytes
                }))
        replica.account = account
        replica.wanted = merge.items
        // One that is sent again is the same push, so a server that is long away does not make them many.
        let push = replica.pushes.first { $0.changes.json == part.json } ?? Replica.Push(part)
        if !part.list.isEmpty {
            replica.pushes = replica.pushes.filter { $0.id != push.id }.suffix(Self.mostPushes - 1) + [push]
        }
        let stamp = Line.newID()
        try holdings.become(merge.items, formerKeys: merge.formerKeys, stamp: stamp) {
            replica.seen = $0
            try replica.save(stamp: stamp, in: folder)
        }
        try Replica.removeAll(but: stamp, in: folder)
        outcome.received += count(Changes(from: base, to: Changes(pulled.list).applied(to: base)))
        if !part.list.isEmpty {
            replica.revision = try server.call("POST", "items", push.data + JSONObject(["base": replica.revision]))
                .required("revision")
            replica.take(part)
            replica.tag = push.id
            replica.pushes = []
            try replica.save(stamp: stamp, in: folder)
            outcome.sent += count(part)
        }
        outcome.revision = replica.revision
        outcome.conflicts = conflicts(in: replica)
        outcome.deleted = replica.graves
        return part.list.count == outgoing.list.count
    }

    /// Returns the last state that the device and the server are known to have had in common, and what came after it.
    private func pull(from server: Server, into replica: inout Replica) throws -> (
        base: Items, pulled: Changes, hasGoneBack: Bool
    ) {
        var page = try server.call("GET", "items?since=\(replica.revision)")
        let hasGoneBack = page["since_push"] != replica.tag?.json
        if hasGoneBack {
            replica.forgetServer()
            page = try server.call("GET", "items?since=0")
        }
        let arrived = replica.pushes.first { page["next_push"] == $0.id.json }
        let base = arrived?.changes.withoutVersions.applied(to: replica.server) ?? replica.server
        var pulled: Changes = try page.required("items")
        while try page.required("more") {
            page = try server.call("GET", "items?since=\(page.required("revision", as: Int.self))")
            pulled.list += try page.required("items", as: Changes.self).list
        }
        // The server takes a push only on top of its latest revision, so the others can no longer arrive.
        if !pulled.list.isEmpty { replica.pushes = [] }
        replica.revision = try page.required("revision")
        replica.tag = try page.optional("push")
        return (base, replica.take(pulled), hasGoneBack)
    }

    /// What was wanted, with the fields that the user has changed since.
    private func mine(_ present: Items, _ replica: Replica) -> Items {
        Changes(from: replica.seen, to: present).list.reduce(into: replica.wanted) { items, change in
            guard let new = change.value, let old = replica.seen[change.key], let wanted = items[change.key] else {
                items[change.key] = change.value
                return
            }
            items[change.key] = Set(old.keys + new.keys).sorted().filter { old[$0] != new[$0] }.reduce(wanted) {
                $0.setting($1, to: new[$1])
            }
        }
    }

    /// Where it takes several pushes, no Opp is ever without its places.
    private func rank(_ change: (key: String, value: JSONObject?)) -> Int {
        guard ItemKind(of: change.key) == .place else { return 1 }
        return change.value == nil ? 2 : 0
    }

    private func count(_ changes: Changes) -> Int {
        changes.list.count { ![.order, .conflict, .done, .completion, .removed].contains(ItemKind(of: $0.key)) }
    }

    private func conflicts(in replica: Replica) -> [Conflict] {
        replica.wanted.filter { ItemKind(of: $0.key) == .conflict }.sorted { $0.key < $1.key }.compactMap {
            try? Conflict(data: $0.value)
        }
    }
}
