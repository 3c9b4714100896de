import Bus
import Text

/// The clock times that an RRULE gives in the Gregorian calendar, by RFC 5545.
///
/// libical 3.0 is not used for this. It steps some rules wrongly (BYSETPOS in a daily or weekly rule, a negative BYMONTHDAY
/// in a daily one, BYWEEKNO), and cannot be stopped while it searches for a date that does not exist.
struct RepeatPattern {
    struct TooOften: Error {}

    private enum Frequency: String {
        case secondly = "SECONDLY"
        case minutely = "MINUTELY"
        case hourly = "HOURLY"
        case daily = "DAILY"
        case weekly = "WEEKLY"
        case monthly = "MONTHLY"
        case yearly = "YEARLY"

        /// The length of a period, or a day for those that are made of whole days.
        var seconds: Int { [.secondly: 1, .minutely: 60, .hourly: 3600][self] ?? 86400 }
    }

    private let first: Int
    private let frequency: Frequency
    private let interval: Int
    private let count: Int?
    private let weekStart: Int
    private let positions: [Int]
    private let hours: [Int]
    private let minutes: [Int]
    private let seconds: [Int]
    private let weeks: [Int]
    private let yearDays: [Int]
    private var months: [Int]
    private var monthDays: [Int]
    /// A number of zero is every such weekday. A negative one counts from the end, here as in the other lists.
    private var weekdays: [(weekday: Int, number: Int)]

    /// `first` is the clock time of DTSTART, from which the rule takes whatever it does not say.
    init(_ parts: [String: String], first: Int, isDate: Bool) throws {
        func items(_ name: String) -> [Substring] { parts[name]?.split(separator: ",") ?? [] }
        func numbers(_ name: String) -> [Int] { Set(items(name).compactMap { Int($0) }).sorted() }
        func weekday(_ code: Substring) -> Int? { Day.weekdayCodes.firstIndex(of: String(code.suffix(2))) }
        guard let frequency = Frequency(rawValue: parts["FREQ"] ?? "") else { throw Fault("its RRULE has no FREQ") }
        self.first = first
        self.frequency = frequency
        interval = min(max(numbers("INTERVAL").first ?? 1, 1), 1 << 24)
        count = numbers("COUNT").first.flatMap { $0 > 0 ? $0 : nil }
        weekStart = items("WKST").first.flatMap(weekday) ?? 0
        positions = numbers("BYSETPOS")
        hours = isDate ? [] : numbers("BYHOUR")
        minutes = isDate ? [] : numbers("BYMINUTE")
        seconds = isDate ? [] : numbers("BYSECOND")
        weeks = numbers("BYWEEKNO")
        yearDays = numbers("BYYEARDAY")
        months = numbers("BYMONTH")
        monthDays = numbers("BYMONTHDAY")
        let numbersWeekdays = frequency == .monthly || frequency == .yearly
        weekdays = items("BYDAY").compactMap { item in
            weekday(item).map { ($0, numbersWeekdays ? Int(item.dropLast(2)) ?? 0 : 0) }
        }
        guard weekdays.isEmpty, monthDays.isEmpty, yearDays.isEmpty else { return }
        let day = Day(containing: first)
        if frequency == .weekly || !weeks.isEmpty {
            weekdays = [(day.weekday, 0)]
        } else if numbersWeekdays {
            monthDays = [day.date.day]
            if frequency == .yearly, months.isEmpty { months = [day.date.month] }
        }
    }

    /// The times within `range`. Throws if there are over `limit` of them, or if finding them takes over `steps`, where a
    /// step is a day, a shorter period or an instance that is looked at.
    func clocks(within range: ClosedRange<Int>, limit: Int, steps: Int) throws(TooOften) -> [Int] {
        var found: [Int] = []
        var stepsLeft = steps
        var instancesLeft = count ?? .max
        // Only a COUNT makes the earlier instances matter.
        var index = count == nil ? max(0, periodIndex(at: range.lowerBound)) : 0
        while true {
            let period = period(at: index)
            guard period.lowerBound <= range.upperBound else { return found }
            let allDays = Day(containing: period.lowerBound)...Day(containing: period.upperBound - 1)
            let days = allDays.filter(matches)
            stepsLeft -= allDays.count
            // The shorter periods of a day that does not match need no look each.
            index = max(index + 1, days.isEmpty ? periodIndex(at: allDays.upperBound.startSeconds + 86400) : 0)
            let times = days.isEmpty ? [] : timesOfDay(in: period)
            stepsLeft -= times.count
            for position in chosen(among: days.count * times.count, atMost: stepsLeft + 1) {
                let clock = days[position / times.count].startSeconds + times[position % times.count]
                stepsLeft -= 1
                guard clock >= first else { continue }
                guard clock <= range.upperBound, instancesLeft > 0 else { return found }
                instancesLeft -= 1
                if range.contains(clock) { found.append(clock) }
            }
            guard stepsLeft >= 0, found.count <= limit else { throw TooOften() }
            guard instancesLeft > 0 else { return found }
        }
    }

