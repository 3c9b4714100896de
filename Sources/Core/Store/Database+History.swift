import Bus
import SQLite
import Zstandard

extension Database {
    /// The lines of the last chapter.
    func openChapter() throws -> [UInt8] {
        var bytes: [UInt8] = []
        _ = try query("SELECT line FROM history_lines ORDER BY number") { bytes += $0.blob(0) + [10] }
        return bytes
    }

    func clearHistory() throws { try script("DELETE FROM history; DELETE FROM history_lines") }

    func readHistory(from start: Instant?, _ read: ([UInt8]) throws -> Bool) throws {
        try transaction(writing: false) {
            // The clock may have gone back, so the chapters' starts need not be in order.
            let chapters = try query("SELECT number, start FROM history ORDER BY number") {
                (number: $0.integer(0), start: $0.integer(1))
            }
            let earlier = chapters.prefix { $0.start <= (start?.seconds ?? .min) }
            let numbers = chapters.dropFirst(max(0, earlier.count - 1)).map(\.number)
            for number in numbers {
                let pieces = try query(
                    "SELECT is_checkpoint, opening, lines FROM history WHERE number = ?", [.integer(number)]
                ) { row in
                    var opening =
                        try row.integer(0) == 0 || number == numbers.first ? Zstandard.expand(row.blob(1)) : []
                    // What leads up to the first snapshot belongs to the time before the log.
                    if number == numbers.first { opening = Array(opening.split(separator: 10).last ?? []) + [10] }
                    return try [opening, row.isNull(2) ? openChapter() : Zstandard.expand(row.blob(2))]
                }
                for piece in pieces.joined() { guard try read(piece) else { return } }
            }
        }
    }

    func historySummary() throws -> (from: Instant, bytes: Int)? {
        let sql = """
            SELECT min(start), sum(length(opening) + coalesce(length(lines), 0))
                + (SELECT coalesce(sum(length(line)), 0) FROM history_lines) FROM history
            """
        return try query(sql) { $0.isNull(0) ? nil : (Instant(seconds: $0.integer(0)), $0.integer(1)) }[0]
    }
}
