import Bus
import Notation
import Text
import Zones

/// A time that has been, as people type one.
package enum PastTime {
    /// `14:30`, `yesterday 7pm`, `tue 09:00`, `2027-03-01 14:30`, `2h ago`, `30d`, `now`, or RFC 3339. A time of day
    /// that is still to come is yesterday's, unless `assumingToday`.
    package static func read(_ text: String, at now: Instant, in zone: Zone, assumingToday: Bool = false) throws
        -> Instant
    {
        if let exact = Timestamp(text.trimmed) { return exact.instant }
        var scanner = Scanner(text)
        if scanner.take("now"), scanner.peek == nil { return now }
        _ = scanner.takeMinus()
        if let span = try? scanner.duration() {
            _ = scanner.take("ago")
            if scanner.peek == nil { return now - span }
        }
        scanner = Scanner(text)
        let today = zone.day(of: now)
        var day = today
        var period = 0
        if scanner.take(anyOf: Scanner.spellings(of: "yesterday", tr("yesterday"))) {
            day = today.advanced(by: -1)
        } else if let weekday = scanner.takeSpokenWeekday() {
            day = today.advanced(by: -((today.weekday - weekday + 7) % 7))
            period = 7
        } else if let date = try? scanner.date() {
            day = date
            _ = scanner.take("T")
        } else if !scanner.take(anyOf: Scanner.spellings(of: "today", tr("today"))) {
            period = 1
        }
        guard let clock = scanner.peek == nil && period != 1 ? .zero : try? scanner.clockTime(), scanner.peek == nil
        else {
            throw text.json.isNot(tr("a time such as 14:30, yesterday 7pm, 2027-03-01 14:30 or 2h ago"))
        }
        let time = zone.instant(on: day, at: clock)
        if assumingToday, period == 1 { return time }
        return time > now ? zone.instant(on: day.advanced(by: -period), at: clock) : time
    }

    /// `yesterday`, `mon` or `2027-03-14`.
    package static func day(_ text: String, at now: Instant, in zone: Zone) throws -> Day {
        guard let time = try? read(text, at: now, in: zone) else {
            throw text.json.isNot(tr("a day such as yesterday, mon or 2027-03-14"))
        }
        return zone.day(of: time)
    }
}
