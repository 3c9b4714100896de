import Bus

extension DayWish {
    /// The language has no Easter, so its days are listed for this many years.
    private static let easterYears = 12

    /// The conditions that all hold on each day that fits. Nil if the Opp language cannot say it.
    func conditions(from today: Day) -> [String]? {
        guard var all = weekdayConditions else { return nil }
        switch feast {
        case .date(let month, let day): all.append("on \(Day.shortName(ofMonth: month)) \(day)")
        case .weekday(let weekday, let month, let first):
            let name = Day.shortName(ofMonth: month)
            all += ["on \(Day.shortName(ofWeekday: weekday))", "on \(name) \(first)..\(name) \(first + 6)"]
        case .easter:
            let days = (0..<Self.easterYears).compactMap { feast?.day(in: today.date.year + $0).description }
            all.append("on " + days.joined(separator: ", "))
        case nil: break
        }
        if let month, let day, day > 0 { return all + ["on \(Day.shortName(ofMonth: month)) \(day)"] }
        if let day { all.append(day > 0 ? "on day \(day)" : Self.ahead(of: "on last day", by: -day - 1)) }
        if let month { all.append("on \(Day.shortName(ofMonth: month))") }
        return all
    }

    private var weekdayConditions: [String]? {
        let name = weekday.map(Day.shortName(ofWeekday:))
        guard let rank else { return (name ?? kind?.rawValue).map { ["on \($0)"] } ?? [] }
        guard let name else { return abs(rank) == 1 ? ["on \(rank > 0 ? "first" : "last") weekday"] : nil }
        switch rank {
        case 1...4: return ["on \(["first", "second", "third", "fourth"][rank - 1]) \(name)"]
        case 5: return ["on last \(name)", "not on fourth \(name)"]
        case -1: return ["on last \(name)"]
        default: return ["on \(name)", Self.ahead(of: "on last \(name)", by: 7 * (-rank - 1))]
        }
    }

    /// So many days before the days of a condition.
    private static func ahead(of condition: String, by days: Int) -> String {
        guard days > 0 else { return condition }
        let nearer = days == 1 ? condition : "(\(condition) within the next \(days - 1)d)"
        return "\(condition) within the next \(days)d and not \(nearer)"
    }
}
