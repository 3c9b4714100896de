import Bus
import Client
import HTTPServer
import Notation
import Opps
import Pomodoro
import Store
import Text

extension Routes {
    func pomodoroState(planning day: String?) throws -> JSONObject {
        session.freshen(["calendar"], patience: .seconds(1))
        let engine = try session.engine()
        let pomodoroState = engine.pomodoroState
        let settings = engine.settings
        let now = session.now
        let plan = try DayPlan(engine, for: day.map(session.dayToPlan), workday: session.workday(), at: now)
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
            + (plan.lunch.map { [entry($0, "meeting", tr("Lunch"))] } ?? [])
        let alarm = try LedgerReader(at: session.paths.database).alerts(limit: 100).last {
            $0.alert.id == engine.alarmOnShow
        }
        let meeting = engine.meetings(in: Interval(from: now, to: now + settings.rhythm.work)).first
        return JSONObject([
            "timer": engine.timerState, "title": engine.timerState.title,
            "length_s": settings.rhythm.work,
            "allows_pause": settings.rhythm.allowsPause,
            "next": engine.nextFocus,
            "in_hand": pomodoroState.inHand?.name, "day_text": engine.timerState.dayWords,
            "current": pomodoroState.timer.phase == .idle ? nil : pomodoroState.current?.data,
            "alarm": alarm.map { card($0, in: engine) },
            "warning": meeting?.warning(at: now, in: settings),
            "activities": pomodoroState.lists.open.map { row(for: $0, in: engine) },
            "archive": pomodoroState.lists.archive.reversed().map(\.data),
            "plan": plan.data
                + JSONObject([
                    "balance": plan.balance, "timetable": timetable.sorted { $0.0 < $1.0 }.map(\.1),
                    "ends": settings.zone.time(plan.hours.to),
                ]),
        ])
    }

    private func row(for activity: Activity, in engine: Engine) -> JSONObject {
        let opp = engine.thing(of: activity)?.opp
        let headline = opp.map {
            Paraphrase(places: engine.places, units: engine.settings.units).headline(
                of: $0, on: engine.today(at: session.now))
        }
        return engine.data(of: activity)
            + JSONObject([
                "details": engine.details(of: activity), "deadline": opp?.goal?.deadline?.description,
                "repeats": opp?.goal?.isTask == false ? headline : nil,
            ])
    }

    func startPomodoro(_ request: JSONObject) throws -> JSONObject {
        let focus = try session.engine().focus(named: request.required("activity"))
        let minutes = try request.optional("minutes", in: 1...PomodoroCommand.longest.minutes)
        _ = try session.startPomodoro(on: focus, length: minutes.map { .minutes(Int($0)) })
        return JSONObject(["news": focus.news])
    }

    /// The request has only the details that the user has changed.
    func editActivity(_ request: JSONObject) throws -> JSONObject {
        let name: String = try request.required("name")
        let details = try ActivityDetails(
            list: request.optional("project"), note: request.optional("note"), deadline: request.optional("deadline"),
            repeats: request.optional("repeats"))
        return try perform(
            .edit(
                name: name, newName: request.optional("new_name"), estimate: request.optional("estimate"),
                rule: session.rule(ofActivity: name, with: details)))
    }
}
