import Bus
import Opps
import Pomodoro
import SQLite

/// What the statistics are made from. It is kept for good.
extension Database {
    func save(_ record: PomodoroState.Record) throws {
        switch record {
        case .pomodoro(let pomodoro):
            try run(
                "REPLACE INTO pomodoros VALUES (?, ?, ?)", .text(pomodoro.id), .integer(pomodoro.start.seconds),
                .text(pomodoro.encodedText))
        case .activity(let activity):
            guard let time = activity.doneAt else {
                return try run("DELETE FROM done_activities WHERE id = ?", .text(activity.id))
            }
            try run(
                "REPLACE INTO done_activities VALUES (?, ?, ?)", .text(activity.id), .integer(time.seconds),
                .text(activity.encodedText))
        }
    }

    /// The latest first.
    func doneActivities(limit: Int) throws -> [Activity] {
        try query("SELECT data FROM done_activities ORDER BY at DESC LIMIT ?", [.integer(limit)]) {
            try Activity(decodingText: $0.text(0))
        }
    }

    func records(since time: Instant?) throws -> [PomodoroState.Record] {
        let from = [Value.integer(time?.seconds ?? .min)]
        return try query("SELECT data FROM pomodoros WHERE at >= ? ORDER BY rowid", from) {
            try .pomodoro(Pomodoro(decodingText: $0.text(0)))
        }
            + query("SELECT data FROM done_activities WHERE at >= ?", from) {
                try .activity(Activity(decodingText: $0.text(0)))
            }
    }
}
