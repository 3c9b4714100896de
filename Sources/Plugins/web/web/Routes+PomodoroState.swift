import Bus
import Client
import HTTPServer
import Notation
import Opps
import Pomodoro
import Store

extension Routes {
    func pomodoroState() throws -> JSONObject {
        session.freshen(["calendar"], patience: .seconds(1))
        let engine = try session.engine()
        let pomodoroState = engine.pomodoroState
        let settings = engine.settings
        let now = session.now
        let plan = try DayPlan(engine, workEnd: session.config().value(.workEnd), at: now)
        func entry(_ span: Interval, _ kind: String, _ text: String?) -> (Instant, JSONObject) {
            (
                span.from,
                JSONObject([
                    "times": "\(settings.zone.time(span.from))–\(settings.zone.time(span.to))", "kind": kind,
                    "text": text,
                ])
            )
        }
        let timetable =
            plan.schedule.slots.map { entry($0.span, "work", $0.activity) }
            + plan.meetings.map { entry($0.span, "meeting", $0.title) }
        let alarm = try LedgerReader(at: session.paths.database).alerts(limit: 100).last {
            $0.alert.id == pomodoroState.openAlarms.last
        }
        let meeting = engine.meetings(in: Interval(from: now, to: now + settings.rhythm.work)).first
        return JSONObject([
            "timer": engine.timerState, "title": engine.timerState.title,
            "length_s": settings.rhythm.work,
            "next": engine.nextFocus,
            "in_hand": pomodoroState.current.flatMap { $0.doneAt == nil ? $0.name : nil },
            "current": pomodoroState.timer.phase == .idle ? nil : pomodoroState.current?.data,
            "alarm": alarm.map { card($0, in: engine) },
            "warning": meeting?.warning(at: now, in: settings), "activities": pomodoroState.lists.open.map(\.data),
            "archive": pomodoroState.lists.archive.reversed().map(\.data),
            "plan": plan.data
                + JSONObject([
                    "balance": plan.balance, "timetable": timetable.sorted { $0.0 < $1.0 }.map(\.1),
                    "ends": settings.zone.time(plan.hours.to),
                ]),
        ])
    }

    func statistics(days: String?) throws -> Statistics {
        let (engine, records) = try session.engineAndRecords(since: nil)
        let today = engine.today(at: session.now)
        let count = try Literal.count(days ?? "30", in: 1...3660)
        return Statistics(
            records, days: today.advanced(by: 1 - count)...today, rhythm: engine.settings.rhythm,
            zone: engine.settings.zone)
    }

    func pomodorosAsCSV(days: String?) throws -> HTTPResponse {
        let text = try statistics(days: days).csv(of: .pomodoros, in: session.settings.zone)
        return HTTPResponse(text, type: "text/csv; charset=utf-8")
    }

    func statisticsPage(days: String?) throws -> JSONObject {
        let statistics = try statistics(days: days)
        let finished = statistics.pomodoros.filter { $0.outcome == .finished }
        let byActivity = Dictionary(grouping: finished) { $0.activity ?? "" }
            .sorted { ($1.value.count, $0.key) < ($0.value.count, $1.key) }
            .map { JSONObject(["activity": $0.key, "pomodoros": $0.value.count]) }
        let zone = session.settings.zone
        let latest = statistics.pomodoros.suffix(20).reversed().map {
            $0.data
                + JSONObject([
                    "times": "\(zone.time($0.start, seenFrom: session.now))–\(zone.time($0.end))",
                    "outcome_text": $0.outcome.word,
                ])
        }
        return statistics.data
            + JSONObject(["by_activity": byActivity, "latest": latest, "estimates_text": statistics.estimates.summary])
    }
}
