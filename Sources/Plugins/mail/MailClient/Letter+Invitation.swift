import Bus
import ICalendar
import MIME
import Text
import Zones

extension Letter {
    /// The same, with the time and place of each invitation ahead of its text.
    package func describingInvitations(in zone: Zone) -> Letter {
        var letter = self
        let lines = calendars.prefix(3).flatMap { Self.description(of: $0, sentAt: date, in: zone) }
        letter.putFirst(lines.withoutRepeats.joined(separator: "\n"))
        return letter
    }

    private static func description(of text: String, sentAt: Instant?, in zone: Zone) -> [String] {
        // A calendar leaves out what is called off, but the reader must be told which event that is.
        let cancelling = ["METHOD:CANCEL", "STATUS:CANCELLED"]
        let kept = text.lines.filter { !cancelling.contains($0.trimmed.uppercased()) }
        let start = sentAt ?? Timestamp.now.instant
        // Of a series, the first time after the message is the one that it is about.
        let spans = [(-1, 400), (-4000, 4000)].map { Interval(from: start + .days($0), to: start + .days($1)) }
        let events = spans.lazy.compactMap { span in
            var calendar = ICalendar(span: span, zone: zone)
            try? calendar.add(Array(kept.joined(separator: "\n").utf8))
            return calendar.events.min { $0.start < $1.start }
        }
        guard let event = events.first else { return [] }
        let isOneDay = zone.day(of: event.start) == zone.day(of: event.end)
        let end = isOneDay ? zone.time(event.end) : zone.dateAndTime(event.end)
        let days = [event.start, event.end - .seconds(1)].map { zone.day(of: $0).description }
        let wholeDays = days[0] == days[1] ? days[0] : days.joined(separator: " – ")
        let times = zone.dateAndTime(event.start) + (event.end > event.start ? "–" + end : "")
        let repeats = kept.drop { !$0.hasPrefix("BEGIN:VEVENT") }.prefix { !$0.hasPrefix("END:VEVENT") }
            .contains { $0.hasPrefix("RRULE") }
        return [
            kept.count < text.lines.count ? tr("Called off: \(event.title)") : heading(for: event.title, in: text),
            tr("When: \(event.isAllDay ? wholeDays : times)"), repeats ? tr("It repeats.") : nil,
            event.location.map { tr("Where: \($0)") },
        ].compactMap(\.self)
    }

    private static func heading(for title: String, in text: String) -> String {
        let whole = text.uppercased().filter { !$0.isWhitespace }
        guard whole.contains("METHOD:REPLY") else { return tr("Invitation: \(title)") }
        if whole.contains("PARTSTAT=DECLINED") { return tr("Declined: \(title)") }
        return whole.contains("PARTSTAT=ACCEPTED") ? tr("Accepted: \(title)") : tr("Maybe: \(title)")
    }
}
