import Bus

/// One item of an `on …` list. Ranges include both ends, and all but `dates` may wrap.
package enum DayPattern: Sendable, Equatable {
    package struct MonthDay: Sendable, Equatable, Comparable {
        var month: Int
        var day: Int

        package static func < (left: Self, right: Self) -> Bool { (left.month, left.day) < (right.month, right.day) }
    }

    /// From 0, Monday.
    case weekdays(Int, through: Int)
    case dates(Day, through: Day)
    /// In a shorter month, its last day.
    case dayOfMonth(Int)
    /// The first to fourth such weekday of the month, or the last for `lastWeek`.
    case weekday(Int, week: Int)
    case months(Int, through: Int)
    case daysOfYear(MonthDay, through: MonthDay)

    static let lastWeek = 5
    static let weekNames = ["first", "second", "third", "fourth", "last"]

    func matches(_ day: Day) -> Bool {
        let date = day.date
        let length = Day.length(ofMonth: date.month, in: date.year)
        switch self {
        case .weekdays(let first, let last): return Self.isWithin(day.weekday, first, last)
        case .dates(let first, let last): return first <= day && day <= last
        case .dayOfMonth(let number): return date.day == min(number, length)
        case .weekday(let weekday, let week):
            return day.weekday == weekday
                && (week == Self.lastWeek ? date.day + 7 > length : (date.day + 6) / 7 == week)
        case .months(let first, let last): return Self.isWithin(date.month, first, last)
        case .daysOfYear(let first, let last):
            return Self.isWithin(MonthDay(month: date.month, day: date.day), first, last)
        }
    }

    private static func isWithin<Value: Comparable>(_ value: Value, _ first: Value, _ last: Value) -> Bool {
        first <= last ? first <= value && value <= last : first <= value || value <= last
    }
}
