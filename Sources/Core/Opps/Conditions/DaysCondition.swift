import Bus
import Notation
import Text

/// `on mon..fri`, `on 2027-03-14`, `on first mon` and the other lists of days.
struct DaysCondition: ClockCondition {
    static let guide = Guide(
        group: .days, examples: ["on mon..fri", "on workdays", "on 2027-03-14", "on first mon"], firstWords: ["on"],
        otherNames: [
            "weekends": "on weekends", "weekdays": "on weekdays", "weekend": "on weekends", "weekly": "on mon",
            "monthly": "on day 1",
        ],
        samples: [
            "on mon, wed", "on fri..tue", "on weekdays", "on day 2", "on first tue", "on mar 3", "on feb..mar",
            "on 2027-03-03", "on 2027-03-02..2027-03-04", "on 2027-03-02..", "on first weekday", "on workdays",
            "on holidays, last weekday",
        ])

    let patterns: [DayPattern]

    static func parse(from parser: inout ConditionParser) throws(Mistake) -> Self? {
        guard parser.scanner.take("on") else { return nil }
        return try Self(patterns: parser.scanner.dayPatterns())
    }

    var description: String { "on " + patterns.map(\.description).joined(separator: ", ") }
    var usesHolidays: Bool { patterns.contains(where: \.usesHolidays) }
    var isInFirstRelease: Bool { patterns.allSatisfy(\.isInFirstRelease) }

    var firstDays: [Day] {
        patterns.compactMap { pattern in
            if case .onwards(let first) = pattern { return first }
            return if case .dates(let first, _) = pattern { first } else { nil }
        }
    }

    var lastDay: Day? {
        let ends = patterns.compactMap { pattern -> Day? in if case .dates(_, let last) = pattern { last } else { nil }
        }
        return ends.count == patterns.count ? ends.max() : nil
    }

    var isWeekly: Bool { patterns.allSatisfy { if case .weekdays = $0 { true } else { false } } }

    func verdict(at now: Instant, on today: Day, by almanac: Almanac) -> Verdict {
        Verdict(Truth(matches(today, by: almanac)))
    }

    func matches(_ day: Day, by almanac: Almanac) -> Bool {
        patterns.contains { $0.matches(day, holidays: almanac.holidays) }
    }

    var words: String { patterns.map(\.words).listed(tr("or")) }

    func reason(holds: Bool, by explainer: Explainer) -> Reason? { explainer.today }

    static func pickers(in context: PickerContext) -> [Picker] {
        let names = Day.shortWeekdayNames
        let example = FormValues("days", list: Array(names.prefix(5)))
        let weekdays = Picker("days", title: tr("Days"), order: 11, example: example) { (condition: Self) in
            guard condition.isWeekly else { return nil }
            let week = (0..<7).map { context.today.advanced(by: $0) }
            let chosen = week.filter { day in condition.patterns.contains { $0.matches(day) } }
            return FormValues("days", list: chosen.map(\.weekday).sorted().map { names[$0] })
        } fields: { _ in
            [.checkboxes("days", tr("On"), Array(zip(names, Day.shortWeekdayWords)))]
        } write: { values in
            values.list("days").isEmpty ? "" : "on " + values.list("days").joined(separator: ", ")
        }
        let tomorrow = context.today.advanced(by: 1).description
        let date = Picker("date", title: tr("Date"), order: 12, example: ["date": tomorrow]) { (condition: Self) in
            guard let day = condition.firstDays.first, condition.patterns == [.dates(day, through: day)] else {
                return nil
            }
            return ["date": day.description]
        } fields: { _ in
            [.date("date", tr("On"))]
        } write: { values in
            "on \(values["date"])"
        }
        return [weekdays.asCommon, date.asCommon, monthlyPicker(weekdayNames: names), yearlyPicker]
    }

    private static var yearlyPicker: Picker {
        let example: FormValues = ["month": Day.shortName(ofMonth: 1), "number": "1"]
        return Picker("yearly", title: tr("Each year"), order: 12, example: example) { (condition: Self) in
            guard condition.patterns.count == 1, case .daysOfYear(let first, let last) = condition.patterns[0],
                first == last
            else { return nil }
            return ["month": Day.shortName(ofMonth: first.month), "number": "\(first.day)"]
        } fields: { _ in
            [
                .menu("month", tr("Month"), Array(zip(Day.shortMonthNames, Day.monthWords))),
                .number("number", tr("Day"), from: 1, to: 31),
            ]
        } write: { values in
            "on \(values["month"]) \(values["number"])"
        }
    }

    private static func monthlyPicker(weekdayNames names: [String]) -> Picker {
        let weeks = [
            ("first", tr("the first")), ("second", tr("the second")), ("third", tr("the third")),
            ("fourth", tr("the fourth")), ("last", tr("the last")),
        ]
        let example: FormValues = ["week": "", "number": "1", "weekday": names[0]]
        return Picker("monthly", title: tr("Each month"), order: 12, example: example) { (condition: Self) in
            guard condition.patterns.count == 1 else { return nil }
            switch condition.patterns[0] {
            case .dayOfMonth(let number): return ["number": "\(number)"]
            case .weekday(let weekday, let week): return ["week": weeks[week - 1].0, "weekday": names[weekday]]
            default: return nil
            }
        } fields: { values in
            let which = FormField.menu("week", tr("On"), [("", tr("a date"))] + weeks)
            guard !values["week"].isEmpty else { return [which, .number("number", tr("Day"), from: 1, to: 31)] }
            return [which, .menu("weekday", tr("Day"), Array(zip(names, Day.weekdayWords)))]
        } write: { values in
            values["week"].isEmpty ? "on day \(values["number"])" : "on \(values["week"]) \(values["weekday"])"
        }
    }
}
