import Bus
import CSQLite
import Glibc
import Text

/// A connection to SQLite. Values reach it only as bound parameters.
package final class Database {
    package enum Value {
        case null
        case integer(Int)
        case real(Double)
        case text(String)
        case blob([UInt8])

        package init(_ text: String?) { self = text.map(Value.text) ?? .null }
    }

    package struct Row {
        fileprivate let statement: OpaquePointer

        package func integer(_ column: Int32) -> Int { Int(sqlite3_column_int64(statement, column)) }
        package func real(_ column: Int32) -> Double { sqlite3_column_double(statement, column) }
        package func optionalInteger(_ column: Int32) -> Int? { isNull(column) ? nil : integer(column) }
        package func optionalText(_ column: Int32) -> String? { isNull(column) ? nil : text(column) }
        package func isNull(_ column: Int32) -> Bool { sqlite3_column_type(statement, column) == SQLITE_NULL }

        package func blob(_ column: Int32) -> [UInt8] {
            let start = sqlite3_column_blob(statement, column)
            return Array(UnsafeRawBufferPointer(start: start, count: Int(sqlite3_column_bytes(statement, column))))
        }

        package func text(_ column: Int32) -> String {
            let start = sqlite3_column_text(statement, column)
            let bytes = UnsafeBufferPointer(start: start, count: Int(sqlite3_column_bytes(statement, column)))
            return String(decoding: bytes, as: UTF8.self)
        }
    }

    package let path: String
    /// What to do if it is damaged.
    package var remedy: (() -> String)?
    private var wasPrecious: Bool?
    private var handle: OpaquePointer?
    private var statements: [String: OpaquePointer] = [:]

    /// `name` is what errors call it.
    package init(path: String, creating: Bool, name: String? = nil) throws {
        self.path = name ?? path
        try check(sqlite3_open_v2(path, &handle, SQLITE_OPEN_READWRITE | (creating ? SQLITE_OPEN_CREATE : 0), nil))
        sqlite3_busy_timeout(handle, 2000)
    }

    /// A copy of a database on a disk that is too full for the index which SQLite keeps beside it. A connection that has
    /// the file to itself keeps that index in memory.
    ///
    /// Two that try at once would each wait for the other's lock, so one that finds it locked lets go and tries again.
    package static func copy(onFullDiskAt path: String) throws -> Database {
        let deadline = ContinuousClock.now + .seconds(5)
        while true {
            let stored = try Database(path: path, creating: false)
            sqlite3_busy_timeout(stored.handle, 0)
            do {
                try stored.script("PRAGMA locking_mode = EXCLUSIVE")
                return try stored.copyInMemory()
            } catch let fault as Fault where fault.cause == .lockedDatabase && ContinuousClock.now < deadline {
                stored.close()
                sqlite3_sleep(.random(in: 1...20))
            }
        }
    }

    package static func inMemory(name: String = "memory") throws -> Database {
        try Database(path: ":memory:", creating: true, name: name)
    }

    deinit { close() }

    package func close() {
        for statement in statements.values { sqlite3_finalize(statement) }
        sqlite3_close_v2(handle)
        statements = [:]
        handle = nil
    }

    package func copyInMemory() throws -> Database {
        let copy = try Self.inMemory(name: path)
        copy.remedy = remedy
        let backup = sqlite3_backup_init(copy.handle, "main", handle, "main")
        let outcome = sqlite3_backup_step(backup, -1)
        try check(sqlite3_backup_finish(backup))
        try check(outcome)
        return copy
    }

    /// The content of a file that holds this database whole, with no log beside it.
    package func bytes() throws -> [UInt8] {
        var size: Int64 = 0
        guard let start = sqlite3_serialize(handle, "main", &size, 0) else {
            throw Fault(tr("\(path) cannot be copied"), cause: .database)
        }
        defer { sqlite3_free(start) }
        var bytes = Array(UnsafeBufferPointer(start: start, count: Int(size)))
        // These two say "WAL", and such a file cannot be opened in a read-only folder.
        bytes[18...19] = [1, 1]
        return bytes
    }

    package func damaged(_ cause: some CustomStringConvertible) -> Fault {
        Fault(
            tr("\(path) is damaged (\(cause)) and is left as it is") + (remedy.map { "; " + $0() } ?? ""),
            cause: .database)
    }

    /// Runs statements that take no values.
    package func script(_ sql: String) throws { try check(sqlite3_exec(handle, sql, nil, nil, nil)) }

    package func run(_ sql: String, _ values: Value...) throws { _ = try query(sql, values) { _ in } }

    package func first<Result>(_ sql: String, _ values: Value..., read: (Row) throws -> Result) throws -> Result? {
        try query(sql, values, read).first
    }

    package var lastRow: Int { Int(sqlite3_last_insert_rowid(handle)) }

    package func query<Result>(_ sql: String, _ values: [Value] = [], _ read: (Row) throws -> Result) throws -> [Result]
    {
        let statement = try prepared(sql)
        defer { sqlite3_reset(statement) }
        for (index, value) in zip(Int32(1)..., values) {
            switch value {
            case .null: try check(sqlite3_bind_null(statement, index))
            case .integer(let number): try check(sqlite3_bind_int64(statement, index, Int64(number)))
            case .real(let number): try check(sqlite3_bind_double(statement, index, number))
            case .blob(let bytes): try check(opp_sqlite_bind_blob(statement, index, bytes, Int32(bytes.count)))
            case .text(let text): try check(opp_sqlite_bind_text(statement, index, text, Int32(text.utf8.count)))
            }
        }
        var results: [Result] = []
        while try check(sqlite3_step(statement)) == SQLITE_ROW { results.append(try read(Row(statement: statement))) }
        return results
    }

    /// What is not precious outlives a crash, but perhaps not a power cut.
    package func transaction<Result>(writing: Bool, isPrecious: Bool = true, _ body: () throws -> Result) throws
        -> Result
    {
        if writing, isPrecious != wasPrecious {
            // Folding the log into the database takes milliseconds, so it is left to writes that no alert waits for.
            try script(
                "PRAGMA synchronous = \(isPrecious ? "FULL" : "NORMAL"); PRAGMA wal_autocheckpoint = \(isPrecious ? 4000 : 500)"
            )
            wasPrecious = isPrecious
        }
        try run(writing ? "BEGIN IMMEDIATE" : "BEGIN")
        do {
            let result = try body()
            try run("COMMIT")
            return result
        } catch {
            try? run("ROLLBACK")
            throw error
        }
    }

    private func prepared(_ sql: String) throws -> OpaquePointer {
        if let statement = statements[sql] { return statement }
        var statement: OpaquePointer?
        try check(sqlite3_prepare_v2(handle, sql, -1, &statement, nil))
        guard let statement else { preconditionFailure("empty SQL") }
        statements[sql] = statement
        return statement
    }

    @discardableResult
    private func check(_ code: Int32) throws -> Int32 {
        guard ![SQLITE_OK, SQLITE_ROW, SQLITE_DONE].contains(code) else { return code }
        let cause = String(cString: sqlite3_errcode(handle) == code ? sqlite3_errmsg(handle) : sqlite3_errstr(code))
        let errno = sqlite3_system_errno(handle)
        switch code {
        case SQLITE_CORRUPT, SQLITE_NOTADB: throw damaged(cause)
        case SQLITE_BUSY, SQLITE_LOCKED: throw Fault(tr("\(path) is locked by another program"), cause: .lockedDatabase)
        case SQLITE_FULL,
            SQLITE_IOERR where errno == ENOSPC:
            throw Fault(tr("\(path) cannot grow: the disk is full"), cause: .database)
        case SQLITE_IOERR where errno != 0, SQLITE_CANTOPEN where errno != 0:
            throw Fault("\(path): \(Fault(cannot: "use it", code: errno))", cause: .database)
        default: throw Fault("\(path): \(cause)", cause: .database)
        }
    }
}
