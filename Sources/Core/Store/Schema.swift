import Bus
import Linux
import SQLite
import Text

extension Schema {
    static let ledger = Schema(
        applicationID: 0x4F70_706F,
        steps: [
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
            """,
            """
            CREATE TABLE completions (id TEXT PRIMARY KEY, opp TEXT NOT NULL, name TEXT NOT NULL, at INTEGER NOT NULL,
                doer TEXT);
            CREATE INDEX completions_of_opps ON completions (opp, at);
            CREATE INDEX completions_by_time ON completions (at);
            CREATE TABLE changes (number INTEGER PRIMARY KEY, id TEXT NOT NULL, data TEXT NOT NULL);
            """,
            """
            ALTER TABLE pomodoros RENAME TO old_pomodoros;
            CREATE TABLE pomodoros (id TEXT PRIMARY KEY, at INTEGER NOT NULL, until INTEGER NOT NULL, outcome TEXT NOT NULL,
                activity_id TEXT, activity TEXT, opp TEXT, paused_s INTEGER, interruptions TEXT);
            INSERT INTO pomodoros SELECT id, at, strftime('%s', json_extract(data, '$.end')), json_extract(data, '$.outcome'),
                json_extract(data, '$.activityID'), json_extract(data, '$.activity'), json_extract(data, '$.opp'), NULL,
                nullif(json_extract(data, '$.interruptions'), '[]') FROM old_pomodoros ORDER BY rowid;
            DROP TABLE old_pomodoros;
            CREATE INDEX pomodoros_by_time ON pomodoros (at);
            CREATE INDEX finished_pomodoros ON pomodoros (activity_id, outcome) WHERE outcome = 'finished';
            CREATE TABLE removed_activities (id TEXT PRIMARY KEY, data TEXT NOT NULL);
            CREATE TABLE day_plans (day INTEGER PRIMARY KEY, pomodoros INTEGER NOT NULL);
            INSERT INTO day_plans SELECT json_extract(value, '$.target.day'), json_extract(value, '$.target.pomodoros')
                FROM engine WHERE part = 'desk' AND json_valid(value) AND json_extract(value, '$.target') IS NOT NULL;
            """,
        ])
}

extension Database {
    /// One that is opened for a single command does not have the records checked that grow for good.
    static func ledger(at path: String, creating: Bool, forOneCommand: Bool = false) throws -> Database {
        let database = try Database(path: path, creating: creating)
        database.remedy = { tr("\"opp restore FILE\" goes back to a backup") }
        if creating {
            try Schema.ledger.migrate(
                database, trusting: forOneCommand ? ["completions", "pomodoros", "done_activities"] : nil)
        }
        return database
    }

    /// What is stored, for reading where it cannot be opened as usual. Throws `failure` unless a full disk explains it.
    static func standIn(for path: String, after failure: any Error) throws -> Database {
        guard Files.isDiskFull(at: path.parentPath), Files.exists(path) else { throw failure }
        return try copy(onFullDiskAt: path).migratedCopy()
    }

    /// The same data in the present format, with the file left as it is.
    func migratedCopy() throws -> Database {
        let copy = try copyInMemory()
        try Schema.ledger.migrate(copy)
        return copy
    }
}
