import Bus
import Daemon
import Opps
import Text

/// The engine together with its database. Only the holder of the lock has one: the evaluator, or `opp` in its absence.
package final class Ledger {
    /// While the disk fails, this many effects wait in memory to be recorded.
    private static let unsavedLimit = 10_000

    package private(set) var engine: Engine
    private let path: String
    private let lock: FileLock
    private var database: Database
    private var saved: Snapshot?
    private var unsaved: [Effect] = []
    private var confirmed: [String] = []

    /// Nil if another process is still the writer after `patience`. `settings` are for a new database.
    package init?(at path: String, settings: Settings, patience: Duration = .zero) throws {
        guard let lock = try FileLock(at: path + ".lock", patience: patience) else { return nil }
        self.path = path
        self.lock = lock
        try Backup.putInPlace(of: path)
        database = try Database(forWriting: path)
        let loaded = try database.loadEngine()
        engine = loaded ?? Engine(settings: settings)
        engine.catalogues = Catalogue.named
        saved = loaded?.snapshot
    }

    package static func isInUse(at path: String) throws -> Bool {
        try Files.exists(path + ".lock") && FileLock(at: path + ".lock") == nil
    }

    /// Goes over to the backup that `opp restore` has put ready. False if there is none.
    package func adoptBackup() throws -> Bool {
        guard Backup.isReady(for: path) else { return false }
        database.close()
        try Backup.putInPlace(of: path)
        database = try Database(forWriting: path)
        let loaded = try database.loadEngine()
        engine = loaded ?? Engine(settings: engine.settings)
        engine.catalogues = Catalogue.named
        (saved, unsaved, confirmed) = (loaded?.snapshot, [], [])
        return true
    }

    /// Runs a step of the engine. Its effects may be published once `save` has been tried.
    package func apply(_ step: (inout Engine) -> [Effect]) -> [Effect] {
        let effects = step(&engine)
        unsaved += effects
        if unsaved.count > 2 * Self.unsavedLimit { unsaved.removeFirst(Self.unsavedLimit) }
        return effects
    }

    /// Runs a step and saves it. If that fails, the step is undone.
    package func commit(_ step: (inout Engine) -> [Effect]) throws -> [Effect] {
        let before = (engine, unsaved)
        let effects = apply(step)
        do { try save() } catch {
            (engine, unsaved) = before
            throw error
        }
        return effects
    }

    /// Writes the state, and the effects that led to it, in one transaction.
    package func save() throws {
        let snapshot = engine.snapshot
        // A reading is worth no wait for the disk, since its sensor sends it again.
        try database.transaction(writing: true, isPrecious: !unsaved.isEmpty || snapshot.places != saved?.places) {
            try database.save(snapshot, over: saved)
            for effect in unsaved { try database.record(effect) }
            for id in confirmed { try database.settle(alert: id) }
        }
        (saved, unsaved, confirmed) = (snapshot, [], [])
    }

    /// Notes that a notifier has shown an alert.
    package func confirm(alert id: String) { confirmed = confirmed.suffix(Self.unsavedLimit) + [id] }

    /// What a notifier that has been away must be told: the alerts that should not be on the screen, and then those
    /// that it has not confirmed.
    package func outbox() -> (withdrawn: [String], pending: [Effect]) {
        var withdrawn = (try? database.withdrawnAlerts()) ?? []
        var pending = ((try? database.alerts(onlyPending: true)) ?? []).map { (alert: $0.alert, at: $0.at) }
        for effect in unsaved {
            if case .alert(let alert, let time) = effect { pending.append((alert, time)) }
            if case .withdraw(let id) = effect { withdrawn.append(id) }
        }
        var subjects: Set<String> = []
        withdrawn += pending.reversed().filter { !subjects.insert($0.alert.subject).inserted }.map(\.alert.id)
        let done = Set(confirmed)
        return (withdrawn, pending.filter { !done.contains($0.alert.id) }.map(Effect.alert))
    }

    /// Notes the machine's present state, and returns whether it has stayed awake since the last call.
    package func checkWakefulness() -> Bool {
        let now = Wakefulness.now
        let earlier = try? database.part("wakefulness").map { try Wakefulness(json: JSON(parsing: $0)) }
        // Failing to write it costs only a needless gap at the next start.
        if earlier != now { try? database.setPart("wakefulness", now.json.description) }
        return earlier.map(now.isUnbroken) ?? true
    }
}
