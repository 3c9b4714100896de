import Bus
import Client
import ForeignTasks
import ICalendar
import Notation
import Opps
import Store
import Text

/// One pass over a source's tasks.
///
/// The store is written first, then the Opps, and the links last. After a crash between any two, the next round finds that both
/// sides have made the same change.
struct SyncRound {
    /// More removals than this are many, and so are three that are over half of all.
    private static let mostRemovals = 10

    private let store: any TaskStore
    private let session: Session
    private let removals: TaskSync.Removals
    private let listing: Listing
    private let trackers: [String: Tracker]
    private let unusable: Set<String>
    private var translator: TaskTranslator
    private var update: TaskUpdate
    private(set) var links: [String: TaskLink]
    private(set) var outcome = TaskSync.Outcome()
    /// Whether another program changed a task just before it was to be written.
    private(set) var hasClashed = false

    init(with store: any TaskStore, links: [String: TaskLink], removals: TaskSync.Removals, in session: Session) throws
    {
        self.store = store
        self.links = links
        self.removals = removals
        self.session = session
        listing = try Listing(of: store, knowing: links, in: session.settings.zone)
        let engine = try session.engine()
        trackers = Dictionary(engine.trackers.map { ($0.key, $0) }) { first, _ in first }
        unusable = Set(engine.setAside.map(\.key))
        translator = TaskTranslator(settings: session.settings, places: engine.places, now: session.now)
        update = TaskUpdate(engine)
        outcome.problems = listing.problems
        outcome.lists = listing.lists.map(\.name)
    }

    mutating func run() throws {
        var gone: [String] = []
        // Those that have an Opp go first, so that a task that has been finished gives up its name to its successor.
        let keys = Set(links.keys).union(listing.entries.keys).subtracting(unusable).sorted()
        for key in keys.filter({ trackers[$0] != nil }) + keys.filter({ trackers[$0] == nil }) {
            try attempting(key) { round in
                if try round.isRemovedOnOneSide(key) { gone.append(key) } else { try round.bringInStep(key) }
            }
        }
        try settleRemovals(of: gone)
        try sendNewOpps()
        update.add(translator.places)
        if let command = update.command(isImport: false) { try session.send(command) }
    }

    /// What is wrong with one task does not hold up the others.
    private mutating func attempting(_ key: String, _ work: (inout SyncRound) throws -> Void) throws {
        do { try work(&self) } catch  where error is Refusal || error is Mistake {
            outcome.problems.append("\(name(of: key)): \(error)")
        }
    }

    private func name(of key: String) -> String { trackers[key]?.opp.name ?? listing.entries[key]?.toDo.title ?? key }

    private func base(of key: String) -> ToDo? {
        links[key].flatMap { try? ToDo.all(in: Array($0.text.utf8), zone: translator.zone).first }
    }

    /// Whether one side has removed an open task that the other has not touched. A change beats a removal.
    private func isRemovedOnOneSide(_ key: String) throws -> Bool {
        guard let link = links[key], let rule = link.rule else { return false }
        switch (trackers[key], listing.entries[key]) {
        case (let tracker?, nil):
            let isSameName = TaskUpdate.isName(
                tracker.opp.name, for: TaskTranslator.name(for: base(of: key)?.title ?? ""))
            return !listing.addresses.contains(link.address) && !tracker.isFinished && tracker.opp.rule == rule
                && isSameName
        case (nil, let entry?):
            guard let base = base(of: key), !base.isClosed, !entry.toDo.isClosed, try lastCompletion(of: key) == nil
            else { return false }
            return (base.title, base.notes, base.due) == (entry.toDo.title, entry.toDo.notes, entry.toDo.due)
        default: return false
        }
    }

    /// A task that was done here may have left the Opps before it could be synced.
    private func lastCompletion(of key: String) throws -> Completion? {
        guard let link = links[key], link.rule != nil, let base = base(of: key), !base.isClosed, !base.repeats else {
            return nil
        }
        return try LedgerReader(at: session.paths.database).completions(of: key).map(\.completion).last {
            !link.completions.contains($0.id)
        }
    }

    private mutating func bringInStep(_ key: String) throws {
        switch (trackers[key], listing.entries[key]) {
        case (let tracker?, let entry?):
            try merge(tracker, with: entry.toDo, at: entry.stored.address, in: entry.list, replacing: entry.stored)
        case (nil, let entry?):
            try take(entry, as: key)
        case (let tracker, nil):
            guard let link = links[key], !listing.addresses.contains(link.address) else { return }
            if let tracker, !tracker.isFinished { try putBack(tracker, as: link) } else { links[key] = nil }
        }
    }

    private mutating func putBack(_ tracker: Tracker, as link: TaskLink) throws {
        guard let toDo = base(of: tracker.key), let list = listing.lists.first(where: { $0.address == link.list })
        else {
            // Its list is gone, so it goes on as an Opp alone.
            links[tracker.key] = nil
            return
        }
        try merge(tracker, with: toDo, at: link.address, in: list, replacing: nil)
    }

