import Bus
import Text

/// One item of an `on …` list. Ranges include both ends, and all but `dates` may wrap.
package enum DayPattern: Sendable, Equatable {
    package struct MonthDay: Sendable, Equatable, Comparable {
        package var month: Int
        package var day: Int

        package static func < (left: Self, right: Self) -> Bool { (left.month, left.day) < (right.month, right.day) }
    }

    /// From 0, Monday.
    case weekdays(Int, through: Int)
    case dates(Day, through: Day)
    /// In a shorter month, its last day.
    case dayOfMonth(Int)
    /// The first to fourth such weekday of the month, or the last for `lastWeek`.
    case weekday(Int, week: Int)
    /// The first or the last of the month's days from Monday to Friday.
    case edgeWeekday(isFirst: Bool)
    case onwards(from: Day)
    case holidays
    /// The days from Monday to Friday that are no holidays.
    case workdays
    case months(Int, through: Int)
    case daysOfYear(MonthDay, through: MonthDay)

    static let lastWeek = 5
    static let weekNames = ["first", "second", "third", "fourth", "last"]

    var usesHolidays: Bool { self == .holidays || self == .workdays }

    var isInFirstRelease: Bool {
        switch self {
        case .weekdays, .dates, .dayOfMonth, .weekday, .months, .daysOfYear: true
        case .edgeWeekday, .onwards, .holidays, .workdays: false
        }
    }

    func matches(_ day: Day, holidays: Set<Day> = []) -> Bool {
        let date = day.date
        let length = Day.length(ofMonth: date.month, in: date.year)
        switch self {
        case .weekdays(let first, let last): return Self.isWithin(day.weekday, first, last)
        case .dates(let first, let last): return first <= day && day <= last
        case .dayOfMonth(let number): return date.day == min(number, length)
        case .weekday(let weekday, let week):
            return day.weekday == weekday
                && (week == Self.lastWeek ? date.day + 7 > length : (date.day + 6) / 7 == week)
        case .edgeWeekday(let isFirst):
            let toPrevious = day.weekday == 0 ? -3 : -1
            let toNext = day.weekday == 4 ? 3 : 1
            let neighbour = isFirst ? toPrevious : toNext
            return day.weekday < 5 && !(1...length).contains(date.day + neighbour)
        case .onwards(let first): return first <= day
        case .holidays: return holidays.contains(day)
        case .workdays: return day.weekday < 5 && !holidays.contains(day)
        case .months(let first, let last): return Self.isWithin(date.month, first, last)
        case .daysOfYear(let first, let last):
            return Self.isWithin(MonthDay(month: date.month, day: date.day), first, last)
        }
    }

    private static func isWithin<Value: Comparable>(_ value: Value, _ first: Value, _ last: Value) -> Bool {
        first <= last ? first <= value && value <= last : first <= value || value <= last
    }
}

extension DayPattern: CustomStringConvertible {
    package var description: String {
        func range<End: Equatable>(_ first: End, _ last: End, _ text: (End) -> String) -> String {
            first == last ? text(first) : text(first) + ".." + text(last)
        }
        return switch self {
        case .weekdays(0, through: 4): "weekdays"
        case .weekdays(5, through: 6): "weekends"
        case .weekdays(let first, let last): range(first, last) { Day.shortWeekdayNames[$0] }
        case .dates(let first, let last): range(first, last, \.description)
        case .onwards(let first): "\(first).."
        case .edgeWeekday(let isFirst): isFirst ? "first weekday" : "last weekday"
        case .holidays: "holidays"
        case .workdays: "workdays"
        case .dayOfMonth(31): "last day"
        case .dayOfMonth(let number): "day \(number)"
        case .weekday(let weekday, let week): "\(Self.weekNames[week - 1]) \(Day.shortWeekdayNames[weekday])"
        case .months(let first, let last): range(first, last) { Day.shortName(ofMonth: $0) }
        case .daysOfYear(let first, let last): range(first, last) { "\(Day.shortName(ofMonth: $0.month)) \($0.day)" }
        }
    }
}

extension DayPattern {
    var words: String {
        func range<End: Equatable>(_ first: End, _ last: End, _ text: (End) -> String) -> String {
            first == last ? text(first) : tr("\(text(first)) to \(text(last))")
        }
        let weeks = [tr("first"), tr("second"), tr("third"), tr("fourth"), tr("last")]
        return switch self {
        case .weekdays(5, through: 6): [5, 6].map { Day.weekdayWords[$0] }.listed(tr("or"))
        case .weekdays(let first, let last): range(first, last) { Day.weekdayWords[$0] }
        case .dates(let first, let last) where first == last: "\(Day.weekdayWords[first.weekday]) \(first)"
        case .dates(let first, let last): range(first, last, \.description)
        case .onwards(let first): tr("\(first) or later")
        case .edgeWeekday(let isFirst):
            isFirst ? tr("the first weekday of the month") : tr("the last weekday of the month")
        case .holidays: tr("a holiday")
        case .workdays: tr("a workday")
        case .dayOfMonth(31): tr("the last day of the month")
        case .dayOfMonth(let number): tr("day \(number) of the month")
        case .weekday(let weekday, let week): tr("the \(weeks[week - 1]) \(Day.weekdayWords[weekday]) of the month")
        case .months(let first, let last): range(first, last) { Day.monthWords[$0 - 1] }
        case .daysOfYear(let first, let last): range(first, last) { "\($0.day) \(Day.monthWords[$0.month - 1])" }
        }
    }
}
