import Bus
import Notation
import Text

/// The moments `event begins in 10min` and `event "standup" ends`. After `each`, every event has an alert of its own.
struct EventMomentCondition: CalendarCondition, EachEventCondition {
    enum Edge: String, CaseIterable { case begins, ends }

    static let guide = Guide(
        group: .calendar, examples: ["each event begins in 10min"], firstWords: ["event", "each"],
        samples: ["event begins", #"event "gym" ends"#, "event begins in 10min", "each event begins in 10min"])

    private static let mostNamed = 10

    let title: String?
    let edge: Edge
    let lead: Span
    let isEach: Bool

    static func parse(from parser: inout ConditionParser) throws(Mistake) -> Self? {
        let isEach = parser.scanner.take("each")
        guard parser.scanner.take("event") else { return nil }
        let title = try parser.scanner.takeQuoted()
        guard let edge = parser.scanner.take("starts") ? .begins : parser.scanner.take(Edge.self) else {
            throw parser.scanner.expected(
                tr("\"begins\" or \"ends\""), like: ["begins", "ends"],
                tr("write it as in: event \"standup\" begins in 10min"))
        }
        let lead = parser.scanner.take("in") ? try parser.scanner.duration() : .zero
        return Self(title: title, edge: edge, lead: lead, isEach: isEach)
    }

    var description: String {
        let parts = [isEach ? "each event" : "event", title?.quoted, edge.rawValue, lead == .zero ? nil : "in \(lead)"]
        return parts.compactMap { $0 }.joined(separator: " ")
    }

    var isMoment: Bool { true }
    var isInFirstRelease: Bool { !isEach }

    /// An all-day event counts only where a title is given.
    var filter: EventFilter { EventFilter(isTimedOnly: title == nil, text: title?.folded ?? "") }

    func interval(of event: Agenda.Event) -> Interval {
        let start = (edge == .begins ? event.start : event.end) - lead
        return Interval(from: start, to: start + Condition.momentLength)
    }

    func verdict(at now: Instant, among intervals: [Interval], in world: World) -> Verdict {
        Verdict(at: now, moments: intervals.map { ($0.from, $0.from.seconds) })
    }

    func eventAlerts(_ context: JudgingContext, delay: Span, in world: World) -> [EventAlert]? {
        let due = events(around: context.now, in: world).filter { interval(of: $0).contains(context.now) }
        return due.isEmpty ? nil : due.map { EventAlert($0, of: self, delay: delay) }
    }

    func reason(holds: Bool, by explainer: Explainer) -> Reason? {
        let now = explainer.now
        let events = events(around: now, in: explainer.world).filter { interval(of: $0).contains(now) }
        guard let latest = events.map({ interval(of: $0).from }).max() else { return .noEvent(matches: description) }
        return reason(for: events.filter { interval(of: $0).from == latest }, by: explainer)
    }

    /// One for each of its moments from `start` until now.
    func reasons(since start: Instant, by explainer: Explainer) -> [Reason] {
        let events = explainer.world.events(filter, at: start).filter {
            start < interval(of: $0).to && interval(of: $0).from <= explainer.now
        }
        let moments = Dictionary(grouping: events) { interval(of: $0).from }.sorted { $0.key < $1.key }
        return moments.suffix(Self.mostNamed).map { reason(for: $0.value, by: explainer) }
    }

    /// Events that come together make one moment, and so one alert, which must name them all.
    private func reason(for together: [Agenda.Event], by explainer: Explainer) -> Reason {
        var labels = together.map(\.label).withoutRepeats
        if labels.count > Self.mostNamed { labels = labels.prefix(Self.mostNamed) + [tr("others")] }
        let names = labels.listed(tr("and"))
        let time = explainer.at(interval(of: together[0]).from + lead)
        let phrase =
            switch edge {
            case .begins: tr(one: "\(names) begins \(time)", many: "\(names) begin \(time)", for: labels.count)
            case .ends: tr(one: "\(names) ends \(time)", many: "\(names) end \(time)", for: labels.count)
            }
        return Reason(phrase, tr("In your calendar, \(phrase)."))
    }

    func paraphrase(holds: Bool, by paraphrase: Paraphrase) -> String {
        let event = paraphrase.event(titled: title, holds: holds)
        let when = lead == .zero ? "" : tr("in \(lead.spoken)")
        return (edge == .begins ? tr("\(event) begins \(when)") : tr("\(event) ends \(when)")).trimmed
    }

    static func pickers(in context: PickerContext) -> [Picker] {
        let example: FormValues = ["edge": Edge.begins.rawValue, "minutes": "10", "title": ""]
        let picker = Picker("meeting", title: tr("A meeting begins or ends"), order: 31, example: example) {
            (condition: Self) in
            guard !condition.isEach, let minutes = condition.lead.count(of: .minutes(1)) else { return nil }
            return ["edge": condition.edge.rawValue, "minutes": minutes, "title": condition.title ?? ""]
        } fields: { _ in
            let edges = [(Edge.begins.rawValue, tr("it begins")), (Edge.ends.rawValue, tr("it ends"))]
            return [
                .menu("edge", tr("When"), edges), .number("minutes", tr("Minutes before that"), from: 0),
                .text("title", tr("Only with this in its title")),
            ]
        } write: { values in
            let lead = values["minutes"] == "0" ? nil : "in \(values["minutes"])min"
            return ["event", values.written("title", as: \.quoted), values["edge"], lead].compactMap(\.self).joined(
                separator: " ")
        }
        return [picker]
    }
}
