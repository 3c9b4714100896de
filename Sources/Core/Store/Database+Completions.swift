import Bus
import Opps
import SQLite

/// The log of what has been done. It is kept for good.
extension Database {
    func save(_ record: CompletionRecord) throws {
        try run(
            "REPLACE INTO completions VALUES (?, ?, ?, ?, ?)", .text(record.completion.id), .text(record.opp),
            .text(record.name), .integer(record.completion.at.seconds), Value(record.doer))
    }

    /// The alert that it was the answer to is then unanswered again.
    func removeCompletion(_ id: String) throws {
        let reopen = """
            UPDATE alerts SET answer = NULL, answered_at = NULL FROM completions WHERE completions.id = ?
            AND answer = 'accept' AND answered_at = completions.at AND json_extract(data, '$.opp') = completions.name
            """
        try run(reopen, .text(id))
        try run("DELETE FROM completions WHERE id = ?", .text(id))
    }

    /// The latest first. With a key, they are those of that Opp.
    func completions(of key: String?, limit: Int) throws -> [CompletionRecord] {
        let sql = """
            SELECT id, opp, name, at, doer FROM completions \(key == nil ? "" : "WHERE opp = ?2")
            ORDER BY at DESC, rowid DESC LIMIT ?1
            """
        return try query(sql, [.integer(limit)] + (key.map { [.text($0)] } ?? [])) { row in
            let completion = Completion(id: row.text(0), at: Instant(seconds: row.integer(3)))
            return CompletionRecord(completion, opp: row.text(1), name: row.text(2), doer: row.optionalText(4))
        }
    }

    /// The keys of the Opps that were done under this name, even if they are gone.
    func keysOfOpps(doneAs name: String) throws -> [String] {
        try query("SELECT DISTINCT opp FROM completions WHERE name = ? COLLATE NOCASE", [.text(name)]) { $0.text(0) }
    }
}
