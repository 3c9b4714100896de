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
            "BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//Opportunity//EN", "X-WR-CALNAME:\(text(name))",
            "X-PUBLISHED-TTL:PT1H",
        ]
        return (head + events.flatMap(\.lines) + ["END:VCALENDAR"]).map(folded).joined()
    }

    private var lines: [String] {
        [
            "BEGIN:VEVENT", "UID:\(id)@opportunity", "DTSTAMP:\(stamp.compact)", "DTSTART:\(span.from.compact)",
            "DTEND:\(span.to.compact)", "SUMMARY:\(Self.text(title))",
            "DESCRIPTION:" + notes.map(Self.text).joined(separator: "\\n"), "TRANSP:TRANSPARENT", "END:VEVENT",
        ]
    }

    private static func text(_ value: String) -> String {
        value.printable.unicodeScalars.map { "\\;,".unicodeScalars.contains($0) ? "\\\($0)" : String($0) }.joined()
    }

    /// No line may be over 75 bytes.
    private static func folded(_ line: String) -> String {
        var result = ""
        var room = 75
        for scalar in line.unicodeScalars {
            if UTF8.width(scalar) > room {
                result = result + "\r\n "
                room = 74
            }
            result.unicodeScalars.append(scalar)
            room -= UTF8.width(scalar)
        }
        return result + "\r\n"
    }
}
