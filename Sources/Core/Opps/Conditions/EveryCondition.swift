import Bus
import Notation
import Text

/// `every 2 weeks from 2027-03-02`: all of that day, and of each such day after it.
struct EveryCondition: ClockCondition {
    static let guide = Guide(
        group: .days, examples: ["every 2 weeks from 2027-03-02"], firstWords: ["every"],
        samples: [
            "every 2 days from 2027-03-01", "every week from 2027-02-24", "every 2 months from 2027-01-02",
            "every year from 2026-03-03",
        ])

    let step: DateStep
    let first: Day

    static func parse(from parser: inout ConditionParser) throws(Mistake) -> Self? {
        guard parser.scanner.take("every") else { return nil }
        let advice = tr("write it as in \"every 2 weeks from 2027-03-02\", or use \"on mon\" or \"; repeat every 2h\"")
        guard var step = try parser.scanner.takeDateStep() else {
            _ = parser.scanner.takeWhole()
            throw parser.scanner.expected(tr("days, weeks, months or years"), hint(at: parser.scanner) ?? advice)
        }
        if step.unit == .day, step.count.isMultiple(of: 7) { step = DateStep(count: step.count / 7, unit: .week) }
        try parser.scanner.expect("from", step == DateStep(count: 1, unit: .day) ? Scanner.dailyAdvice : advice)
        return try Self(step: step, first: parser.scanner.date())
    }

    /// What to write in place of `every monday` or `every 2 hours`.
    private static func hint(at scanner: Scanner) -> String? {
        var copy = scanner
        if copy.takeWeekday() != nil { return tr("did you mean \"\("on " + scanner.upcoming)\"?") }
        guard ["hour", "min"].contains(where: scanner.upcoming.folded.hasPrefix) else { return nil }
        return tr("say when it holds, and how often: \"between 09:00 and 17:00; repeat every 2h\"")
    }

    var description: String { "every \(step) from \(first)" }
    var firstDays: [Day] { [first] }
    var isWeekly: Bool { false }
    var isInFirstRelease: Bool { step.unit == .day || step.unit == .week }

    func verdict(at now: Instant, on today: Day, by almanac: Almanac) -> Verdict {
        Verdict(Truth(step.leads(from: first, to: today)))
    }

    var words: String {
        let length = step.unit == .week ? (7 * step.count).dayCount : step.words
        return tr("\(Day.weekdayWords[first.weekday]) \(first), or a multiple of \(length) after it")
    }

    func reason(holds: Bool, by explainer: Explainer) -> Reason? { explainer.today }
}
