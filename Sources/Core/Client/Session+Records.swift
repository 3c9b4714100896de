import Bus
import Opps
import Pomodoro
import Settings
import Store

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
        return try DayPlan(engine, workEnd: config().value(.workEnd), at: now)
    }
}
