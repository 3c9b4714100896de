import Bus

/// A zone's yearly pattern, in the notation of POSIX's `TZ`: `PST8PDT,M3.2.0,M11.1.0`.
struct PosixRule: Sendable, Equatable {
    private enum Date: Equatable {
        /// `weekday` counts from Sunday; week 5 is the last.
        case inMonth(Int, week: Int, weekday: Int)
        case ignoringLeapDay(Int)
        case fromZero(Int)
    }

    private struct Switch: Equatable {
        var date: Date
        var time: Int

        /// The local clock at which it happens.
        func clock(in year: Int) -> Int {
            let day: Day
            switch date {
            case .inMonth(let month, let week, let weekday):
                let first = Day(year: year, month: month, day: 1)
                let days = (weekday + 13 - first.weekday) % 7 + (week - 1) * 7
                day = first.advanced(by: days < Day.length(ofMonth: month, in: year) ? days : days - 7)
            case .ignoringLeapDay(let count):
                day = count < 60 ? Day(year: year, month: 1, day: count) : Day(year: year, month: 3, day: count - 59)
            case .fromZero(let count):
                day = Day(year: year, month: 1, day: count + 1)
            }
            return day.startSeconds + time
        }
    }

    private struct Summer: Equatable {
        var offset: Int
        var start: Switch
        var end: Switch
    }

    private let text: String
    private let standardOffset: Int
    private var summer: Summer?

    init?(_ text: String) {
        var rest = text[...]
        guard Self.skipName(&rest), let west = Self.time(&rest), abs(west) <= 25 * 3600 else { return nil }
        self.text = text
        standardOffset = -west
        if rest.isEmpty { return }
        guard Self.skipName(&rest) else { return nil }
        let offset = Self.time(&rest).map(-) ?? standardOffset + 3600
        if rest.isEmpty { rest = ",M3.2.0,M11.1.0" }
        guard abs(offset) <= 26 * 3600, let start = Self.change(&rest), let end = Self.change(&rest), rest.isEmpty
        else { return nil }
        summer = Summer(offset: offset, start: start, end: end)
    }

    func offset(at instant: Instant) -> Int {
        guard let summer else { return standardOffset }
        let year = Day(containing: instant.seconds + standardOffset).date.year
        let start = summer.start.clock(in: year) - standardOffset
        let end = summer.end.clock(in: year) - summer.offset
        let isSummer = start <= end ? (start..<end).contains(instant.seconds) : !(end..<start).contains(instant.seconds)
        return isSummer ? summer.offset : standardOffset
    }

    private static func skip(_ character: Character, _ rest: inout Substring) -> Bool {
        guard rest.first == character else { return false }
        rest.removeFirst()
        return true
    }

    private static func skipName(_ rest: inout Substring) -> Bool {
        let isQuoted = skip("<", &rest)
        let name = rest.prefix { isQuoted ? $0 != ">" : $0.isLetter }
        rest = rest[name.endIndex...]
        return name.count >= 3 && (!isQuoted || skip(">", &rest))
    }

    private static func number(_ rest: inout Substring, in range: ClosedRange<Int>) -> Int? {
        let digits = rest.prefix { $0.isNumber }
        guard let value = Int(digits), range.contains(value) else { return nil }
        rest = rest[digits.endIndex...]
        return value
    }

    private static func time(_ rest: inout Substring) -> Int? {
        let sign = skip("+", &rest) || !skip("-", &rest) ? 1 : -1
        guard var seconds = number(&rest, in: 0...167).map({ $0 * 3600 }) else { return nil }
        for unit in [60, 1] where skip(":", &rest) {
            guard let count = number(&rest, in: 0...59) else { return nil }
            seconds += count * unit
        }
        return sign * seconds
    }

    private static func change(_ rest: inout Substring) -> Switch? {
        guard skip(",", &rest), let date = date(&rest), let time = skip("/", &rest) ? time(&rest) : 7200 else {
            return nil
        }
        return Switch(date: date, time: time)
    }

    private static func date(_ rest: inout Substring) -> Date? {
        if skip("J", &rest) { return number(&rest, in: 1...365).map(Date.ignoringLeapDay) }
        guard skip("M", &rest) else { return number(&rest, in: 0...365).map(Date.fromZero) }
        guard let month = number(&rest, in: 1...12), skip(".", &rest), let week = number(&rest, in: 1...5),
            skip(".", &rest), let weekday = number(&rest, in: 0...6)
        else { return nil }
        return .inMonth(month, week: week, weekday: weekday)
    }
}

extension PosixRule: Codable {
    init(from decoder: any Decoder) throws {
        let text = try decoder.singleValueContainer().decode(String.self)
        guard let rule = PosixRule(text) else { throw text.json.isNot("a time zone rule") }
        self = rule
    }

    func encode(to encoder: any Encoder) throws {
        var container = encoder.singleValueContainer()
        try container.encode(text)
    }
}
