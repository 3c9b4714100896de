import Bus
import Text

/// An event for the user's calendar that makes nobody busy.
struct FreeEvent {
    let id: String
    let stamp: Instant
    let span: Interval
    let title: String
    let notes: [String]

    /// An iCalendar file.
    static func calendar(of events: [FreeEvent], named name: String) -> String {
        let head = [
            "BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//Opportunity//EN",
            "X-WR-CALNAME:\(name.printable.asCalendarText)",
            "X-PUBLISHED-TTL:PT1H",
        ]
        return (head + events.flatMap(\.lines) + ["END:VCALENDAR"]).map(\.asCalendarLine).joined()
    }

    private var lines: [String] {
        [
            "BEGIN:VEVENT", "UID:\(id)@opportunity", "DTSTAMP:\(stamp.compact)", "DTSTART:\(span.from.compact)",
            "DTEND:\(span.to.compact)", "SUMMARY:\(title.printable.asCalendarText)",
            "DESCRIPTION:" + notes.map(\.printable.asCalendarText).joined(separator: "\\n"), "TRANSP:TRANSPARENT",
            "END:VEVENT",
        ]
    }
}
