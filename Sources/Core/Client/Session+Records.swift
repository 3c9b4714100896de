import Bus
import Opps
import Pomodoro
import Settings
import Store
import Text

/// What takes the log of things done, as well as the engine.
extension Session {
    /// Nil for an Opp that is no habit.
    package func habitRecord(of tracker: Tracker, in engine: Engine) throws -> HabitRecord? {
        guard let habit = tracker.opp.goal?.habit else { return nil }
        let zone = engine.settings.zone
        let completions = try LedgerReader(at: paths.database).completions(of: tracker.key)
        return HabitRecord(habit, doneOn: completions.map { zone.day(of: $0.completion.at) }, today: zone.day(of: now))
    }

    /// Today's Pomodoros, if any are planned or there is something in To Do.
    package func dayPlan(in engine: Engine) throws -> DayPlan? {
        guard let now = engine.now else { return nil }
        let state = engine.pomodoroState
        guard state.planned(on: engine.today(at: now)) != nil || !state.lists[.todo].isEmpty else { return nil }
        return try DayPlan(engine, workday: workday(), at: now)
    }

    /// `today`, `tomorrow`, a weekday or a date. After midnight, tomorrow is still the day that the user will wake up to.
    package func dayToPlan(_ text: String) throws -> Day {
        let engine = try engine()
        let today = engine.today(at: now)
        let zone = engine.settings.zone
        guard let day = FutureTime.day(in: text, at: zone.start(of: today), in: zone) else {
            throw text.json.isNot(tr("a day such as tomorrow, fri or 2027-03-14"))
        }
        guard day >= today else { throw PomodoroRefusal.dayPassed.fault(day.description) }
        return day
    }

    package func workday() throws -> Workday {
        let config = try config()
        return try Workday(start: config.value(.workStart), end: config.value(.workEnd), lunch: config.value(.lunch))
    }
}
