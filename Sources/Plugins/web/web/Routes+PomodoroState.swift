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
}