    /// A task that has no Opp gets one, unless it is done.
    private mutating func take(_ entry: Listing.Entry, as key: String) throws {
        var link = TaskLink(
            address: entry.stored.address, list: entry.list.address, version: entry.stored.version,
            text: entry.stored.text)
        if !entry.toDo.isClosed, let completion = try lastCompletion(of: key) {
            var toDo = entry.toDo
            toDo.close(at: completion.at)
            guard try write(&toDo, into: &link, replacing: entry.stored) else { return }
        } else if !entry.toDo.isClosed {
            link.rule = try put(entry.toDo, in: entry.list, as: key).rule
        }
        links[key] = link
    }

    private mutating func merge(
        _ tracker: Tracker, with given: ToDo, at address: String, in list: TaskList, replacing stored: StoredTask?
    ) throws {
        let key = tracker.key
        let merge = try TaskMerge(tracker, into: given, in: list.name, since: links[key], by: translator)
        var toDo = merge.toDo
        var link = TaskLink(address: address, list: list.address, version: stored?.version, text: stored?.text ?? "")
        if stored == nil || toDo.text != given.text {
            guard try write(&toDo, into: &link, replacing: stored) else { return }
            if merge.hasConflict { outcome.conflicts.append(tracker.opp.name) }
        }
        let opp = try put(toDo, in: list, as: key)
        link.rule = opp.rule
        link.postponedUntil = tracker.postponedUntil
        link.completions = tracker.state.progress.completions.map(\.id)
        if merge.isDoneAnew {
            let completion = merge.completion(at: session.now)
            update.complete(key, named: opp.name, as: completion, isLast: toDo.isClosed)
            link.completions.append(completion.id)
            outcome.received.insert(key)
        } else if tracker.isFinished, !toDo.isClosed {
            update.reopen(key)
            outcome.received.insert(key)
        }
        links[key] = link
    }

    private mutating func write(_ toDo: inout ToDo, into link: inout TaskLink, replacing stored: StoredTask?) throws
        -> Bool
    {
        toDo.stamp(at: session.now)
        guard try store.write(toDo.text, to: link.address, replacing: stored?.version) else {
            hasClashed = true
            return false
        }
        link.text = toDo.text
        link.version = nil
        outcome.sent.insert(link.address)
        return true
    }

    private mutating func put(_ toDo: ToDo, in list: TaskList, as key: String) throws -> Opp {
        let result = try translator.translate(ForeignTask(toDo, list: list.name), keepsRest: false)
        var opp = result.opp
        // Only a task can be finished.
        if toDo.isClosed, opp.goal?.isTask != true {
            opp.options.goal = .task(by: nil)
            opp.options.warning = nil
        }
        opp = update.put(opp, as: key, isListed: true)
        update.markOwed(key, since: result.owedSince)
        if opp != trackers[key]?.opp {
            outcome.received.insert(key)
            if !toDo.isClosed { outcome.notes += result.omissions.map { "\(opp.name): \($0)" } }
        }
        return opp
    }

    private mutating func settleRemovals(of keys: [String]) throws {
        let linked = links.values.count { $0.rule != nil }
        let areMany = keys.count > Self.mostRemovals || (keys.count >= 3 && 2 * keys.count > linked)
        for key in keys {
            guard let link = links[key] else { continue }
            let isDoubtful = areMany || !listing.filledLists.contains(link.list)
            try attempting(key) { round in
                switch isDoubtful ? round.removals : .carryOut {
                case .hold: round.outcome.held.append(round.name(of: key))
                case .carryOut: try round.remove(key)
                case .takeBack: try round.bringInStep(key)
                }
            }
        }
    }

    private mutating func remove(_ key: String) throws {
        if let stored = listing.entries[key]?.stored {
            guard try store.remove(stored.address, version: stored.version) else {
                hasClashed = true
                return
            }
            outcome.sent.insert(stored.address)
        } else {
            update.remove(key)
            outcome.received.insert(key)
        }
        links[key] = nil
    }

    /// A thing to do that was made here goes to the list that its option `list` names.
    private mutating func sendNewOpps() throws {
        let lists = Dictionary(listing.lists.map { ($0.name.folded, $0) }) { first, _ in first }
        for (key, tracker) in trackers.sorted(by: { $0.key < $1.key })
        where links[key] == nil && listing.entries[key] == nil {
            let isTask = tracker.opp.goal?.isTask == true || tracker.opp.goal == .repeatingTask
            guard isTask, !tracker.isFinished, !TaskKey.isForeign(key), update.has(key),
                let list = tracker.opp.options.list.flatMap({ lists[$0.folded] })
            else { continue }
            try attempting(key) { round in
                var toDo = try ToDo(tracker, in: list.name, by: round.translator, at: round.session.now)
                var link = TaskLink(
                    address: "\(list.address)opportunity-\(key.fingerprint).ics", list: list.address, version: nil,
                    text: "")
                guard try round.write(&toDo, into: &link, replacing: nil) else { return }
                link.rule = try round.put(toDo, in: list, as: key).rule
                link.completions = tracker.state.progress.completions.map(\.id)
                round.links[key] = link
            }
        }
    }
}
