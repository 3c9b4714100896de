import Bus
import Notation
import Text

/// `daylight` and `dark`.
enum DaylightCondition: String, CaseIterable, ClockCondition {
    case daylight, dark

    static let guide = Guide(
        group: .time, examples: ["daylight", "dark"], firstWords: ["daylight", "dark"],
        otherNames: ["night": "dark", "day": "daylight"], samples: ["daylight", "dark"])

    private static let events = [SunEvent.sunrise, .sunset]

    static func parse(from parser: inout ConditionParser) throws(Mistake) -> Self? { parser.scanner.take(Self.self) }

    var description: String { rawValue }
    var sunEvents: [SunEvent] { Self.events }

    func verdict(at now: Instant, on today: Day, by almanac: Almanac) -> Verdict {
        let light = days(around: today).compactMap { day in
            almanac.stretch(
                from: .sun(.sunrise, offset: .zero), to: .sun(.sunset, offset: .zero), on: day, endsNextDay: false)
        }
        let verdict = Verdict(at: now, inside: light)
        return self == .dark ? verdict.negated : verdict
    }

    func asksForOddHours(wakingAt start: Span) -> Bool { self == .dark }

    var words: String { self == .daylight ? tr("daylight") : tr("dark") }

    func reason(holds: Bool, by explainer: Explainer) -> Reason? {
        let isLight = holds == (self == .daylight)
        return .itIs(isLight ? Self.daylight.words : Self.dark.words)
    }

    static func pickers(in context: PickerContext) -> [Picker] {
        let picker = Picker("daylight", title: tr("Daylight"), order: 13, example: ["light": "daylight"]) {
            (condition: Self) in
            ["light": condition.rawValue]
        } fields: { _ in
            [.chips("light", tr("It is"), allCases.map { ($0.rawValue, $0.words.capitalised) })]
        } write: { values in
            values["light"]
        }
        return [picker]
    }
}
