import Bus
import Text

/// The tables, as a list of steps. A database's `user_version` is the number of steps that it has had.
/// A released step is never changed: a new format is a new step.
enum Schema {
    /// "Oppo", so that another program's database is not taken for ours.
    private static let applicationID = 0x4F70_706F

    static let steps = [
        """
        CREATE TABLE places (name TEXT PRIMARY KEY, position INTEGER NOT NULL,
            lat REAL NOT NULL, lon REAL NOT NULL, radius_m REAL NOT NULL, hours TEXT);
        CREATE TABLE opps (name TEXT PRIMARY KEY, position INTEGER NOT NULL, rule TEXT NOT NULL, state TEXT NOT NULL);
        CREATE TABLE readings (topic TEXT PRIMARY KEY, line TEXT NOT NULL);
        CREATE TABLE alerts (number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, at INTEGER NOT NULL, data TEXT NOT NULL,
            is_pending INTEGER NOT NULL, withdrawn INTEGER, answer TEXT, answered_at INTEGER);
        CREATE INDEX pending_alerts ON alerts (number) WHERE is_pending;
        CREATE INDEX withdrawn_alerts ON alerts (withdrawn) WHERE withdrawn IS NOT NULL;
        CREATE TABLE commands (number INTEGER PRIMARY KEY, id TEXT NOT NULL, error TEXT);
        CREATE TABLE pomodoros (id TEXT PRIMARY KEY, at INTEGER NOT NULL, data TEXT NOT NULL);
        CREATE TABLE done_activities (id TEXT PRIMARY KEY, at INTEGER NOT NULL, data TEXT NOT NULL);
        CREATE TABLE fences (position INTEGER PRIMARY KEY, data TEXT NOT NULL);
        CREATE TABLE history (number INTEGER PRIMARY KEY, start INTEGER NOT NULL, is_checkpoint INTEGER NOT NULL,
            opening BLOB NOT NULL, lines BLOB);
        CREATE TABLE history_lines (number INTEGER PRIMARY KEY, line TEXT NOT NULL);
        CREATE TABLE engine (part TEXT PRIMARY KEY, value TEXT NOT NULL);
        """
    ]

    /// How many steps the database has had. Throws if it is not one that this program may touch.
    static func version(of database: Database) throws -> Int {
        func number(_ sql: String) throws -> Int { try database.query(sql) { $0.integer(0) }.first ?? 0 }
        let version = try number("PRAGMA user_version")
        let isEmpty = try version == 0 && number("SELECT count(*) FROM sqlite_master") == 0
        guard try isEmpty || number("PRAGMA application_id") == applicationID, version >= 0 else {
            throw Fault(tr("\(database.path) is not an Opportunity database; move it away"))
        }
        guard version <= steps.count else {
            throw Fault(
                tr(
                    "\(database.path) has format \(version), from a newer Opportunity; this one reads up to \(steps.count)"
                ))
        }
        return version
    }

    /// Nothing is written unless the database is ours and sound.
    static func migrate(_ database: Database) throws {
        let version = try version(of: database)
        let verdict = try database.query("PRAGMA quick_check(1)") { $0.text(0) }.joined()
        guard verdict == "ok" else { throw database.damaged(verdict.split(separator: "\n").last ?? "") }
        // Under systemd no folder for temporary files can be written.
        try database.script("PRAGMA journal_mode = WAL; PRAGMA temp_store = MEMORY")
        // Old locations are really gone once they are deleted, and the log does not keep its largest size.
        try database.script("PRAGMA secure_delete = ON; PRAGMA journal_size_limit = 4194304; PRAGMA cache_size = -512")
        guard version < steps.count else { return }
        try database.transaction(writing: true) {
            for step in steps.dropFirst(version) { try database.script(step) }
            try database.script("PRAGMA application_id = \(applicationID); PRAGMA user_version = \(steps.count)")
        }
    }
}

extension Database {
    convenience init(forWriting path: String) throws {
        try self.init(path: path, creating: true)
        try Schema.migrate(self)
    }

    /// The same data in the present format, with the file left as it is.
    func migratedCopy() throws -> Database {
        let copy = try copyInMemory()
        try Schema.migrate(copy)
        return copy
    }
}
