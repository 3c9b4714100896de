import Bus
import Notation
import Text

/// Something that the user wants to do, and when.
package struct Opp: Sendable, Equatable {
    /// For the WHEN, the preferences and the note together. They are stored as they are written, so an Opp that is accepted can be read back.
    package static let maximumRuleLength = 10_000
    /// For the whole line, whose options and quotes can grow when it is stored.
    private static let maximumLineLength = 4 * maximumRuleLength
    package static let defaultQuietTime = Span.hours(1)

    package var name: String
    /// The WHEN as the user wrote it.
    package let when: String
    package let condition: Condition
    package var options: Options {
        didSet { rule = Self.rule(when, options) }
    }
    /// `WHEN; OPTION; OPTION`
    package private(set) var rule: String
    package let containsMoment: Bool
    package let usesWeather: Bool
    /// Some of it goes by the clock or the calendar.
    let followsSchedule: Bool
    private let containsFocusing: Bool
    /// Whether its WHEN is `anytime` alone.
    package let isAnytime: Bool
    /// Its `each event` moments, with how long after the event's own moment each comes.
    let eachEventMoments: [(moment: any EachEventCondition, delay: Span)]

    /// Reads `WHEN; OPTION; OPTION`. A rule with no `;` gets `defaults` for its options.
    package init(name: String, rule: String, places: Places, defaults: Options? = nil) throws {
        let rule = rule.hasLineBreak ? String(rule.map { $0.isNewline ? " " : $0 }) : rule
        try self.init(name: name.checkedAsName(), scanner: Scanner(rule), places: places, defaults: defaults)
    }

    init(name: String, scanner: Scanner, places: Places, defaults: Options? = nil) throws(Mistake) {
        let start = scanner.next
        func tooLong() -> Mistake {
            scanner.mistake(
                tr("this is longer than \(Self.maximumRuleLength) characters"), tr("split it into two Opps"))
        }
        guard scanner.character(at: start + Self.maximumLineLength) == nil else { throw tooLong() }
        var parser = ConditionParser(scanner: scanner, places: places)
        self.name = name
        do { condition = try parser.condition() } catch {
            var rest = scanner
            guard scanner.isAt("by") || (try? rest.takeGoal()) != nil else { throw error }
            throw scanner.mistake(
                tr("an option comes after a WHEN"), tr("if any time will do, write \"anytime; \" before it"))
        }
        when = parser.scanner.text(from: start).trimmed
        guard parser.scanner.isAtEnd || parser.scanner.peek == ";" else { throw parser.strayText() }
        options = try parser.scanner.isAtEnd ? defaults ?? Options() : parser.scanner.options(among: places)
        let channels = options.channels?.map(\.rawValue).joined() ?? ""
        let preferred = options.preferences.reduce(0) { $0 + $1.text.count + "; prefer ".count }
        guard when.count + (options.note?.count ?? 0) + channels.count + preferred <= Self.maximumRuleLength else {
            throw tooLong()
        }
        guard
            options.preferences.reduce(condition.lookingWork, { $0 + $1.condition.lookingWork })
                <= Condition.mostLookingWork
        else {
            throw scanner.mistake(
                tr("this looks ahead too far, for too many conditions"),
                tr("use shorter times, and put fewer look-aheads inside each other"))
        }
        let leaves = condition.leaves
        containsMoment = leaves.contains(where: \.isMoment)
        containsFocusing = leaves.contains {
            $0.inputs.contains(.pomodoro) && $0.kind as? PomodoroCondition == .focusing
        }
        isAnytime = condition.leaf.map { type(of: $0.kind) == AnytimeCondition.self } ?? false
        eachEventMoments = leaves.filter(\.isMoment).compactMap { leaf in
            let moment = ((leaf.kind as? DelayedCondition)?.moment ?? leaf.kind) as? any EachEventCondition
            return moment.flatMap { $0.isEach ? ($0, leaf.kind.delay) : nil }
        }
        usesWeather = condition.usesWeather
        followsSchedule = leaves.contains { $0.inputs.contains(where: \.isSchedule) }
        rule = Self.rule(when, options)
    }

    package static func == (left: Opp, right: Opp) -> Bool { left.name == right.name && left.rule == right.rule }

    private static func rule(_ when: String, _ options: Options) -> String {
        ([when] + options.texts).joined(separator: "; ")
    }

    package var quietTime: Span {
        if isPlanned { return options.atMostEvery ?? .zero }
        if let repeatEvery = options.repeatEvery, !containsMoment { return repeatEvery }
        return options.atMostEvery ?? (containsMoment ? .zero : Self.defaultQuietTime)
    }

    /// Whether it has moments, and all of them go by the clock or the calendar.
    var isTimed: Bool {
        containsMoment && !needsTravel
    }

    /// Whether it has a moment of arriving or leaving.
    package var needsTravel: Bool { condition.leaves.contains { $0.isMoment && $0.fenceSlot != nil } }

    package var usesHolidays: Bool {
        conditions.flatMap(\.leaves).contains { ($0.kind as? any ClockCondition)?.usesHolidays == true }
    }

    /// `takes` alone makes it a habit of once a day.
    package var goal: Goal? { options.goal ?? options.length.map { _ in .habit(Habit(count: 1, period: .day)) } }

    /// Whether the plan chooses its times. A moment is a time that the user has chosen, so that alerts as it would
    /// without `takes`, and the plan only keeps the time free.
    package var isPlanned: Bool { options.length != nil && !containsMoment }

    var isManyADay: Bool { goal?.habit.map { $0.period == .day && $0.count > 1 } ?? false }

    /// Its WHEN and its preferences.
    package var conditions: [Condition] { [condition] + options.preferences.map(\.condition) }

    package var namedPlaces: [String] { conditions.flatMap(\.namedPlaces) }

    /// The topics that can tell its plan of other times: forecasts, and readings that may have `foreseen`.
    var predictedTopics: Set<String> {
        let inputs = conditions.flatMap(\.leaves).filter { !$0.inputs.contains(.position) }.flatMap(\.inputs)
        return Set(
            inputs.compactMap { input in
                if case .reading(let topic) = input { topic } else { input.weatherSite?.forecastTopic }
            })
    }

    /// Whether it is a thing to do that asks once a day until it is done.
    var asksDaily: Bool { goal != nil && !containsMoment && options.repeatEvery == nil && !isPlanned }

    /// Whether it is a thing to do that only the briefing and its deadline tell of.
    package var neverAsks: Bool { goal != nil && isAnytime && !isPlanned }

    /// Whether it is a thing to do that waits outside waking hours which begin at `start`.
    func keepsToWakingHours(from start: Span) -> Bool {
        guard goal != nil, !options.isUrgent, !containsMoment else { return false }
        return !condition.leaves.contains { $0.kind.asksForOddHours(wakingAt: start) }
    }

    /// Whether it holds its alert while the user must not be disturbed.
    package var waits: Bool { !options.isUrgent && !containsMoment && !containsFocusing }
}
