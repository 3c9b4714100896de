import Bus
import Opps
import Pomodoro
import SQLite

/// What the statistics are made from. It is kept for good.
extension Database {
    func save(_ record: PomodoroState.Record) throws {
        switch record {
        case .pomodoro(let row):
            try run(
                "REPLACE INTO pomodoros VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", .text(row.id), .integer(row.start.seconds),
                .integer(row.end.seconds), .text(row.outcome.rawValue), Value(row.activityID), Value(row.activity),
                Value(row.opp), row.paused.map { .integer($0.seconds) } ?? .null,
                Value(row.interruptions.isEmpty ? nil : row.interruptions.json.description))
        case .activity(let activity):
            guard let time = activity.doneAt else {
                return try run("DELETE FROM done_activities WHERE id = ?", .text(activity.id))
            }
            try run(
                "REPLACE INTO done_activities VALUES (?, ?, ?)", .text(activity.id), .integer(time.seconds),
                .text(activity.encodedText))
        case .removed(let activity):
            try run("REPLACE INTO removed_activities VALUES (?, ?)", .text(activity.id), .text(activity.encodedText))
        case .plan(let day, let count):
            try run("REPLACE INTO day_plans VALUES (?, ?)", .integer(day.number), .integer(count))
        }
    }

    /// The latest first.
    func doneActivities(limit: Int) throws -> [Activity] {
        try query("SELECT data FROM done_activities ORDER BY at DESC LIMIT ?", [.integer(limit)]) {
            try Activity(decodingText: $0.text(0))
        }
    }

    func allRecords() throws -> [PomodoroState.Record] {
        let removed = try query("SELECT data FROM removed_activities") { try Activity(decodingText: $0.text(0)) }
        return try pomodoros(where: "1").map { .pomodoro($0) } + doneActivities(limit: .max).map { .activity($0) }
            + removed.map { .removed($0) } + plans().map { .plan($0, pomodoros: $1) }
    }

    /// Those that start within `span`, oldest first.
    func pomodoros(startingIn span: Interval) throws -> [Pomodoro] {
        try pomodoros(
            where: "at >= ? AND at < ? ORDER BY at, rowid", .integer(span.from.seconds), .integer(span.to.seconds))
    }

    func lastFinishedPomodoro() throws -> Pomodoro? {
        try pomodoros(where: "+outcome = 'finished' ORDER BY at DESC LIMIT 1").first
    }

    /// By its id, or its short one.
    func pomodoro(id: String) throws -> Pomodoro? {
        guard id.count == Pomodoro.shortIDLength else {
            return try pomodoros(where: "id = ? AND outcome != 'erased'", .text(id)).first
        }
        return try pomodoros(where: "outcome != 'erased' ORDER BY at DESC").first { $0.shortID == id }
    }

    func pomodoroCount(ofOpp key: String) throws -> Int {
        try first("SELECT count(*) FROM pomodoros WHERE opp = ? AND outcome = 'finished'", .text(key)) { $0.integer(0) }
            ?? 0
    }

    func record(over span: Interval) throws -> PomodoroRecord {
        try transaction(writing: false) {
            var record = PomodoroRecord()
            record.pomodoros = try pomodoros(startingIn: span)
            // An activity that was done before the span can still have rows in it, by way of a merge.
            record.doneActivities = try facts(
                "at FROM done_activities WHERE at >= ? OR instr(data, '\"mergedIDs\":')", .integer(span.from.seconds))
            record.removedActivities = try facts("NULL FROM removed_activities")
            record.plans = try Dictionary(plans()) { $1 }
            let counts = try query("SELECT activity_id, count(*) FROM pomodoros WHERE outcome = 'finished' GROUP BY 1")
            {
                ($0.optionalText(0) ?? "", $0.integer(1))
            }
            record.finishedCounts = Dictionary(counts, uniquingKeysWith: +)
            return record
        }
    }

    private func plans() throws -> [(Day, Int)] {
        try query("SELECT day, pomodoros FROM day_plans") { (Day(number: $0.integer(0)), $0.integer(1)) }
    }

    /// `rest` begins with the column for when it was done.
    private func facts(_ rest: String, _ values: Value...) throws -> [ActivityFacts] {
        let sql = """
            SELECT id, json_extract(data, '$.name'), json_extract(data, '$.estimate'), json_extract(data, '$.firstEstimate'),
                json_extract(data, '$.project'), json_extract(data, '$.mergedIDs'), json_extract(data, '$.opp'), \(rest)
            """
        return try query(sql, values) { row in
            var facts = ActivityFacts(id: row.text(0), name: row.text(1))
            facts.estimate = row.optionalInteger(2)
            facts.firstEstimate = row.optionalInteger(3)
            facts.project = row.optionalText(4)
            facts.mergedIDs = try row.optionalText(5).map { try [String](json: JSON(parsing: $0)) } ?? []
            facts.opp = row.optionalText(6)
            facts.doneAt = row.optionalInteger(7).map(Instant.init)
            return facts
        }
    }

    private func pomodoros(where condition: String, _ values: Value...) throws -> [Pomodoro] {
        try query("SELECT * FROM pomodoros WHERE \(condition)", values) { row in
            var pomodoro = Pomodoro(
                id: row.text(0), activityID: row.optionalText(4), activity: row.optionalText(5),
                opp: row.optionalText(6),
                start: Instant(seconds: row.integer(1)), end: Instant(seconds: row.integer(2)))
            pomodoro.outcome = try Pomodoro.Outcome(json: .string(row.text(3)))
            pomodoro.paused = row.optionalInteger(7).map(Span.seconds)
            if let text = row.optionalText(8) { pomodoro.interruptions = try [Interruption](json: JSON(parsing: text)) }
            return pomodoro
        }
    }
}
