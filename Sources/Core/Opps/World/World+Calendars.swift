import Bus
import Text
import Zones

/// Which of the calendars' events are meant.
struct EventFilter: Sendable {
    static let busy = EventFilter(isBusyOnly: true)

    var isBusyOnly = false
    var isTimedOnly = false
    /// A text that the title must contain, with its case folded.
    var text = ""

    func matches(_ event: Agenda.Event) -> Bool {
        if isBusyOnly, !event.isBusy { return false }
        if isTimedOnly, event.isAllDay { return false }
        return text.isEmpty || event.title.folded.contains(text)
    }
}

extension World {
    /// The matching events that are not long over, from the calendars that are not stale.
    func events(_ filter: EventFilter, at now: Instant) -> [Agenda.Event] {
        var items: [Agenda.Event] = []
        for reading in calendars where reading.isFresh(at: now) {
            guard case .calendar(let agenda) = reading.content else { continue }
            items.reserveCapacity(items.count + agenda.events.count)
            for event in agenda.events where event.end + Condition.momentLength > now && filter.matches(event) {
                items.append(event)
            }
        }
        return items
    }

    /// The days of the all-day events in the calendars that are marked as holidays, for as long as each is fresh.
    var holidays: Set<Day> {
        var days: Set<Day> = []
        for reading in calendars {
            guard case .calendar(let agenda) = reading.content, agenda.holdsHolidays else { continue }
            for event in agenda.events where event.isAllDay {
                // Its noons are looked at, since its midnights may be those of another zone.
                let end = min(event.end, event.start + .days(366))
                for noon in stride(from: (event.start + .hours(12)).seconds, to: end.seconds, by: 86400) {
                    let day = zone.day(of: Instant(seconds: noon))
                    if zone.start(of: day) < reading.staleAt { days.insert(day) }
                }
            }
        }
        return days
    }

    /// The busy events that touch `span`, earliest first.
    func meetings(in span: Interval) -> [Agenda.Event] {
        let touching = events(.busy, at: span.from).filter { $0.start < span.to && $0.end > max(span.from, $0.start) }
        return touching.sorted { $0.start < $1.start }
    }

    /// Whether there is a calendar, and every one covers the `length` from `now`.
    func coverage(for length: Span, at now: Instant) -> Verdict {
        var covered = Interval(from: Instant(seconds: -Instant.never.seconds), to: .never)
        var holes: [Interval] = []
        for reading in calendars {
            guard case .calendar(let agenda) = reading.content else { continue }
            holes += agenda.unknown.map { Interval(from: $0.from - length.reach, to: $0.to) }
            covered.from = max(covered.from, agenda.span.from)
            covered.to = min(covered.to, agenda.span.to - length.reach, reading.staleAt)
        }
        var verdict = Verdict(at: now, inside: calendars.isEmpty || lacksCalendar ? [] : [covered])
        guard !holes.isEmpty else { return verdict }
        let inHole = Verdict(at: now, inside: holes)
        if inHole.truth == .yes { verdict.truth = .no }
        verdict.mayChange(at: inHole.until, after: now)
        return verdict
    }

    /// Whether a calendar that is set up has not been read. A mock stands in for all of them.
    private var lacksCalendar: Bool {
        !calendars.contains(where: \.isMock) && settings.calendars.contains { self[$0]?.line.data == nil }
    }
}
