import Bus
import ICalendar

/// Where one calendar's events come from.
protocol CalendarSource: AnyObject {
    /// How often to load it, if it does not tell of its own changes sooner.
    var interval: Span { get }

    func load(_ span: Interval, completion: @escaping (Result<CalendarContent, any Error>) -> Void)

    /// What it held when it could last be loaded, in this run or an earlier one.
    func lastGood(_ span: Interval) -> (content: CalendarContent, from: Instant)?
}

struct CalendarContent {
    var span: Interval
    var events: [Agenda.Event]
    /// What was left out, and why.
    var problems: [String]
    /// The stretches in which an event that was left out may be.
    var unknown: [Interval] = []
}

extension CalendarContent {
    static let taskListAdvice =
        "it holds tasks, which are not read from a calendar; connect it with \"opp tasks add\", or load it once with \"opp import\""

    init(_ calendar: ICalendar) {
        let problems = calendar.problems + (calendar.holdsOnlyTasks ? [Self.taskListAdvice] : [])
        self.init(span: calendar.span, events: calendar.events, problems: problems, unknown: calendar.unknown)
    }
}
