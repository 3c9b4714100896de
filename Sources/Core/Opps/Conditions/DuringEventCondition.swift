import Bus
import Notation
import Text

/// `during event "lunch"`: an event whose title contains the text is under way, whether it is busy or not.
struct DuringEventCondition: CalendarCondition {
    static let guide = Guide(
        group: .calendar, examples: [#"during event "lunch""#], firstWords: ["during"],
        samples: [#"during event "gym""#])

    let title: String

    static func parse(from parser: inout ConditionParser) throws(Mistake) -> Self? {
        guard parser.scanner.take("during") else { return nil }
        let advice = tr("write it as in: during event \"lunch\"")
        try parser.scanner.expect("event", advice)
        guard let title = try parser.scanner.takeQuoted() else {
            throw parser.scanner.expected(tr("a text in quotes"), advice)
        }
        return Self(title: title)
    }

    var description: String { "during event \(title.quoted)" }
    var filter: EventFilter { EventFilter(text: title.folded) }

    var lead: Span { .zero }

    func interval(of event: Agenda.Event) -> Interval { event.span }

    func verdict(at now: Instant, among intervals: [Interval], in world: World) -> Verdict {
        Verdict(at: now, inside: intervals, covered: world.coverage(for: .zero, at: now))
    }

    func reason(holds: Bool, by explainer: Explainer) -> Reason? {
        let event = decidingEvent(at: explainer.now, in: explainer.world)
        return event.map(explainer.reason(calendarHas:)) ?? .noEvent(matches: description)
    }

    func paraphrase(holds: Bool, by paraphrase: Paraphrase) -> String {
        tr("\(paraphrase.event(titled: title, holds: holds)) is under way")
    }
}
