import Bus
import Linux
import Opps
import Pomodoro
import SQLite

/// A look at the database that needs no lock and changes nothing.
package struct LedgerReader {
    private let database: Database?

    package init(at path: String) throws {
        guard Files.exists(path) else {
            database = nil
            return
        }
        let stored = try Database.ledger(at: path, creating: false)
        database = try Schema.ledger.version(of: stored) == Schema.ledger.steps.count ? stored : stored.migratedCopy()
    }

    package func engine() throws -> Engine? { try database?.loadEngine() }

    package func records(since time: Instant?) throws -> [PomodoroState.Record] {
        try database?.records(since: time) ?? []
    }

    package func historySummary() throws -> (from: Instant, bytes: Int)? { try database?.historySummary() }

    /// Gives the history as the pieces of one log, from the last snapshot before `start`, until `read` returns false.
    package func readHistory(from start: Instant?, _ read: ([UInt8]) throws -> Bool) throws {
        try database?.readHistory(from: start, read)
    }

    package func history(from start: Instant?) -> Log {
        Log { take in
            var framer = LineFramer()
            try readHistory(from: start) { try take(framer.push($0)) }
        }
    }

    /// The latest ones, oldest first.
    package func alerts(limit: Int) throws -> [AlertRecord] { try database?.alerts(limit: limit) ?? [] }
}
