import Bus
import EventLoop
import Linux
import Opps
import SQLite
import Text

/// The engine together with its database. Only the holder of the lock has one: the evaluator, or `opp` in its absence.
package final class Ledger {
    /// While the disk fails, this many effects wait in memory to be recorded.
    private static let unsavedLimit = 10_000

    package private(set) var engine: Engine
    private let path: String
    private let lock: FileLock
    private var database: Database
    /// Whether `database` is only a copy in memory, because the disk was full at the start.
    private var isOnStandIn = false
    private var saved: Snapshot?
    private var unsaved: [Effect] = []
    private var confirmed: [String] = []
    private var history = HistoryWriter()

    /// Nil if another process is still the writer after `patience`. `settings` are for a new database, and an `earlier` look at
    /// the engine spares reading its Opps again.
    package init?(
        at path: String, settings: EngineSettings, patience: Duration = .zero, forOneCommand: Bool = false,
        after earlier: Engine? = nil
    )
        throws
    {
        guard let lock = try FileLock(at: path + ".lock", patience: patience) else { return nil }
        self.path = path
        self.lock = lock
        try Backup.putInPlace(of: path)
        do {
            database = try Database.ledger(at: path, creating: true, forOneCommand: forOneCommand)
        } catch {
            database = try Database.standIn(for: path, after: error)
            isOnStandIn = true
        }
        engine = Engine(settings: settings)
        try load(after: earlier)
    }

    /// Takes the engine from the database. An empty one gives a new engine with the present settings.
    private func load(after earlier: Engine? = nil) throws {
        let loaded = try database.loadEngine(after: earlier)
        engine = loaded ?? Engine(settings: engine.settings)
        engine.catalogues = Catalogue.named
        engine.notesChanges = true
        saved = loaded.map(Self.stored)
    }

    /// What the database is known to hold. Opps that are set aside have changed places, so then all are written again.
    private static func stored(_ engine: Engine) -> Snapshot {
        var snapshot = engine.snapshot
        if !engine.setAside.isEmpty {
            snapshot.opps = snapshot.opps.map { Snapshot.Entry(name: $0.name, rule: "", state: $0.state) }
        }
        return snapshot
    }

    package static func isInUse(at path: String) -> Bool { FileLock.isHeld(at: path + ".lock") }

    /// Goes over to the backup that `opp restore` has put ready. False if there is none.
    package func adoptBackup() throws -> Bool {
        guard Backup.isReady(for: path) else { return false }
        database.close()
        try Backup.putInPlace(of: path)
        database = try Database.ledger(at: path, creating: true)
        try load()
        unsaved = []
        confirmed = []
        history = HistoryWriter()
        isOnStandIn = false
        return true
    }

    /// Runs a step of the engine. Its effects may be published once `save` has been tried.
    package func apply(_ step: (inout Engine) -> [Effect]) -> [Effect] {
        let effects = step(&engine)
        unsaved += effects.filter { if case .demand = $0 { false } else { true } }
        if unsaved.count > 2 * Self.unsavedLimit { unsaved.removeFirst(Self.unsavedLimit) }
        // How to undo a change is only for the database.
        return effects.filter { if case .changed = $0 { false } else { true } }
    }

    /// Runs a step and saves it, with the line that it is for. If that fails, the step is undone.
    package func commit(_ line: Line? = nil, _ step: (inout Engine) -> [Effect]) throws -> [Effect] {
        let before = (engine, unsaved, history)
        let effects = apply(step)
        if let line { history.note(line) }
        do { try save() } catch {
            (engine, unsaved, history) = before
            throw error
        }
        return effects
    }

    /// Writes the state, and the effects that led to it, in one transaction. With `mayWait`, readings that only say
    /// again what is saved stay in memory, so that an idle machine's disk can sleep.
    package func save(mayWait: Bool = false) throws {
        try leaveStandIn()
        let snapshot = engine.takeSnapshot(sharing: saved?.opps ?? [])
        if mayWait, unsaved.isEmpty, confirmed.isEmpty, !history.isUrgent, history.unsavedBytes < 1 << 18, let saved,
            snapshot.repeats(saved)
        {
            return
        }
        history.turnPage(engine, isIdle: unsaved.isEmpty)
        // A reading is worth no wait for the disk, since its sensor sends it again.
        try database.transaction(writing: true, isPrecious: !unsaved.isEmpty || snapshot.places != saved?.places) {
            try database.save(snapshot, over: saved)
            for effect in unsaved { try database.record(effect) }
            for id in confirmed { try database.settle(alert: id) }
            try history.write(to: database, at: engine.now)
        }
        history.markSaved()
        saved = snapshot
        unsaved = []
        confirmed = []
    }

    private func leaveStandIn() throws {
        guard isOnStandIn else { return }
        database = try Database.ledger(at: path, creating: true)
        isOnStandIn = false
    }

    /// Zero turns the history off, and removes what there is.
    package func keepHistory(for length: Span) throws {
        if length == .zero, history.retention != .zero, try database.historySummary() != nil { try clearHistory() }
        history.keep(for: length)
    }

    /// Adds a line that the engine has just handled to the history, if a replay or a backtest could need it.
    package func note(_ line: Line, as message: Message, hadEffect: Bool) {
        switch message.content {
        case .reading where line.source == Topic.mockSource:
            if line.data == nil { history.resume(engine, awaySince: message.time) }
        case .gap(let gap) where gap.to < gap.from:
            // A replay that has passed over the time of a clock that was ahead goes on from this chapter.
            history.resume(engine, awaySince: message.time, gap: gap)
        case .reading where !line.topic.hasPrefix(Topic.statusPrefix) || engine.isNeeded(line.topic), .command, .gap:
            history.note(line)
        case .reading, .tick:
            if hadEffect { history.note(Line(at: Timestamp(message.time), topic: Topic.tick, data: nil)) }
        }
    }

    /// Notes that the engine was not given every line since `time`.
    package func noteAbsence(since time: Instant, gap: Gap?) { history.resume(engine, awaySince: time, gap: gap) }

    package func clearHistory() throws {
        try leaveStandIn()
        try database.transaction(writing: true) { try database.clearHistory() }
        history.forget()
        try database.script("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)")
    }

    /// Frees the database's cache, which only costs the next save a few reads.
    package func releaseCache() { try? database.script("PRAGMA shrink_memory") }

    /// Notes that a notifier has shown an alert.
    package func confirm(alert id: String) { confirmed = confirmed.suffix(Self.unsavedLimit) + [id] }

    /// What a notifier that has been away must be told.
    package struct Outbox {
        /// The alerts that should not be on the screen.
        package let withdrawn: [String]
        /// The alerts that it has not confirmed.
        package let pending: [Effect]
        /// Why the database could not be read. The lists then have only what is still in memory.
        package let failure: (any Error)?
    }

    package func outbox() -> Outbox {
        var withdrawn: [String] = []
        var pending: [(alert: Alert, at: Instant)] = []
        var failure: (any Error)?
        do {
            withdrawn = try database.withdrawnAlerts()
            pending = try database.alerts(onlyPending: true).map { ($0.alert, $0.at) }
        } catch {
            failure = error
        }
        for effect in unsaved {
            if case .alert(let alert, let time) = effect { pending.append((alert, time)) }
            if case .withdraw(let id) = effect { withdrawn.append(id) }
        }
        var subjects: Set<String> = []
        withdrawn += pending.reversed().filter { !subjects.insert($0.alert.subject).inserted }.map(\.alert.id)
        let done = Set(confirmed)
        let unconfirmed = pending.filter { !done.contains($0.alert.id) }.map(Effect.alert)
        return Outbox(withdrawn: withdrawn, pending: unconfirmed, failure: failure)
    }

    /// Notes the machine's present state, and returns the gap since the last call, if there is one.
    package func checkWakefulness(at time: Instant) -> Gap? {
        let now = Wakefulness.now
        let earlier = try? database.part("wakefulness").map { try Wakefulness(json: JSON(parsing: $0)) }
        // Failing to write it costs only a needless gap at the next start.
        if earlier != now { try? database.setPart("wakefulness", now.json.description) }
        return engine.now.flatMap { now.gap(since: earlier, last: $0, now: time) }
    }
}

extension Snapshot {
    /// Whether a restart from `saved` would know as much.
    fileprivate func repeats(_ saved: Snapshot) -> Bool {
        guard let now = pulse.now, let then = saved.pulse.now, then <= now, now - then < .minutes(45) else {
            return false
        }
        var same = saved
        same.pulse.now = now
        same.readings = readings
        return same == self
            && readings.allSatisfy { topic, new in
                guard let old = saved.readings[topic] else { return false }
                guard old != new else { return true }
                guard old.staleAt > now + .minutes(30), old.line.source == new.line.source else { return false }
                guard case .location(let before) = old.content, case .location(let after) = new.content else {
                    return old.line.data == new.line.data
                }
                return before.position.distance(to: after.position) < .metres(50)
            }
    }
}
