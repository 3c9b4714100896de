import Bus
import Notation
import Text
import Zones

/// The moment `every 8h from 2027-03-01 07:00`. It counts elapsed time, so summer time moves it on the clock.
struct ElapsedCondition: ClockCondition {
    static let guide = Guide(
        group: .time, examples: ["every 8h from 2027-03-01 07:00"],
        samples: ["every 8h from 2027-03-01 07:00", "every 2d from 2027-02-27 18:30"])

    let step: Span
    let day: Day
    let time: Span

    static func parse(from parser: inout ConditionParser) throws(Mistake) -> Self? {
        guard parser.scanner.take("every") else { return nil }
        let start = parser.scanner.next
        var copy = parser.scanner
        let isInDays = (try? copy.takeDateStep()) != nil && copy.isAt("from")
        guard let step = try? parser.scanner.duration(), parser.scanner.take("from") else { return nil }
        let day = try parser.scanner.date()
        // One who writes "at" means the time on the clock, and is told to put "and" before it.
        if isInDays, parser.scanner.isAt("at") { return nil }
        guard let time = try parser.scanner.takeTimeAfterDate() else {
            if isInDays { return nil }
            throw parser.scanner.expected(tr("a time"), tr("write it as in \"every 8h from 2027-03-01 07:00\""))
        }
        guard step >= .minutes(2) else {
            throw parser.scanner.mistake(tr("this is too often"), tr("the shortest is 2min"), at: start)
        }
        return Self(step: step, day: day, time: time)
    }

    var description: String { "every \(step) from \(day) \(time.clockText)" }
    var isMoment: Bool { true }
    var isInFirstRelease: Bool { false }
    var firstDays: [Day] { [day] }
    var isWeekly: Bool { false }

    func verdict(at now: Instant, on today: Day, by almanac: Almanac) -> Verdict {
        let first = almanac.zone.instant(on: day, at: time)
        let passed = max(0, (now - first).seconds / step.seconds)
        return Verdict(at: now, moments: [passed, passed + 1].map { (first + .seconds($0 * step.seconds), $0) })
    }

    var words: String {
        tr("\(day) \(time.clockText), or a multiple of \(step.spoken) after it")
    }

    func reason(holds: Bool, by explainer: Explainer) -> Reason? {
        guard holds else { return .itIs(explainer.world.zone.time(explainer.now)) }
        return Reason(tr("it comes every \(step.spoken)"), tr("It comes every \(step.spoken)."))
    }
}
