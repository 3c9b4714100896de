import Bus
import Client
import HTTPServer
import Notation
import Opps
import Pomodoro
import Text

/// The statistics, and the corrections that are made beside them.
extension Routes {
    private static let mostDays = 3660

    /// The query has `from` and `to`, or else a number of `days` up to today.
    private func statistics(_ query: Query) throws -> Statistics {
        let today = try session.engine().today(at: session.now)
        let last = try query["to"].map { try Day(json: $0.json) } ?? today
        let count = try Literal.count(query["days"] ?? "30", in: 1...Self.mostDays)
        let first = try query["from"].map { try Day(json: $0.json) } ?? last.advanced(by: 1 - count)
        return try session.statistics(over: Statistics.days(from: first, to: last, most: Self.mostDays))
    }

    func pomodorosAsCSV(_ query: Query) throws -> HTTPResponse {
        let text = try statistics(query).csv(of: .pomodoros, in: session.settings.zone)
        return HTTPResponse(text, type: "text/csv; charset=utf-8")
    }

    func statisticsPage(_ query: Query) throws -> JSONObject {
        let statistics = try statistics(query)
        let engine = try session.engine()
        let zone = engine.settings.zone
        let latest = statistics.pomodoros.suffix(10).reversed().map {
            $0.data
                + JSONObject([
                    "times": "\(zone.time($0.start, seenFrom: session.now))–\(zone.time($0.end))",
                    "outcome_text": $0.outcome.word,
                ])
        }
        return statistics.data.setting("pomodoros", to: nil)
            + JSONObject([
                "latest": latest, "estimates_text": statistics.estimates.summary, "today": engine.timerState.today,
                "date": zone.day(of: session.now), "length_s": engine.settings.rhythm.work,
                "names": engine.pomodoroState.lists.open.map(\.name)
                    + engine.pomodoroState.lists.archive.suffix(20).map(\.name),
            ])
    }

    /// With no `id` it adds a Pomodoro. With one it moves that to `activity`, or with none of those voids it.
    func correct(_ request: JSONObject) throws -> JSONObject {
        let engine = try session.engine()
        let focus = try request.optional("activity").map { try engine.focus(named: $0, isPast: true) }
        let correction: Correction
        if let id: String = try request.optional("id") {
            let row = try session.pomodoro(id: id)
            correction = try focus.map { try session.moving(row, to: $0) } ?? session.voiding(row)
        } else {
            let start = try PastTime.read(request.required("at"), at: session.now, in: engine.settings.zone)
            let length = try Span.minutes(Int(request.required("minutes", in: 1...PomodoroCommand.longest.minutes)))
            correction = try session.logging(focus ?? engine.focus(named: ""), at: start, length: length)
        }
        return try perform(.correct(correction)) + JSONObject(["news": focus?.news])
    }

    func perform(_ command: PomodoroCommand) throws -> JSONObject {
        try perform(JSONObject(["topic": command.line.topic, "data": command.line.data]))
    }
}
