import Bus
import Notation

/// Reads which days a rule of opening hours is for.
extension Scanner {
    private typealias DayTest = OpeningHours.DayTest

    /// A date, as the day that it is in a given year.
    private struct DateInYear: Sendable {
        var year: Int?
        var month: Int?
        /// For a whole month, this is its first day.
        var first: @Sendable (_ year: Int) -> Day
        var last: @Sendable (_ year: Int) -> Day
    }

    private static let days = ["Mo", "Tu", "We", "Th", "Fr", "Sa", "Su"]

    mutating func takeDaySelectors() -> [[OpeningHours.Selector]] {
        var selectors = [takeList { $0.takeYears() }]
        var before: DateInYear?
        selectors.append(takeList { $0.takeDates(after: &before) })
        var afterWord = self
        if afterWord.take("week"), case let weeks = afterWord.takeList({ $0.takeWeeks() }), !weeks.isEmpty {
            self = afterWord
            selectors.append(weeks)
        }
        _ = take(":")
        // A second list narrows the first, as in "PH Su".
        let weekdays = (1...2).map { _ in takeList { $0.takeHolidays() ?? $0.takeWeekdays().map { .days($0) } } }
        _ = take(":")
        return selectors.map { $0.map(OpeningHours.Selector.days) } + weekdays
    }

    private mutating func takeHolidays() -> OpeningHours.Selector? {
        take("PH") ? .holiday(offset: takeDayOffset()) : nil
    }

    private mutating func takeYear() -> Int? {
        var copy = self
        guard let year = copy.takeWhole(), (1900...2200).contains(year) else { return nil }
        self = copy
        return year
    }

    /// `2027`, `2027-2029` or `2027+`. A year that a date follows is that date's own.
    private mutating func takeYears() -> DayTest? {
        guard let first = takeYear() else { return nil }
        var copy = self
        guard copy.takeMonth() == nil, !copy.take("easter") else { return nil }
        if take("+") { return { $0.date.year >= first } }
        guard let last = takeMinus() ? takeYear() : first, let step = takeStep() else { return nil }
        return { first <= $0.date.year && $0.date.year <= last && ($0.date.year - first).isMultiple(of: step) }
    }

    private mutating func takeStep() -> Int? { take("/") ? takeWhole().flatMap { $0 > 0 ? $0 : nil } : 1 }

    private mutating func takeMonth() -> Int? {
        Day.monthNames.firstIndex { take(String($0.prefix(3))) }.map { $0 + 1 }
    }

    /// A day of the month, as against the hour of a time.
    private mutating func takeDayNumber() -> Int? {
        var copy = self
        guard let number = copy.takeWhole(), (1...31).contains(number) else { return nil }
        let isTime =
            ":.".contains(copy.character(at: copy.position) ?? " ")
            && copy.character(at: copy.position + 1)?.isDigit == true
        guard !isTime else { return nil }
        self = copy
        return number
    }

    /// `+2 days`, or else zero.
    private mutating func takeDayOffset() -> Int {
        var copy = self
        let isLater = copy.take("+")
        guard isLater || copy.takeMinus(), let count = copy.takeWhole(), count <= 366,
            copy.take(anyOf: ["days", "day"])
        else { return 0 }
        self = copy
        return isLater ? count : -count
    }

    /// A bare day of the month is in the month of the date `before` it.
    private mutating func takeDate(after before: DateInYear?) -> DateInYear? {
        let year = takeYear()
        if take("easter") {
            let offset = takeDayOffset()
            let day: @Sendable (Int) -> Day = { Day.easter(of: $0).advanced(by: offset) }
            return DateInYear(year: year, first: day, last: day)
        }
        let ownMonth = takeMonth()
        guard let month = ownMonth ?? (year == nil ? before?.month : nil) else { return nil }
        let days: @Sendable (Int) -> ClosedRange<Day> = {
            Day(year: $0, month: month, day: 1)...Day(year: $0, month: month, day: Day.length(ofMonth: month, in: $0))
        }
        var date = DateInYear(year: year, month: month, first: { days($0).lowerBound }, last: { days($0).upperBound })
        guard let number = takeDayNumber() else { return ownMonth == nil ? nil : date }
        let offset = takeDayOffset()
        if ownMonth == nil { date.year = before?.year }
        // A day that the month lacks starts a range after the month and ends one within it, so alone it is no day.
        date.first = {
            min(days($0).lowerBound.advanced(by: number - 1), days($0).upperBound.advanced(by: 1)).advanced(by: offset)
        }
        date.last = { min(days($0).lowerBound.advanced(by: number - 1), days($0).upperBound).advanced(by: offset) }
        return date
    }

