import Bus

/// Fits what a calendar holds into one line.
extension CalendarPlan {
    /// In a calendar that is too large for a line, only so many events keep their location.
    private static let mostWithLocation = 300

    /// The first events, as many as keep a line well under its limit, so that a snapshot with several calendars in it fits too.
    private static func fitting(_ events: [Agenda.Event]) -> ArraySlice<Agenda.Event> {
        var room = Line.maximumBytes / 4
        return events.prefix {
            room -= $0.json.description.utf8.count + 1
            return room > 0
        }
    }

    /// The calendar's line. If its events would not fit in one, it covers a shorter span, and says so.
    func line(from content: CalendarContent) -> (line: Line, problems: [String]) {
        var agenda = Agenda(span: content.span, events: content.events)
        agenda.events.sort { ($0.start, $0.end, $0.title, $0.id ?? "") < ($1.start, $1.end, $1.title, $1.id ?? "") }
        agenda.unknown = content.unknown.joined
        agenda.holdsHolidays = holdsHolidays
        var problems = content.problems
        var fitting = Self.fitting(agenda.events)
        if fitting.count < agenda.events.count {
            // It is better to know of more events than where the later ones are.
            for index in agenda.events.indices.dropFirst(Self.mostWithLocation) { agenda.events[index].location = nil }
            fitting = Self.fitting(agenda.events)
        }
        if fitting.count < agenda.events.count {
            agenda.span.to = max(agenda.span.from, agenda.events[fitting.count].start)
            agenda.events = Array(fitting)
            problems.append("it has too many events, and is read only up to \(zone.dateAndTime(agenda.span.to))")
        }
        return (Line(at: .now, topic: topic, data: agenda.data, source: Self.source), problems)
    }
}
