import Bus
import Opps
import SQLite

/// The user's latest changes, which `opp undo` takes back one by one.
extension Database {
    private static let changesKept = 100

    func save(_ change: Change) throws {
        try run("INSERT INTO changes (id, data) VALUES (?, ?)", .text(change.id), .text(change.json.description))
        try run("DELETE FROM changes WHERE number <= (SELECT max(number) FROM changes) - ?", .integer(Self.changesKept))
    }

    func removeChange(_ id: String) throws {
        try run("DELETE FROM changes WHERE number = (SELECT max(number) FROM changes WHERE id = ?)", .text(id))
    }

    func lastChange() throws -> Change? {
        try query("SELECT data FROM changes ORDER BY number DESC LIMIT 1") {
            try Change(json: JSON(parsing: $0.text(0)))
        }
        .first
    }
}
