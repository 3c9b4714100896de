import Bus
import Notation
import Text
import Zones

/// A time that is to come, as people type one.
package enum FutureTime {
    private static let evening = Span.hours(19)

    /// `2h`, `in 3d`, `9am`, `tonight`, `tomorrow`, `fri 14:00`, `next week`, `next month`, `2027-03-14`, or RFC 3339. A day with no
    /// time means the start of its waking hours.
    package static func read(_ text: String, at now: Instant, with settings: EngineSettings) throws -> Instant {
        guard
            let time = Timestamp(text.trimmed)?.instant ?? span(in: text).map({ now + $0 })
                ?? date(in: text, at: now, with: settings)
        else { throw text.json.isNot(tr("a time such as 30min, 9am, tomorrow, fri 14:00, next week or 2027-03-14")) }
        guard time >= now else { throw Fault(tr("\(settings.zone.dateAndTime(time)) has passed")) }
        return time
    }

    /// Nil unless the text names a day and no time.
    package static func day(in text: String, at now: Instant, in zone: Zone) -> Day? {
        var scanner = Scanner(text)
        _ = scanner.take("to")
        let day = scanner.takeComingDay(after: zone.day(of: now))
        return scanner.peek == nil ? day : nil
    }

    private static func span(in text: String) -> Span? {
        var scanner = Scanner(text)
        _ = scanner.take(anyOf: ["in", "for"])
        guard let span = try? scanner.duration(), scanner.peek == nil else { return nil }
        return span
    }

    private static func date(in text: String, at now: Instant, with settings: EngineSettings) -> Instant? {
        let today = settings.zone.day(of: now)
        var scanner = Scanner(text)
        _ = scanner.take(anyOf: ["until", "to"])
        if scanner.take("tonight") {
            return scanner.peek == nil ? settings.zone.instant(on: today, at: evening) : nil
        }
        var day = scanner.takeComingDay(after: today)
        _ = scanner.take(anyOf: ["at", "T"])
        var clock = settings.routine.wakingHours.start
        if day == nil || scanner.peek != nil {
            guard let given = try? scanner.clockTime() else { return nil }
            clock = given
        }
        day = day ?? scanner.takeComingDay(after: today)
        guard scanner.peek == nil else { return nil }
        func time(on day: Day) -> Instant { settings.zone.instant(on: day, at: clock) }
        return time(on: day ?? today.advanced(by: time(on: today) > now ? 0 : 1))
    }
}

extension Scanner {
    /// In English and in the user's language, where a word such as "i morgon" is also written as one.
    static func spellings(of english: String, _ local: String) -> [String] {
        [english, local, local.filter { $0 != " " }]
    }

    /// In the user's language or in English.
    mutating func takeSpokenWeekday() -> Int? {
        Day.weekdayWords.firstIndex { take($0) } ?? takeWeekday() ?? Day.shortWeekdayWords.firstIndex { take($0) }
    }

    /// A weekday is the first such day after today.
    fileprivate mutating func takeComingDay(after today: Day) -> Day? {
        if take(anyOf: Self.spellings(of: "today", tr("today"))) { return today }
        if take(anyOf: Self.spellings(of: "tomorrow", tr("tomorrow"))) { return today.advanced(by: 1) }
        if take(anyOf: ["next week", tr("next week")]) { return today.startOfWeek.advanced(by: 7) }
        if take("next month") { return today.startOfMonth.advanced(byMonths: 1) }
        var ahead = self
        _ = ahead.take(anyOf: ["next", "on"])
        var day = ahead.takeSpokenWeekday().map { today.advanced(by: ($0 - today.weekday + 6) % 7 + 1) }
        day = day ?? (try? ahead.date())
        if day != nil { self = ahead }
        return day
    }
}
