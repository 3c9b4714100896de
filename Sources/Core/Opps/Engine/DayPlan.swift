import Bus
import Notation
import Pomodoro
import Text

/// The times of day between which Pomodoros are planned.
package struct Workday: Sendable {
    /// For a later day. Today's plan starts now.
    package var start: Span
    package var end: Span
    package var lunch: DailyHours?

    package init(start: Span, end: Span, lunch: DailyHours? = nil) {
        self.start = start
        self.end = end
        self.lunch = lunch
    }
}

/// A day's Pomodoros: how many are planned, needed and done, and where the rest of them fit.
package struct DayPlan: Sendable {
    package let day: Day
    package let planned: Int?
    /// What To Do is estimated to take from here on.
    package let estimated: Int
    package let done: Int
    package let todo: [Activity]
    package let hours: Interval
    package let meetings: [Agenda.Event]
    /// The things of the plan, round which the Pomodoros are laid.
    package let things: [(name: String, span: Interval)]
    package let schedule: Schedule
    package let knowsCalendar: Bool
    package let lunch: Interval?

    /// Once today's working hours have ended, its plan reaches to the end of the day. With no `day`, it is today's.
    package init(_ engine: Engine, for wanted: Day? = nil, workday: Workday, at now: Instant) {
        let rhythm = engine.settings.rhythm
        let zone = engine.settings.zone
        let state = engine.pomodoroState
        let day = wanted ?? engine.today(at: now)
        let isToday = day == engine.today(at: now)
        self.day = day
        planned = state.planned(on: day)
        todo = isToday ? state.queue : state.queue(on: day)
        estimated = todo.map(\.remaining).reduce(0, +)
        let done = state.finishedCount(on: day, rhythm: rhythm, zone: zone)
        self.done = done
        let start = isToday ? now : zone.instant(on: day, at: workday.start)
        let lastDay = day.advanced(by: workday.end <= rhythm.dayEnd ? 1 : 0)
        let end = zone.instant(on: lastDay, at: workday.end)
        let hours = Interval(from: start, to: end > start ? end : rhythm.end(of: day, in: zone))
        self.hours = hours
        func isWithinHours(_ span: Interval) -> Bool { span.from < hours.to && span.to > hours.from }
        meetings = engine.meetings(in: hours)
        things = (engine.thingsUnderWay + engine.slots.map { ($0.name, $0.span) }).filter { isWithinHours($0.span) }
        lunch = workday.lunch.map { $0.stretch(on: day, in: zone) }.flatMap { isWithinHours($0) ? $0 : nil }
        knowsCalendar = engine.knowsCalendar(for: hours)
        schedule = Schedule(
            todo, after: isToday ? state.timer : PomodoroTimer(), count: planned.map { $0 - done }, rhythm: rhythm,
            within: hours, busy: meetings.map(\.span) + things.map(\.span) + [lunch].compactMap(\.self))
    }

    /// How the day's number compares with what To Do needs.
    package var balance: String? {
        guard let planned else { return nil }
        let spare = max(0, planned - done) - estimated
        if spare == 0 { return tr("To Do fills the plan exactly.") }
        return spare > 0
            ? tr("The plan has room for \(spare.pomodoros) more.")
            : tr("To Do needs \((-spare).pomodoros) more than the plan has left.")
    }

    /// The Pomodoros that do not fit, by activity. Those that no activity is waiting for have no name.
    package var overflow: [(activity: String?, count: Int)] {
        schedule.unplaced.reduce(into: []) { runs, name in
            if runs.isEmpty || runs[runs.count - 1].activity != name { runs.append((name, 0)) }
            runs[runs.count - 1].count += 1
        }
    }

    package var data: JSONObject {
        let slots = schedule.slots.map {
            $0.span.data + JSONObject(["activity": $0.activity?.json ?? .null, "break": $0.breakAfter])
        }
        return JSONObject([
            "day": day.description, "planned": planned?.json ?? .null, "estimated": estimated, "done": done,
            "activities": todo.map(\.data), "until": hours.to, "slots": slots, "meetings": meetings,
            "things": things.map { JSONObject(["opp": $0.name]) + $0.span.data },
            "does_not_fit": overflow.map { JSONObject(["activity": $0?.json ?? .null, "pomodoros": $1]) },
            "calendar_known": knowsCalendar, "lunch": lunch,
        ])
    }
}
