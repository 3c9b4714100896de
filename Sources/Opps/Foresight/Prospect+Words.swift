import Bus
import Text
import Zones

extension Prospect {
    /// "Thu 16:10–17:40"
    package func times(of window: Window, in zone: Zone) -> String {
        let (now, from, to) = (timeline.span.from, window.span.from, window.span.to)
        guard !isEndless(window) else { return tr("any time") }
        let start = from == now ? tr("now") : zone.weekdayAndTime(from, seenFrom: now)
        guard to - from > Condition.momentLength || from == now else { return start }
        guard to < timeline.span.to else { return tr("\(start) onwards") }
        let isSameDay = zone.day(of: to - .seconds(1)) == zone.day(of: from)
        let end =
            !isSameDay
            ? zone.weekdayAndTime(to, seenFrom: now) : zone.day(of: to) > zone.day(of: from) ? "24:00" : zone.time(to)
        return "\(start)–\(end)"
    }

    /// "Thu 16:10–17:40, if you are near home"
    package func words(for window: Window, in zone: Zone) -> String {
        [times(of: window, in: zone), window.provisoWords].compactMap { $0 }.joined(separator: ", ")
    }

    /// The first window, or why there is none.
    package func summary(in zone: Zone) -> String {
        windows.first.map { words(for: $0, in: zone) }
            ?? (unknownFrom == nil ? tr("not this week") : tr("none in sight"))
    }

    package func data(of window: Window) -> JSONObject {
        JSONObject(["opp": opp.name]) + window.span.data
            + JSONObject(["depends_on": window.proviso?.description, "by_forecast": opp.usesWeather])
    }
}

extension Window {
    package var provisoWords: String? { proviso.map { tr("if \(Paraphrase.brief.words(for: $0))") } }
}

extension Zone {
    /// With the weekday always, and the date from a week on.
    fileprivate func weekdayAndTime(_ instant: Instant, seenFrom now: Instant) -> String {
        let days = day(of: now).distance(to: day(of: instant))
        return days == 0 ? tr("today \(time(instant))") : days < 7 ? time(instant, seenFrom: now) : dateAndTime(instant)
    }
}

extension Alert {
    /// Says how long the window of the Opp that is about to fire lasts, and when the next one is, as far as is known.
    mutating func addProspect(of tracker: Tracker, at now: Instant, in world: World) {
        let opp = tracker.opp
        let hasForecast = opp.usesWeather && world.forecast(at: now) != nil
        guard opp.followsSchedule || hasForecast else { return }
        // A weekly moment's next one is just past the week.
        let prospect = Prospect(of: tracker, at: now, over: Prospect.week + Condition.momentLength, in: world)
        guard !prospect.windows.contains(where: prospect.isEndless) else { return }
        let quietEnd = now + opp.quietTime
        let later = prospect.windows.first { $0.span.from > now && $0.span.to > quietEnd }
        until = opp.containsMoment ? nil : prospect.closesAt
        next = later.map { max($0.span.from, quietEnd) }
        let isCalendarKnown =
            !opp.condition.flattened.contains { $0.input == .calendars }
            || CalendarTest.free(for: Prospect.week).coverage(at: now, in: world).truth == .yes
        let outlook: String? =
            if let next {
                tr("Next: \(world.zone.weekdayAndTime(next, seenFrom: now)).")
            } else if prospect.unknownFrom == nil, isCalendarKnown {
                tr("This is the last one this week.")
            } else {
                hasForecast ? tr("This is the last one in sight this week.") : nil
            }
        let lasts = until.map {
            tr("It lasts until \(world.zone.time($0, seenFrom: now)) (\(($0 - now).roundedToMinutes.spoken)).")
        }
        let words = [lasts, outlook].compactMap { $0 }.joined(separator: " ")
        if !words.isEmpty { body += "\n" + words }
    }
}

extension Prospect {
    /// An iCalendar file of the windows that have edges. They make nobody busy.
    package static func calendar(of prospects: [Prospect], at now: Instant, credit: String?) -> String {
        func text(_ value: String) -> String {
            value.printable.unicodeScalars.map { "\\;,".unicodeScalars.contains($0) ? "\\\($0)" : String($0) }.joined()
        }
        let events = prospects.flatMap { prospect in
            prospect.windows.filter { !prospect.isEndless($0) }.flatMap { window in
                let notes = [prospect.opp.when, window.provisoWords, prospect.opp.usesWeather ? credit : nil]
                // An open window's start is only the present time, so its end names it.
                let edge = window.span.from == now ? window.span.to : window.span.from
                return [
                    "BEGIN:VEVENT", "UID:\(edge.compact)-\(prospect.opp.name.fingerprint)@opportunity",
                    "DTSTAMP:\(now.compact)",
                    "DTSTART:\(window.span.from.compact)", "DTEND:\(window.span.to.compact)",
                    "SUMMARY:\(text(prospect.opp.name))",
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
        var (result, room) = ("", 75)
        for scalar in line.unicodeScalars {
            if UTF8.width(scalar) > room { (result, room) = (result + "\r\n ", 74) }
            result.unicodeScalars.append(scalar)
            room -= UTF8.width(scalar)
        }
        return result + "\r\n"
    }
}
