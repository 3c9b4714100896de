import Bus
import Notation
import Text

extension Scanner {
    /// What follows `on`.
    mutating func dayPatterns() throws(Mistake) -> [DayPattern] {
        var patterns = [try dayPattern()]
        while take(",") {
            if case .dayOfMonth = patterns[patterns.count - 1], peek?.isDigit == true, upcoming.count <= 2 {
                patterns.append(try .dayOfMonth(dayNumber()))
            } else {
                patterns.append(try dayPattern())
            }
        }
        return patterns
    }

    private mutating func dayPattern() throws(Mistake) -> DayPattern {
        if take(anyOf: ["weekdays", "weekday"]) { return .weekdays(0, through: 4) }
        if take(anyOf: ["weekends", "weekend"]) { return .weekdays(5, through: 6) }
        if take(anyOf: ["holidays", "holiday"]) { return .holidays }
        if take(anyOf: ["workdays", "workday"]) { return .workdays }
        if take("first weekday") { return .edgeWeekday(isFirst: true) }
        if take("last weekday") { return .edgeWeekday(isFirst: false) }
        if take("last day") { return .dayOfMonth(31) }
        if take("day") { return try .dayOfMonth(dayNumber()) }
        if let week = DayPattern.weekNames.firstIndex(where: { take($0) }) {
            return try .weekday(weekday(), week: week + 1)
        }
        if let first = takeWeekday() { return try .weekdays(first, through: takeRange() ? weekday() : first) }
        if let first = takeName(among: Day.monthNames) { return try yearly(from: first + 1) }
        guard peek?.isDigit == true else {
            throw expected(
                tr("a day"),
                like: isAt("the")
                    ? []
                    : Self.shortAndLong(Day.weekdayNames + Day.monthNames) + [
                        "weekdays", "weekends", "workdays", "holidays",
                    ],
                tr("write one such as mon, mon..fri, weekends, 2027-03-14, mar 14, day 1 or first mon"))
        }
        let start = next
        let first = try date()
        var afterDots = self
        if afterDots.take(anyOf: ["..", "…"]), afterDots.peek?.isDigit != true {
            self = afterDots
            return .onwards(from: first)
        }
        let last = try takeRange() ? date() : first
        guard first <= last else {
            throw mistake(tr("this range ends before it starts"), tr("swap the dates"), at: start)
        }
        return .dates(first, through: last)
    }

    private mutating func yearly(from month: Int) throws(Mistake) -> DayPattern {
        guard peek?.isDigit == true else { return try .months(month, through: takeRange() ? self.month() : month) }
        let first = try day(ofMonth: month)
        guard takeRange() else { return .daysOfYear(first, through: first) }
        return try .daysOfYear(first, through: day(ofMonth: peek?.isDigit == true ? month : self.month()))
    }

    private mutating func takeRange() -> Bool { take(anyOf: ["..", "…", "-", "–", "to"]) }

    private static func shortAndLong(_ names: [String]) -> [String] {
        names.flatMap { [$0.prefix(3).lowercased(), $0.lowercased()] }
    }

    /// A name, or three or more of its first letters.
    private mutating func takeName(among names: [String]) -> Int? {
        var copy = self
        guard let word = copy.take(while: \.isLetter)?.lowercased(), word.count >= 3,
            let index = names.firstIndex(where: { ($0.lowercased() + "s").hasPrefix(word) })
        else { return nil }
        self = copy
        return index
    }

    mutating func takeWeekday() -> Int? { takeName(among: Day.weekdayNames) }

    private mutating func weekday() throws(Mistake) -> Int {
        guard let weekday = takeWeekday() else {
            throw expected(
                tr("a day of the week"), like: Self.shortAndLong(Day.weekdayNames), tr("write one such as mon"))
        }
        return weekday
    }

    private mutating func month() throws(Mistake) -> Int {
        guard let index = takeName(among: Day.monthNames) else {
            throw expected(tr("a month"), like: Self.shortAndLong(Day.monthNames), tr("write one such as oct"))
        }
        return index + 1
    }

    private mutating func dayNumber(upTo last: Int = 31, of what: String = tr("a month")) throws(Mistake) -> Int {
        let start = next
        guard let number = takeWhole() else {
            throw expected(tr("a day of the month"), tr("write one from 1 to \(last)"))
        }
        guard (1...last).contains(number) else {
            throw mistake(tr("\(what) has no day \(text(from: start))"), tr("write one from 1 to \(last)"), at: start)
        }
        return number
    }

    private mutating func day(ofMonth month: Int) throws(Mistake) -> DayPattern.MonthDay {
        let leapYear = 2000
        let day = try dayNumber(upTo: Day.length(ofMonth: month, in: leapYear), of: Day.monthNames[month - 1])
        return DayPattern.MonthDay(month: month, day: day)
    }

    mutating func date() throws(Mistake) -> Day {
        let advice = tr("write year, month and day, as in 2027-03-14")
        var copy = self
        guard let year = copy.takeDigits(), year.count == 4, copy.takeMinus(), let month = copy.takeWhole(),
            copy.takeMinus(), let day = copy.takeWhole()
        else { throw expected(tr("a date"), advice) }
        guard let date = Day(checkingYear: Int(year) ?? 0, month: month, day: day) else {
            throw mistake(tr("there is no date \(copy.text(from: next))"), advice)
        }
        self = copy
        return date
    }
}
