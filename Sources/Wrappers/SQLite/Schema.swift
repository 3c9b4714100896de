import Bus
import Text

/// The tables, as a list of steps. A database's `user_version` is the number of steps that it has had.
/// A released step is never changed: a new format is a new step.
package struct Schema: Sendable {
    /// So that another program's database is not taken for this one.
    private let applicationID: Int
    package let steps: [String]

    package init(applicationID: Int, steps: [String]) {
        self.applicationID = applicationID
        self.steps = steps
    }

    /// Makes it if there is none, and brings it up to date.
    package func open(_ path: String) throws -> Database {
        let database = try Database(path: path, creating: true)
        try migrate(database)
        return database
    }

    /// How many steps the database has had. Throws if it is not one that this program may touch.
    package func version(of database: Database) throws -> Int {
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

    /// Nothing is written unless the database is ours and sound. The tables `trusted` are left out of that check.
    package func migrate(_ database: Database, trusting trusted: [String]? = nil) throws {
        let version = try version(of: database)
        try check(database, trusting: version == steps.count ? trusted : nil)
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

    private func check(_ database: Database, trusting trusted: [String]?) throws {
        let others = """
            SELECT quick_check FROM sqlite_master, pragma_quick_check(sqlite_master.name)
            WHERE type = 'table' AND name NOT IN (SELECT value FROM json_each(?))
            """
        let verdicts =
            try trusted.map { try database.query(others, [.text($0.json.description)]) { $0.text(0) } }
            ?? database.query("PRAGMA quick_check(1)") { $0.text(0) }
        guard let verdict = verdicts.first(where: { $0 != "ok" }) else { return }
        throw database.damaged(verdict.split(separator: "\n").last ?? "")
    }
}
