import Bus
import Notation
import Text

/// `between 22:00 and 04:00 starting on sat`: the stretch belongs to the day on which it starts.
struct NightCondition: ClockCondition {
    static let guide = Guide(
        group: .days, examples: ["between 22:00 and 04:00 starting on sat"],
        samples: ["between 22:05 and {time} starting on tue", "between sunset and 02:00 starting on workdays"])

    let hours: TimeCondition
    let startDays: DaysCondition

    static func parse(from parser: inout ConditionParser) throws(Mistake) -> Self? {
        guard parser.scanner.isAt("between"), let hours = try TimeCondition.parse(from: &parser),
            parser.scanner.take("starting")
        else { return nil }
        guard let startDays = try DaysCondition.parse(from: &parser) else {
            throw parser.scanner.expected("\"on\"", tr("write it as in \"starting on sat\""))
        }
        return Self(hours: hours, startDays: startDays)
    }

    var description: String { "\(hours) starting \(startDays)" }
    var isInFirstRelease: Bool { false }
    var sunEvents: [SunEvent] { hours.sunEvents }
    var times: [TimeOfDay] { hours.times }
    var firstDays: [Day] { startDays.firstDays }
    var lastDay: Day? { startDays.lastDay?.advanced(by: 2) }
    var isWeekly: Bool { startDays.isWeekly }
    var usesHolidays: Bool { startDays.usesHolidays }

    func verdict(at now: Instant, on today: Day, by almanac: Almanac) -> Verdict {
        let starts = days(around: today).filter { startDays.matches($0, by: almanac) }
        return Verdict(at: now, inside: starts.compactMap { hours.stretch(on: $0, by: almanac) })
    }

    func asksForOddHours(wakingAt start: Span) -> Bool { true }

    var words: String { tr("\(hours.words), starting on \(startDays.words)") }

    func reason(holds: Bool, by explainer: Explainer) -> Reason? {
        holds ? hours.reason(holds: true, by: explainer) : .itIs(words.negated(unless: false))
    }
}
