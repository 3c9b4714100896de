import Bus
import Fetching
import HTTP
import ICalendar
import Text
import Zones

/// A public iCalendar address, all of whose events are taken to be nearby.
struct EventFeed: EventProvider {
    let name: String
    let url: String
    let zone: Zone
    let timeout: Span

    var prefix: String { "feed/\(name)/" }

    func search(_ words: String, in span: Interval) throws -> [PublicEvent] {
        try events(in: read(span)).filter { $0.matches(words) && span.contains($0.start ?? .never) }
    }

    func event(id: String, at now: Instant) throws -> PublicEvent? {
        let calendar = try read(Interval(from: now - .days(2), to: now + .days(400)))
        if let found = events(in: calendar).first(where: { $0.id == id }) { return found }
        // It may be the very event that could not be read.
        if let problem = calendar.problems.first { throw Fault(problem) }
        return nil
    }

    private func read(_ span: Interval) throws -> ICalendar {
        var calendar = ICalendar(span: span, zone: zone)
        try calendar.add(
            Request(url.replacing("webcal://", with: "https://"), timeout: timeout, limit: ICalendar.maximumBytes)
                .success().bodyInUTF8)
        return calendar
    }

    private func events(in calendar: ICalendar) -> [PublicEvent] {
        calendar.events.map {
            PublicEvent(
                id: prefix + ($0.id ?? "\($0.title) \($0.start)").fingerprint, title: $0.title.shortened(to: 150),
                venue: $0.location?.shortened(to: 150) ?? name, start: $0.start, end: $0.end)
        }
    }
}
