import Bus
import Daemon
import Opps

/// The engine together with its database. Only the holder of the lock has one: the evaluator, or `opp` in its absence.
package final class Ledger {
    package private(set) var engine: Engine
    private let database: Database
    private let lock: FileLock
    private var saved: Snapshot?

    /// Nil if another process is still the writer after `patience`. `settings` are for a new database.
    package init?(at path: String, settings: Settings, patience: Duration = .zero) throws {
        guard let lock = try FileLock(at: path + ".lock", patience: patience) else { return nil }
        self.lock = lock
        database = try Database(path: path, creating: true)
        try Schema.migrate(database)
        // Under systemd no folder for temporary files can be written.
        try database.script("PRAGMA temp_store = MEMORY")
        let loaded = try database.loadEngine()
        engine = loaded ?? Engine(settings: settings)
        saved = loaded?.snapshot
    }

    package static func isInUse(at path: String) throws -> Bool {
        try Files.exists(path + ".lock") && FileLock(at: path + ".lock") == nil
    }

    /// Runs a step of the engine and commits its new state with its effects. Only then may they be published.
    /// If the commit fails, the step is undone.
    package func commit(_ step: (inout Engine) -> [Effect]) throws -> [Effect] {
        var changed = engine
        let effects = step(&changed)
        let snapshot = changed.snapshot
        // A reading is worth no wait for the disk, since its sensor sends it again.
        let isPrecious = !effects.isEmpty || snapshot.places != saved?.places
        try database.script("PRAGMA synchronous = \(isPrecious ? "FULL" : "NORMAL")")
        try database.transaction(writing: true) {
            try database.save(snapshot, over: saved)
            for effect in effects { try database.record(effect) }
        }
        (engine, saved) = (changed, snapshot)
        return effects
    }

    /// The alerts that no notifier has confirmed. Of several from one Opp, or of one kind, only the latest is kept.
    package func pendingAlerts() throws -> [AlertRecord] {
        var subjects: Set<[String?]> = []
        var latest: [AlertRecord] = []
        for record in try database.alerts(onlyPending: true).reversed() {
            if subjects.insert([record.alert.kind, record.alert.opp]).inserted {
                latest.append(record)
            } else {
                try settle(alert: record.alert.id)
            }
        }
        return latest.reversed()
    }

    package func settle(alert id: String) throws { try database.settle(alert: id) }

    /// Notes the machine's present state, and returns whether it has stayed awake since the last call.
    package func checkWakefulness() throws -> Bool {
        let now = Wakefulness.now
        let earlier = try database.part("wakefulness").map { try Wakefulness(json: JSON(parsing: $0)) }
        if earlier != now { try database.setPart("wakefulness", now.json.description) }
        return earlier.map(now.isUnbroken) ?? true
    }
}

/// A look at the database that needs no lock and changes nothing.
package struct LedgerReader {
    private let database: Database?

    package init(at path: String) throws {
        let opened = try Files.exists(path) ? Database(path: path, creating: false) : nil
        database = try opened.flatMap { try Schema.version(of: $0) == 0 ? nil : $0 }
    }

    package func engine() throws -> Engine? { try database?.loadEngine() }

    /// The latest ones, oldest first.
    package func alerts(limit: Int) throws -> [AlertRecord] { try database?.alerts(limit: limit) ?? [] }
}

extension Database {
    fileprivate func loadEngine() throws -> Engine? {
        do {
            return try transaction(writing: false) { try loadSnapshot().map(Engine.init) }
        } catch  where !"\(error)".hasPrefix(path) {
            throw Fault("\(path) is damaged: \(error)")
        }
    }
}

extension Settings {
    /// The engine's settings as the user's configuration has them now.
    package init(_ config: Config) throws {
        let lastYear = Day(year: Day(containing: Timestamp.now.unixSeconds).date.year - 1, month: 1, day: 1)
        try self.init(
            zone: config.zone().trimmed(before: Instant(seconds: lastYear.startSeconds)), units: config.value(.units))
    }
}
