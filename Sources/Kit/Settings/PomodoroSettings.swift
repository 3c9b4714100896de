import Bus
import Notation
import Text

extension Setting<Span> {
    package static let pomodoroLength = duration("pomodoro.length", tr("the length of a Pomodoro"), default: "25min")
    package static let shortBreak = duration("pomodoro.short-break", tr("the length of a short break"), default: "5min")
    package static let longBreak = duration("pomodoro.long-break", tr("the length of a long break"), default: "15min")
    package static let workStart = Self(
        "pomodoro.work-starts", tr("when the plan of a later day starts"), default: "09:00", read: Literal.clockTime)
    package static let workEnd = Self(
        "pomodoro.work-ends", tr("how late a plan reaches"), default: "18:00", read: Literal.clockTime)
    package static let dayEnd = Self(
        "pomodoro.day-ends", tr("when a day of statistics ends"), default: "04:00", read: Literal.clockTime)
    package static let setRest = duration(
        "pomodoro.new-set-after", tr("a longer rest than this starts a new set"), default: "2h")
}

extension Setting<DailyHours?> {
    package static let lunch = Self(
        "pomodoro.lunch", tr("what a plan keeps free, such as 12:00-13:00"), default: "off", read: Literal.hoursOrOff)
}

extension Setting<Bool> {
    package static let pause = flag("pomodoro.pause", tr("let a Pomodoro be paused"), default: "off")
}

extension Setting<Int> {
    package static let setLength = Self("pomodoro.long-break-every", tr("Pomodoros to a long break"), default: "4") {
        try Literal.count($0, in: 1...100)
    }
}

extension Setting<Sound> {
    package static let sound = Self(
        "pomodoro.sound", tr("the alarm's sound: on, off, or a sound file"), default: "on", read: Sound.init)
}
