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
        do {
            let stored = try Database.ledger(at: path, creating: false)
            database =
                try Schema.ledger.version(of: stored) == Schema.ledger.steps.count ? stored : stored.migratedCopy()
        } catch {
            database = try Database.standIn(for: path, after: error)
        }
    }

    package func engine(after earlier: Engine? = nil) throws -> Engine? { try database?.loadEngine(after: earlier) }

    package func settings() throws -> EngineSettings? {
        try database?.part("settings").map(EngineSettings.init(decodingText:))
    }

    package func places() throws -> Places { try database?.loadPlaces() ?? [] }

    /// The names that a new Opp cannot have. A finished task's is free again.
    package func takenNames() throws -> [String] { try database?.takenNames() ?? [] }

    package func allRecords() throws -> [PomodoroState.Record] { try database?.allRecords() ?? [] }

    package func record(over span: Interval) throws -> PomodoroRecord {
        try database?.record(over: span) ?? PomodoroRecord()
    }

    package func pomodoro(id: String) throws -> Pomodoro? { try database?.pomodoro(id: id) }

    package func lastFinishedPomodoro() throws -> Pomodoro? { try database?.lastFinishedPomodoro() }

    /// The latest first. With a key, they are those of that Opp.
    package func completions(of key: String? = nil, limit: Int = .max) throws -> [CompletionRecord] {
        try database?.completions(of: key, limit: limit) ?? []
    }

    package func keysOfOpps(doneAs name: String) throws -> [String] { try database?.keysOfOpps(doneAs: name) ?? [] }

    package func pomodoroCount(ofOpp key: String) throws -> Int { try database?.pomodoroCount(ofOpp: key) ?? 0 }

    package func doneActivities(limit: Int) throws -> [Activity] { try database?.doneActivities(limit: limit) ?? [] }

    package func lastChange() throws -> Change? { try database?.lastChange() }

    /// What the last restore put in place, if no sync has followed it.
    package func restoredItems(stamp: String?) throws -> Items? {
        guard let text = try database?.part(Backup.restoredPart) else { return nil }
        let data = try JSONObject(json: JSON(parsing: text))
        guard data["stamp"] == stamp?.json else { return nil }
        let pairs: [(String, JSONObject)] = try data.required("items", as: [JSONObject].self).map {
            try ($0.required("key"), $0.required("value"))
        }
        return Items(pairs) { $1 }
    }

    package func historySummary() throws -> (from: Instant, bytes: Int)? { try database?.historySummary() }

    /// Gives the history as the pieces of one log, from the last snapshot before `start`, until `read` returns false.
    package func readHistory(from start: Instant?, _ read: ([UInt8]) throws -> Bool) throws {
        try database?.readHistory(from: start, read)
    }

    package func history(from start: Instant?) -> Log {
        var log = Log { take in
            var framer = LineFramer()
            try readHistory(from: start) { try take(framer.push($0)) }
        }
        log.mayGoBack = true
        return log
    }

    /// The latest ones, oldest first.
    package func alerts(limit: Int) throws -> [AlertRecord] { try database?.alerts(limit: limit) ?? [] }
}
