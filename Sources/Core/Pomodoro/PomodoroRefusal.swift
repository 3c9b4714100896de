import Bus
import Text

/// Why a command to the timer or the lists of activities is refused.
package enum PomodoroRefusal: String, RefusalCode {
    case alreadyRunning = "pomodoro-running"
    case notRunning = "no-pomodoro"
    case notPaused = "not-paused"
    case noPause = "no-pause"
    case idle = "timer-idle"
    case nothingToCount = "nothing-to-count"
    case interruptionToDo = "interruption-in-todo"
    case alarmSnoozed = "alarm-snoozed"
    case noActivity = "no-activity"
    case activityExists = "activity-exists"
    case activityDone = "activity-done"
    case dayPassed = "day-passed"
    case sameActivity = "same-activity"
    case inFuture = "pomodoro-in-future"
    case overlap = "pomodoro-overlaps"
    case tooManyActivities = "too-many-activities"

    package func words(_ arguments: RefusalArguments) -> String {
        switch self {
        case .alreadyRunning: tr("a Pomodoro is already running; abort it first")
        case .notRunning: tr("no Pomodoro is running")
        case .notPaused: tr("no Pomodoro is paused")
        case .noPause: tr("a Pomodoro cannot be paused; \"opp config set pomodoro.pause on\" allows it")
        case .idle: tr("no Pomodoro or break is running")
        case .nothingToCount: tr("no Pomodoro is waiting to be counted")
        case .interruptionToDo: tr("an interruption goes to unplanned or inventory, never to todo")
        case .alarmSnoozed: tr("a Pomodoro's alarm cannot be snoozed")
        case .noActivity: tr("no activity is called \"\(arguments[0])\"") + arguments.suggestion(at: 1)
        case .activityExists:
            tr("there is already an activity called \"\(arguments[0])\"; \"opp activity merge\" joins two")
        case .activityDone: tr("\"\(arguments[0])\" is already done")
        case .dayPassed: tr("\(arguments[0]) has passed")
        case .sameActivity: tr("\"\(arguments[0])\" cannot be merged into itself")
        case .inFuture: tr("that Pomodoro on \"\(arguments[0])\" would end in the future, at \(arguments[1])")
        case .overlap: tr("it overlaps the Pomodoro on \"\(arguments[0])\", \(arguments[1])")
        case .tooManyActivities: tr("there are already \(arguments[0]) activities")
        }
    }
}
