import Bus
import CSQLite

/// A connection to SQLite. Values reach it only as bound parameters.
final class Database {
    enum Value {
        case null
        case integer(Int)
        case real(Double)
        case text(String)
    }

    struct Row {
        fileprivate let statement: OpaquePointer

        func integer(_ column: Int32) -> Int { Int(sqlite3_column_int64(statement, column)) }
        func real(_ column: Int32) -> Double { sqlite3_column_double(statement, column) }
        func isNull(_ column: Int32) -> Bool { sqlite3_column_type(statement, column) == SQLITE_NULL }

        func text(_ column: Int32) -> String {
            let start = sqlite3_column_text(statement, column)
            let bytes = UnsafeBufferPointer(start: start, count: Int(sqlite3_column_bytes(statement, column)))
            return String(decoding: bytes, as: UTF8.self)
        }
    }

    let path: String
    private var handle: OpaquePointer?
    private var statements: [String: OpaquePointer] = [:]

    init(path: String, creating: Bool) throws {
        self.path = path
        try check(sqlite3_open_v2(path, &handle, SQLITE_OPEN_READWRITE | (creating ? SQLITE_OPEN_CREATE : 0), nil))
        sqlite3_busy_timeout(handle, 5000)
    }

    deinit {
        for statement in statements.values { sqlite3_finalize(statement) }
        sqlite3_close_v2(handle)
    }

    /// Runs statements that take no values.
    func script(_ sql: String) throws { try check(sqlite3_exec(handle, sql, nil, nil, nil)) }

    func run(_ sql: String, _ values: Value...) throws { _ = try query(sql, values) { _ in } }

    func query<Result>(_ sql: String, _ values: [Value] = [], _ read: (Row) throws -> Result) throws -> [Result] {
        let statement = try prepared(sql)
        defer { sqlite3_reset(statement) }
        for (index, value) in zip(Int32(1)..., values) {
            switch value {
            case .null: try check(sqlite3_bind_null(statement, index))
            case .integer(let number): try check(sqlite3_bind_int64(statement, index, Int64(number)))
            case .real(let number): try check(sqlite3_bind_double(statement, index, number))
            case .text(let text): try check(opp_sqlite_bind_text(statement, index, text, Int32(text.utf8.count)))
            }
        }
        var results: [Result] = []
        while try check(sqlite3_step(statement)) == SQLITE_ROW { results.append(try read(Row(statement: statement))) }
        return results
    }

    func transaction<Result>(writing: Bool, _ body: () throws -> Result) throws -> Result {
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
        throw Fault("\(path): \(String(cString: sqlite3_errmsg(handle)))")
    }
}
