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
    /// When that may be.
    var unknown: [Interval] = []
}

extension CalendarContent {
    init(_ calendar: ICalendar) {
        self.init(span: calendar.span, events: calendar.events, problems: calendar.problems, unknown: calendar.unknown)
    }
}
