import Bus
import Opps
import Text

extension ComingWindows {
    /// An iCalendar file of the windows that have edges. They make nobody busy.
    package static func calendar(of allComing: [ComingWindows], at now: Instant, credit: String?) -> String {
        func text(_ value: String) -> String {
            value.printable.unicodeScalars.map { "\\;,".unicodeScalars.contains($0) ? "\\\($0)" : String($0) }.joined()
        }
        let events = allComing.flatMap { coming in
            coming.windows.filter { !coming.isEndless($0) }.flatMap { window in
                let notes = [coming.opp.when, window.provisoWords, coming.opp.usesWeather ? credit : nil]
                // An open window's start is only the present time, so its end names it.
                let edge = window.span.from == now ? window.span.to : window.span.from
                return [
                    "BEGIN:VEVENT", "UID:\(edge.compact)-\(coming.opp.name.fingerprint)@opportunity",
                    "DTSTAMP:\(now.compact)",
                    "DTSTART:\(window.span.from.compact)", "DTEND:\(window.span.to.compact)",
                    "SUMMARY:\(text(coming.opp.name))",
                    "DESCRIPTION:" + notes.compactMap { $0.map(text) }.joined(separator: "\\n"), "TRANSP:TRANSPARENT",
                    "END:VEVENT",
                ]
            }
        }
        let head = [
            "BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//Opportunity//EN", "X-WR-CALNAME:Opportunity",
            "X-PUBLISHED-TTL:PT1H",
        ]
        return (head + events + ["END:VCALENDAR"]).map(folded).joined()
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
