import Bus
import ICalendar
import Text

/// An RRULE's days, as conditions of the Opp language.
struct RepeatConditions {
    private static let knownParts: Set = [
        "FREQ", "INTERVAL", "COUNT", "UNTIL", "WKST", "BYDAY", "BYMONTHDAY", "BYMONTH", "BYSETPOS",
    ]

    private let parts: [String: String]
    private let first: Day
    private let interval: Int
    /// A rank of 0 is every such weekday.
    private var weekdays: [(weekday: Int, rank: Int)] = []
    private let monthDays: [Int]
    private let months: [Int]

    /// `first` is the day of an instance. Nil if the rule has a part that the language has no word for.
    init?(_ rule: String, first: Day) {
        let parts = ICalendar.parts(ofRule: rule)
        func items(_ name: String) -> [Substring] { parts[name]?.split(separator: ",") ?? [] }
        self.parts = parts
        self.first = first
        interval = Int(parts["INTERVAL"] ?? "1") ?? 0
        monthDays = items("BYMONTHDAY").map { Int($0) ?? 0 }
        months = items("BYMONTH").map { Int($0) ?? 0 }
        for item in items("BYDAY") {
            guard let weekday = Day.weekdayCodes.firstIndex(of: String(item.suffix(2))) else { return nil }
            weekdays.append((weekday, Int(item.dropLast(2)) ?? 0))
        }
        guard parts.keys.allSatisfy({ Self.knownParts.contains($0) || $0.hasPrefix("X-") }),
            (1...1000).contains(interval),
            months.allSatisfy((1...12).contains), monthDays.allSatisfy({ $0 == -1 || (1...31).contains($0) })
        else { return nil }
    }

    /// The time between the instances of a rule that goes by hours or minutes.
    var elapsedStep: Span? { ["HOURLY": Span.hours(interval), "MINUTELY": .minutes(interval)][parts["FREQ"] ?? ""] }

    /// All of them hold on the rule's days. Nil if the language cannot say which those are.
    var conditions: [String]? {
        let isByMonth = parts["FREQ"] == "MONTHLY" || parts["FREQ"] == "YEARLY"
        guard isByMonth || parts["BYSETPOS"] == nil else { return nil }
        switch parts["FREQ"] {
        case "MINUTELY", "HOURLY": return filters
        case "DAILY": return (interval == 1 ? [] : ["every \(interval) days from \(first)"]) + filters
        case "WEEKLY": return monthDays.isEmpty ? [weekly] + onMonths(months) : nil
        case "MONTHLY": return monthly
        case "YEARLY": return yearly
        default: return nil
        }
    }

    private var filters: [String] {
        (weekdays.isEmpty ? [] : [Self.on(weekdays.map { Day.shortName(ofWeekday: $0.weekday) })])
            + onMonthDays(monthDays)
            + onMonths(months)
    }

    private var weekly: String {
        let days = weekdays.isEmpty ? [first.weekday] : weekdays.map(\.weekday)
        guard interval > 1 else {
            return Set(days) == Set(0..<5) ? "on weekdays" : Self.on(days.map(Day.shortName(ofWeekday:)))
        }
        let weekStart = Day.weekdayCodes.firstIndex(of: parts["WKST"] ?? "MO") ?? 0
        let start = first.advanced(by: -((first.weekday - weekStart + 7) % 7))
        let each = days.map { "every \(interval) weeks from \(start.advanced(by: ($0 - weekStart + 7) % 7))" }
        return each.count == 1 ? each[0] : "(\(each.joined(separator: " or ")))"
    }

    private var monthly: [String]? {
        guard let days = daysInMonth else { return nil }
        if 12.isMultiple(of: interval) {
            let own = (1...12).filter {
                ($0 - first.date.month).isMultiple(of: interval) && (months.isEmpty || months.contains($0))
            }
            return own.isEmpty ? nil : days + onMonths(own)
        }
        return isOnFirstsDay ? ["every \(interval) months from \(first)"] + onMonths(months) : nil
    }

    private var yearly: [String]? {
        // Without a month, the days are counted through the whole year.
        guard !months.isEmpty || (weekdays.isEmpty && monthDays.isEmpty), parts["BYSETPOS"] == nil || months.count == 1
        else { return nil }
        let own = months.isEmpty ? [first.date.month] : months
        guard interval == 1 else {
            return isOnFirstsDay && own == [first.date.month] ? ["every \(interval) years from \(first)"] : nil
        }
        guard weekdays.isEmpty, parts["BYSETPOS"] == nil, !monthDays.contains(-1) else {
            return daysInMonth.map { $0 + onMonths(own) }
        }
        let days = monthDays.isEmpty ? [first.date.day] : monthDays
        let dates = own.flatMap { month in
            days.filter { $0 <= Day.length(ofMonth: month, in: 2000) }.map { "\(Day.shortName(ofMonth: month)) \($0)" }
        }
        return dates.isEmpty ? nil : [Self.on(dates)]
    }

    /// Whether it is on the same day of each month as its first instance, and every month has that day.
    private var isOnFirstsDay: Bool {
        weekdays.isEmpty && parts["BYSETPOS"] == nil && (monthDays.isEmpty || monthDays == [first.date.day])
            && first.date.day <= 28
    }

    private var daysInMonth: [String]? {
        if let position = parts["BYSETPOS"] { return day(at: Int(position) ?? 0).map { [$0] } }
        guard !weekdays.isEmpty else { return onMonthDays(monthDays.isEmpty ? [first.date.day] : monthDays) }
        let names = weekdays.compactMap {
            $0.rank == 0 ? Day.shortName(ofWeekday: $0.weekday) : Self.ranked($0.weekday, $0.rank)
        }
        return names.count == weekdays.count ? [Self.on(names)] + onMonthDays(monthDays) : nil
    }

    /// What BYSETPOS picks, as in "the last of Monday to Friday".
    private func day(at position: Int) -> String? {
        guard monthDays.isEmpty, weekdays.allSatisfy({ $0.rank == 0 }) else { return nil }
        let days = Set(weekdays.map(\.weekday))
        if days.count == 1, let weekday = days.first { return Self.ranked(weekday, position).map { "on " + $0 } }
        guard abs(position) == 1 else { return nil }
        if days == Set(0..<7) { return position == 1 ? "on day 1" : "on last day" }
        return days == Set(0..<5) ? "on \(position == 1 ? "first" : "last") weekday" : nil
    }

    /// A rule leaves out a month that lacks the day, where `on day 31` would take its last.
    private func onMonthDays(_ days: [Int]) -> [String] {
        let late = days.filter { $0 > 28 }.flatMap { day in
            (1...12).filter { day <= Day.length(ofMonth: $0, in: 2000) }.map { "\(Day.shortName(ofMonth: $0)) \(day)" }
        }
        return days.isEmpty ? [] : [Self.on(days.filter { $0 <= 28 }.map { $0 < 0 ? "last day" : "day \($0)" } + late)]
    }

    private func onMonths(_ months: [Int]) -> [String] {
        months.isEmpty || months.count == 12 ? [] : [Self.on(months.map(Day.shortName(ofMonth:)))]
    }

    private static func ranked(_ weekday: Int, _ rank: Int) -> String? {
        [1: "first", 2: "second", 3: "third", 4: "fourth", -1: "last"][rank].map {
            "\($0) \(Day.shortName(ofWeekday: weekday))"
        }
    }

    private static func on(_ items: [String]) -> String { "on " + items.joined(separator: ", ") }
}
