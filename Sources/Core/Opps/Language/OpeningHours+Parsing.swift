import Bus
import Notation
import Text

extension OpeningHours {
    /// Nil unless all of the text is understood.
    package init?(_ text: String) {
        guard text.utf8.count <= 1000 else { return nil }
        var scanner = Scanner(text)
        var rules = [Rule]()
        var join = Rule.Join.replacing
        while scanner.peek != nil {
            guard var rule = scanner.takeRule() else { return nil }
            rule.join = join
            rules.append(rule)
            guard scanner.peek != nil else { break }
            guard
                let next: Rule.Join = [(";", Rule.Join.replacing), ("||", .fallback), (",", .adding)].first(where: {
                    scanner.take($0.0)
                })?.1
            else { return nil }
            join = next
        }
        guard !rules.isEmpty else { return nil }
        self.init(rules: rules)
    }

    package static func checked(_ text: String) throws(Fault) -> String {
        guard OpeningHours(text) != nil, !text.contains(where: \.isNewline) else {
            throw OppRefusal.wrongHours.fault(text)
        }
        return text
    }
}

extension Scanner {
    private static let days = ["Mo", "Tu", "We", "Th", "Fr", "Sa", "Su"]

    fileprivate mutating func takeRule() -> OpeningHours.Rule? {
        let start = next
        var rule = OpeningHours.Rule()
        if !take("24/7") {
            rule.dates = takeList { $0.takeDates() }
            if take("week") {
                rule.weeks = takeList { $0.takeWeeks() }
                guard !rule.weeks.isEmpty else { return nil }
            }
            _ = take(":")
            let days = takeList { $0.takeWeekdays() }
            rule.weekdays = days.flatMap { $0 }
            rule.isOnlyForHolidays = !days.isEmpty && days.allSatisfy(\.isEmpty)
            rule.times = takeList { $0.takeTimes() }
        }
        let words: [(String, Truth)] = [("off", .no), ("closed", .no), ("unknown", .unknown), ("open", .yes)]
        let state = words.first { take($0.0) }?.1
        // A remark with no state may well be a condition, such as "by appointment".
        let hasRemark = (try? takeQuoted()) != nil
        rule.state = state ?? (hasRemark ? .unknown : .yes)
        return position > start ? rule : nil
    }

    /// A comma that no item follows is left, since it starts another rule.
    private mutating func takeList<Item>(_ takeItem: (inout Scanner) -> Item?) -> [Item] {
        var items: [Item] = []
        var copy = self
        while items.isEmpty || copy.take(","), let item = takeItem(&copy) {
            items.append(item)
            self = copy
        }
        return items
    }

    private mutating func takeMonth() -> Int? {
        Day.monthNames.firstIndex { take(String($0.prefix(3))) }.map { $0 + 1 }
    }

    /// A day of the month, as against the hour of a time.
    private mutating func takeDayNumber() -> Int? {
        var copy = self
        guard let number = copy.takeWhole(), (1...31).contains(number),
            !(":.".contains(copy.character(at: copy.position) ?? " ")
                && copy.character(at: copy.position + 1)?.isDigit == true)
        else { return nil }
        self = copy
        return number
    }

    private mutating func takeDates() -> DayPattern? {
        guard let month = takeMonth() else { return nil }
        guard let day = takeDayNumber() else {
            return (takeMinus() ? takeMonth() : month).map { .months(month, through: $0) }
        }
        let first = DayPattern.MonthDay(month: month, day: day)
        guard takeMinus() else { return .daysOfYear(first, through: first) }
        let lastMonth = takeMonth() ?? month
        return takeDayNumber().map { .daysOfYear(first, through: DayPattern.MonthDay(month: lastMonth, day: $0)) }
    }

    private mutating func takeWeeks() -> ClosedRange<Int>? {
        guard let first = takeWhole(), let last = takeMinus() ? takeWhole() : first, first <= last, last <= 53 else {
            return nil
        }
        return first...last
    }

    /// Empty for public holidays.
    private mutating func takeWeekdays() -> [DayPattern]? {
        if take("PH") { return [] }
        guard let first = Self.days.firstIndex(where: { take($0) }) else { return nil }
        guard take("[") else {
            return (takeMinus() ? Self.days.firstIndex { take($0) } : first).map { [.weekdays(first, through: $0)] }
        }
        let weeks = takeList {
            $0.take("-1") ? DayPattern.lastWeek : $0.takeWhole().flatMap { (1...4).contains($0) ? $0 : nil }
        }
        return !weeks.isEmpty && take("]") ? weeks.map { .weekday(first, week: $0) } : nil
    }

    private mutating func takeTimes() -> (start: TimeOfDay, end: TimeOfDay?, isOpenEnded: Bool)? {
        guard let start = takeTime() else { return nil }
        if take("+") { return (start, nil, true) }
        guard takeMinus(), let end = takeTime() else { return nil }
        return (start, end, take("+"))
    }

    /// Up to 48:00, and also as people write it: `10`, `12.30`.
    private mutating func takeTime() -> TimeOfDay? {
        if let event = take(SunEvent.self) { return .sun(event, offset: .zero) }
        guard let hour = takeWhole(), hour <= 48, let minute = take(anyOf: [":", "."]) ? takeWhole() : 0, minute < 60
        else { return nil }
        return .clock(sinceMidnight: .hours(hour) + .minutes(minute))
    }
}
