import Bus
import Notation
import Text
import Zones

/// `busy`, `free` and `free for 45min`.
enum AvailabilityCondition: Equatable, CalendarCondition {
    case busy
    /// Plain `free` has a length of zero.
    case free(for: Span)

    static let guide = Guide(
        group: .calendar, examples: ["free", "busy", "free for 45min"], firstWords: ["busy", "free"],
        otherNames: ["available": "free"], samples: ["busy", "free", "free for {duration}"])

    static func parse(from parser: inout ConditionParser) throws(Mistake) -> Self? {
        if parser.scanner.take("busy") { return .busy }
        guard parser.scanner.take("free") else { return nil }
        return try .free(for: parser.scanner.freeLength())
    }

    var description: String {
        switch self {
        case .busy: "busy"
        case .free(.zero): "free"
        case .free(let length): "free for \(length)"
        }
    }

    private var length: Span { if case .free(let length) = self { length } else { .zero } }

    var filter: EventFilter { .busy }
    var lead: Span { length.reach }
    var subject: String? { "availability" }

    func interval(of event: Agenda.Event) -> Interval { Interval(from: event.start - length.reach, to: event.end) }

    func verdict(at now: Instant, among intervals: [Interval], in world: World) -> Verdict {
        let busy = Verdict(at: now, inside: intervals, covered: world.coverage(for: length, at: now))
        return self == .busy ? busy : busy.negated
    }

    func combinations(among rivals: [any ConditionKind], in world: World) -> [Combination] {
        [true, false].map { isBusy in
            Combination(of: rivals) { (condition: Self) in
                if condition == .busy { return Truth(isBusy) }
                // One who is free now need not be so for long.
                return isBusy || condition.length == .zero ? Truth(!isBusy) : .unknown
            }
        }
    }

    var words: String {
        switch self {
        case .busy: tr("busy")
        case .free(.zero): tr("free")
        case .free: description
        }
    }

    func reason(holds: Bool, by explainer: Explainer) -> Reason? {
        let world = explainer.world
        let now = explainer.now
        if let event = decidingEvent(at: now, in: world) { return explainer.reason(calendarHas: event) }
        let today = world.zone.day(of: now)
        let next = events(around: now, in: world).map(\.start).filter { $0 > now }.min()
        if let next, world.zone.day(of: next) == today { return .youAre(tr("free until \(explainer.time(next))")) }
        let isCovered = world.calendars.allSatisfy { world.zone.day(of: $0.staleAt) > today }
        return .youAre(isCovered ? tr("free for the rest of the day") : tr("free"))
    }

    func paraphrase(holds: Bool, by paraphrase: Paraphrase) -> String {
        let phrase = length == .zero ? words : tr("free for the next \(length.spoken)")
        return tr("your calendar is \(phrase.negated(unless: holds))")
    }

    static func pickers(in context: PickerContext) -> [Picker] {
        let example: FormValues = ["how": "free for", "minutes": "45"]
        let picker = Picker("availability", title: tr("Availability"), order: 30, example: example) {
            (condition: Self) in
            guard condition.length > .zero else { return ["how": condition.description] }
            return condition.length.count(of: .minutes(1)).map { ["how": "free for", "minutes": $0] }
        } fields: { values in
            let choices = [("free for", tr("is free for a while")), ("free", tr("is free")), ("busy", tr("is busy"))]
            let length = values["how"] == "free for" ? [FormField.number("minutes", tr("Minutes"), from: 1)] : []
            return [.menu("how", tr("My calendar"), choices)] + length
        } write: { values in
            values["how"] == "free for" ? "free for \(values["minutes"])min" : values["how"]
        }
        return [picker.asCommon]
    }
}