    /// Which of a period's candidates BYSETPOS picks, in their order.
    private func chosen(among total: Int, atMost most: Int) -> [Int] {
        guard !positions.isEmpty else { return Array(0..<max(0, min(total, most))) }
        return Set(positions.map { $0 > 0 ? $0 - 1 : total + $0 }).filter((0..<total).contains).sorted()
    }

    // MARK: Periods

    /// Numbers the years, months, weeks, days or shorter periods, from some fixed one.
    private func unit(at clock: Int) -> Int {
        let day = Day(containing: clock)
        return switch frequency {
        case .yearly: day.date.year
        case .monthly: day.date.year * 12 + day.date.month - 1
        case .weekly: (day.number + 3 - weekStart).flooredQuotient(7)
        case .daily, .hourly, .minutely, .secondly: clock.flooredQuotient(frequency.seconds)
        }
    }

    private func start(ofUnit unit: Int) -> Int {
        switch frequency {
        case .yearly: Day(year: unit, month: 1, day: 1).startSeconds
        case .monthly: Day(year: unit / 12, month: unit % 12 + 1, day: 1).startSeconds
        case .weekly: Day(number: unit * 7 - 3 + weekStart).startSeconds
        case .daily, .hourly, .minutely, .secondly: unit * frequency.seconds
        }
    }

    /// The last of the rule's periods that starts at or before a time.
    private func periodIndex(at clock: Int) -> Int { (unit(at: clock) - unit(at: first)).flooredQuotient(interval) }

    private func period(at index: Int) -> Range<Int> {
        let unit = unit(at: first) + index * interval
        return start(ofUnit: unit)..<start(ofUnit: unit + 1)
    }

    // MARK: Candidates

    /// The seconds since midnight. A list for a part that the period fixes only filters; one for a smaller part expands.
    private func timesOfDay(in period: Range<Int>) -> [Int] {
        func values(_ list: [Int], of length: Int, upTo limit: Int) -> [Int] {
            let isFixed = frequency.seconds <= length
            let clock = isFixed ? period.lowerBound : first
            let own = (clock - Day(containing: clock).startSeconds) / length % limit
            if list.isEmpty { return [own * length] }
            return list.filter { isFixed ? $0 == own : $0 < limit }.map { $0 * length }
        }
        let withinMinute = values(seconds, of: 1, upTo: 60)
        let withinHour = values(minutes, of: 60, upTo: 60).flatMap { minute in withinMinute.map { minute + $0 } }
        return values(hours, of: 3600, upTo: 24).flatMap { hour in withinHour.map { hour + $0 } }
    }

    private func matches(_ day: Day) -> Bool {
        let date = day.date
        guard months.isEmpty || months.contains(date.month) else { return false }
        let inMonth = DayPosition(index: date.day - 1, of: Day.length(ofMonth: date.month, in: date.year))
        let inYear = DayPosition(inYear: day)
        guard inMonth.isDay(among: monthDays), inYear.isDay(among: yearDays) else { return false }
        // A week belongs to the year that has its fourth day.
        let fourthDay = day.advanced(by: 3 - (day.weekday - weekStart + 7) % 7)
        guard weeks.isEmpty || weeks.contains(where: DayPosition(inYear: fourthDay).isWeek) else { return false }
        let scope = frequency == .monthly || !months.isEmpty ? inMonth : inYear
        return weekdays.isEmpty
            || weekdays.contains { $0.weekday == day.weekday && ($0.number == 0 || scope.isWeek($0.number)) }
    }
}

/// Where a day is in its month or its year.
private struct DayPosition {
    /// From zero.
    let index: Int
    let length: Int

    init(index: Int, of length: Int) {
        self.index = index
        self.length = length
    }

    init(inYear day: Day) {
        let start = Day(year: day.date.year, month: 1, day: 1)
        self.init(
            index: start.distance(to: day), of: start.distance(to: Day(year: day.date.year + 1, month: 1, day: 1)))
    }

    /// An empty list takes any day.
    func isDay(among numbers: [Int]) -> Bool {
        numbers.isEmpty || numbers.contains(index + 1) || numbers.contains(index - length)
    }

    /// Whether it is that one among the days with its weekday.
    func isWeek(_ number: Int) -> Bool { number == index / 7 + 1 || number == -((length - 1 - index) / 7 + 1) }
}

extension Day {
    /// What a rule calls the weekdays, from Monday on.
    package static let weekdayCodes = ["MO", "TU", "WE", "TH", "FR", "SA", "SU"]
}
