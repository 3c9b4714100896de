import Bus
import Notation
import Text

extension Setting<DailyHours> {
    package static let wakingHours = Self(
        "waking-hours", tr("when things to do may ask"), default: "08:00-21:00", read: Literal.hours)
}

extension Setting<Span> {
    package static let lastCall = Self(
        "last-call", tr("when a task that is due today says so"), default: "16:00", read: Literal.clockTime)
}

extension Setting<Bool> {
    package static let briefing = flag("briefing", tr("sum up the day as the waking hours begin"), default: "on")
    package static let planFile = flag(
        "plan-file", tr("keep the plan as a calendar, in plan.ics in the data folder"), default: "off")
    package static let learning = flag(
        "learning", tr("let the plan learn your hours and where you usually are"), default: "on")
}

extension Setting<Int> {
    package static let suggestions = Self(
        "suggestions", tr("the most in a day, for things that are not due that day or the next"), default: "6"
    ) {
        try Literal.count($0, in: 0...48)
    }
}

extension Setting<[String]> {
    package static let holidays = Self("holidays", tr("the names of the calendars whose all-day events are holidays")) {
        $0.split { $0 == "," || $0.isWhitespace }.map(\.folded)
    }
}

extension Setting<TravelMode> {
    package static let travel = Self(
        "travel", tr("how you get to events: \(TravelMode.choices)"), default: "car", read: TravelMode.init(typed:))
}
