import Bus
import Opps
import SQLite
import Zstandard

/// Keeps the lines that reach the engine, as a recording cut into chapters. Each chapter opens with a snapshot, so
/// that a replay can start at any of them and old ones can go. A chapter is compressed when the next one opens.
struct HistoryWriter {
    private enum Entry {
        case line(String)
        /// A checkpoint's snapshot says nothing that the lines before it do not.
        case chapter(at: Instant, opening: [Line], isCheckpoint: Bool)
    }

    private static let chapterBytes = 4 << 20
    private static let mostBytes = 256 << 20
    /// While the disk fails, this much waits in memory.
    private static let unsavedLimit = 8 << 20

    /// Zero keeps nothing. Nil leaves the history as it is, as `opp` does.
    private(set) var retention: Span?
    private var entries: [Entry] = []
    private(set) var unsavedBytes = 0
    private var chapter: (start: Instant, bytes: Int)?
    private var isPruned = false

    var isUrgent: Bool { retention != nil && !isPruned }

    mutating func keep(for length: Span) {
        if length != retention {
            retention = length
            isPruned = false
        }
        if length == .zero {
            entries = []
            chapter = nil
        }
    }

    mutating func note(_ line: Line) {
        guard chapter != nil else { return }
        let text = line.description
        entries.append(.line(text))
        unsavedBytes += text.utf8.count
        chapter?.bytes += text.utf8.count
        if unsavedBytes > Self.unsavedLimit { forget() }
    }

    /// Opens a chapter whose state does not follow from the lines before it: since `away`, they were not all kept.
    mutating func resume(_ engine: Engine, awaySince away: Instant, gap: Gap? = nil) {
        guard let now = engine.now.map({ Timestamp($0) }) else { return }
        let prelude = [
            Line(at: Timestamp(away), topic: Topic.away, data: nil),
            gap.map { Line(at: now, topic: Topic.gap, data: $0.data) },
            Line(at: now, topic: Topic.takeSnapshot, data: nil, source: Line.evaluatorSource),
        ]
        open(engine, after: prelude.compactMap { $0 })
    }

    /// Opens a chapter if there is none, or if this one is long enough. That takes a moment, so it waits a while for a save that no alert is behind.
    mutating func turnPage(_ engine: Engine, isIdle: Bool) {
        guard let retention, let now = engine.now else { return }
        guard let chapter else { return resume(engine, awaySince: now) }
        let length = Self.chapterLength(for: retention)
        let slack = isIdle ? 1.0 : 1.1
        if Double((now - chapter.start).seconds) >= slack * Double(length.seconds)
            || Double(chapter.bytes) > slack * Double(Self.chapterBytes)
        {
            open(engine, after: [])
        }
    }

    private static func chapterLength(for retention: Span) -> Span {
        min(.days(1), max(.minutes(1), .seconds(retention.seconds / 4)))
    }

    /// The first chapter that is still wanted. A leap of the clock ages the history by little more than one chapter,
    /// since it may be taken back.
    private static func oldestKept(in database: Database, for retention: Span, at now: Instant) throws -> Int {
        let longestStep = chapterLength(for: retention).seconds * 5 / 4
        let chapters = try database.query("SELECT number, start FROM history ORDER BY number DESC") {
            (number: $0.integer(0), start: $0.integer(1))
        }
        var age = 0
        var end = now.seconds
        for chapter in chapters {
            age += min(max(end - chapter.start, -longestStep), longestStep)
            if age >= retention.seconds { return chapter.number }
            end = chapter.start
        }
        return 0
    }

    mutating func forget() {
        entries = []
        unsavedBytes = 0
        chapter = nil
    }

    private mutating func open(_ engine: Engine, after prelude: [Line]) {
        guard (retention ?? .zero) > .zero, let now = engine.now else { return }
        var snapshot = engine.snapshotLine(withMocks: false)
        snapshot.at = Timestamp(now)
        entries.append(.chapter(at: now, opening: prelude + [snapshot], isCheckpoint: prelude.isEmpty))
        chapter = (now, 0)
        isPruned = false
    }

    /// Inside a transaction. `markSaved` follows once that is committed.
    func write(to database: Database, at now: Instant?) throws {
        for entry in entries {
            switch entry {
            case .line(let text):
                try database.run("INSERT INTO history_lines (line) VALUES (?)", .text(text))
            case .chapter(let start, let opening, let isCheckpoint):
                try database.run(
                    "UPDATE history SET lines = ? WHERE lines IS NULL",
                    .blob(Zstandard.compress(database.openChapter())))
                try database.run("DELETE FROM history_lines")
                try database.run(
                    "INSERT INTO history (start, is_checkpoint, opening) VALUES (?, ?, ?)", .integer(start.seconds),
                    .integer(isCheckpoint ? 1 : 0),
                    .blob(Zstandard.compress(Array(opening.map { "\($0)\n" }.joined().utf8))))
            }
        }
        guard let retention, let now, !isPruned else { return }
        try database.run(
            """
            DELETE FROM history WHERE number < ? OR number <= (
                SELECT max(number) FROM (
                    SELECT number, sum(length(opening) + length(lines)) OVER (ORDER BY number DESC) AS size FROM history
                ) WHERE size > ?)
            """, .integer(Self.oldestKept(in: database, for: retention, at: now)), .integer(Self.mostBytes))
    }

    mutating func markSaved() {
        entries = []
        unsavedBytes = 0
        isPruned = true
    }
}