    private mutating func takeDates(after before: inout DateInYear?) -> DayTest? {
        if let between = takeStretchBetweenWeekdays() { return between }
        guard let start = takeDate(after: before) else { return nil }
        if take("+") { return { $0 >= start.first(start.year ?? $0.date.year) } }
        let isRange = takeMinus()
        guard let end = isRange ? takeDate(after: start) : start else { return nil }
        before = end
        return Self.test(from: start, to: end, mayWrap: isRange)
    }

    /// `Mar Su[-1]-Oct Su[-1]`, as seasons are often given.
    private mutating func takeStretchBetweenWeekdays() -> DayTest? {
        var copy = self
        guard let start = copy.takeNumberedWeekdayOfMonth(), copy.takeMinus(),
            let end = copy.takeNumberedWeekdayOfMonth() ?? copy.takeDate(after: nil)
        else { return nil }
        self = copy
        return Self.test(from: start, to: end, mayWrap: true)
    }

    private mutating func takeNumberedWeekdayOfMonth() -> DateInYear? {
        var copy = self
        guard let month = copy.takeMonth(), let weekday = copy.takeShortWeekday(), copy.take("["),
            let number = copy.takeWeekNumbers()?.lowerBound,
            copy.take("]")
        else { return nil }
        let offset = copy.takeDayOffset()
        self = copy
        let day: @Sendable (Int) -> Day = { year in
            let from = Day(year: year, month: month, day: 1).advanced(
                by: number > 0 ? 7 * (number - 1) : Day.length(ofMonth: month, in: year) + 7 * number)
            return from.advanced(by: (weekday - from.weekday + 7) % 7 + offset)
        }
        return DateInYear(first: day, last: day)
    }

    /// A range whose end comes first in the year runs on into the next.
    private static func test(from start: DateInYear, to end: DateInYear, mayWrap: Bool) -> DayTest {
        { day in
            (start.year.map { [$0] } ?? [day.date.year - 1, day.date.year]).contains { year in
                let wraps = mayWrap && end.last(year) < start.first(year)
                return start.first(year) <= day && day <= end.last(end.year ?? (wraps ? year + 1 : year))
            }
        }
    }

    private mutating func takeWeeks() -> DayTest? {
        guard let first = takeWhole(), let last = takeMinus() ? takeWhole() : first, max(first, last) <= 53,
            let step = takeStep()
        else { return nil }
        return { day in
            let thursday = day.advanced(by: 3 - day.weekday)
            let week = Day(year: thursday.date.year, month: 1, day: 1).distance(to: thursday) / 7 + 1
            guard first <= last else { return week >= first || week <= last }
            return (first...last).contains(week) && (week - first).isMultiple(of: step)
        }
    }

    private mutating func takeShortWeekday() -> Int? { Self.days.firstIndex { take($0) } }

    /// `2`, `1-3`, or `-1` for the last.
    private mutating func takeWeekNumbers() -> ClosedRange<Int>? {
        if takeMinus() { return takeWhole().flatMap { (1...5).contains($0) ? -$0 ... -$0 : nil } }
        guard let first = takeWhole(), let last = takeMinus() ? takeWhole() : first, 1 <= first, first <= last,
            last <= 5
        else { return nil }
        return first...last
    }

    private mutating func takeWeekdays() -> DayTest? {
        if take("SH") {
            _ = takeDayOffset()
            return { _ in false }
        }
        guard let first = takeShortWeekday() else { return nil }
        guard take("[") else {
            guard let last = takeMinus() ? takeShortWeekday() : first else { return nil }
            return { DayPattern.weekdays(first, through: last).matches($0) }
        }
        let numbers = takeList { $0.takeWeekNumbers() }
        guard !numbers.isEmpty, take("]") else { return nil }
        let offset = takeDayOffset()
        return { shifted in
            let day = shifted.advanced(by: -offset)
            let date = day.date
            let fromEnd = -((Day.length(ofMonth: date.month, in: date.year) - date.day) / 7 + 1)
            return day.weekday == first && numbers.contains { $0.contains((date.day + 6) / 7) || $0.contains(fromEnd) }
        }
    }
}
