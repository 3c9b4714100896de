import Bus
import SQLite

/// An alert that has fired, and what became of it.
package struct AlertRecord: Sendable, Equatable {
    package let at: Instant
    package let alert: Alert
    package let answer: Answer.Action?
    package let answeredAt: Instant?
}

/// The log of alerts, which is also the outbox: one is pending until a notifier confirms it.
extension Database {
    private static let alertsKept = 10_000

    func save(_ alert: Alert, at time: Instant) throws {
        try run(
            "INSERT OR IGNORE INTO alerts (id, at, data, is_pending) VALUES (?, ?, ?, 1)", .text(alert.id),
            .integer(time.seconds), .text(alert.json.description))
        try run("DELETE FROM alerts WHERE number <= (SELECT max(number) FROM alerts) - ?", .integer(Self.alertsKept))
    }

    func saveAnswer(_ action: Answer.Action, to id: String, at time: Instant) throws {
        try run(
            "UPDATE alerts SET answer = ?, answered_at = ? WHERE id = ?", .text(action.rawValue),
            .integer(time.seconds), .text(id))
    }

    func withdraw(alert id: String) throws {
        try run(
            """
            UPDATE alerts SET withdrawn = 1 + coalesce((SELECT max(withdrawn) FROM alerts WHERE withdrawn IS NOT NULL), 0)
            WHERE id = ?
            """, .text(id))
    }

    func settle(alert id: String) throws {
        try run("UPDATE alerts SET is_pending = 0 WHERE id = ? AND is_pending", .text(id))
    }

    /// The ids of the withdrawn alerts that are still pending, and of those that were withdrawn last.
    func withdrawnAlerts() throws -> [String] {
        let sql = """
            SELECT id FROM alerts WHERE is_pending AND withdrawn IS NOT NULL UNION
            SELECT * FROM (SELECT id FROM alerts WHERE withdrawn IS NOT NULL ORDER BY withdrawn DESC LIMIT 100)
            """
        return try query(sql) { $0.text(0) }
    }

    /// The latest ones, oldest first.
    func alerts(limit: Int = alertsKept, onlyPending: Bool = false) throws -> [AlertRecord] {
        let sql = """
            SELECT at, data, answer, answered_at FROM alerts \(onlyPending ? "WHERE is_pending" : "")
            ORDER BY number DESC LIMIT ?
            """
        return try query(sql, [.integer(limit)]) { row in
            try AlertRecord(
                at: Instant(seconds: row.integer(0)), alert: Alert(json: JSON(parsing: row.text(1))),
                answer: Answer.Action(rawValue: row.text(2)),
                answeredAt: row.isNull(3) ? nil : Instant(seconds: row.integer(3)))
        }.reversed()
    }
}
