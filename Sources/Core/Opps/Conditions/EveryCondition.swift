import Bus
import Notation
import Text

/// `every 2 weeks from 2027-03-02`: all of that day, and of each such day after it.
struct EveryCondition: ClockCondition {
    static let guide = Guide(
        group: .days, examples: ["every 2 weeks from 2027-03-02"], firstWords: ["every"],
        samples: ["every 2 days from 2027-03-01", "every week from 2027-02-24"])

    let days: Int
    let first: Day

    static func parse(from parser: inout ConditionParser) throws(Mistake) -> Self? {
        guard parser.scanner.take("every") else { return nil }
        let advice = tr("write it as in \"every 2 weeks from 2027-03-02\", or use \"on mon\" or \"; repeat every 2h\"")
        let start = parser.scanner.next
        let count = parser.scanner.takeWhole() ?? 1
        let isInWeeks = parser.scanner.take(anyOf: ["weeks", "week", "w"])
        guard isInWeeks || parser.scanner.take(anyOf: ["days", "day", "d"]) else {
            throw parser.scanner.expected(tr("\"days\" or \"weeks\""), hint(at: parser.scanner) ?? advice)
        }
        guard (1...36500).contains(count) else {
            throw parser.scanner.mistake(tr("the count must be from 1 to 36500"), advice, at: start)
        }
        let days = isInWeeks ? count * 7 : count
        try parser.scanner.expect("from", days == 1 ? Scanner.dailyAdvice : advice)
        return try Self(days: days, first: parser.scanner.date())
    }

    /// What to write in place of `every monday` or `every 2 hours`.
    private static func hint(at scanner: Scanner) -> String? {
        var copy = scanner
        if copy.takeWeekday() != nil { return tr("did you mean \"\("on " + scanner.upcoming)\"?") }
        guard ["hour", "min"].contains(where: scanner.upcoming.folded.hasPrefix) else { return nil }
        return tr("say when it holds, and how often: \"between 09:00 and 17:00; repeat every 2h\"")
    }

    var description: String {
        let length = days % 7 == 0 ? (days / 7).counting("week") : days.counting("day")
        return "every \(length) from \(first)"
    }

    var firstDays: [Day] { [first] }
    var isWeekly: Bool { false }

    func verdict(at now: Instant, on today: Day, by almanac: Almanac) -> Verdict {
        Verdict(Truth(first <= today && first.distance(to: today) % days == 0))
    }

    var words: String {
        let length = days.dayCount
        return tr("\(Day.weekdayWords[first.weekday]) \(first), or a multiple of \(length) after it")
    }

    func reason(holds: Bool, by explainer: Explainer) -> Reason? { explainer.today }
}
