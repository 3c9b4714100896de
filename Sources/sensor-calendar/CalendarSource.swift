import Bus
import ICalendar

/// Where one calendar's events come from.
protocol CalendarSource: AnyObject {
    /// How often to load it, if it does not tell of its own changes sooner.
    var interval: Span { get }
    func load(_ span: Interval, completion: @escaping (Result<CalendarContent, any Error>) -> Void)
}

struct CalendarContent {
    var events: [Agenda.Event]
    /// What was left out, and why.
    var problems: [String]
}

extension CalendarContent {
    init(_ calendar: ICalendar) { self.init(events: calendar.events, problems: calendar.problems) }
}
