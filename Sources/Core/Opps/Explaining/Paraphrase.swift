import Bus
import Notation
import Text

/// Says an Opp back in plain words, so that the user can see how it was understood.
package struct Paraphrase {
    /// It leaves out the radius of a place.
    static let brief = Paraphrase(places: [], units: .metric)

    private let places: [Place]
    private let units: Units

    package init(places: [Place], units: Units) {
        self.places = places
        self.units = units
    }

    /// The conditions that must all hold, one to an item.
    package func conditions(of opp: Opp) -> [String] {
        guard case .all(let parts) = opp.condition else { return [words(for: opp.condition)] }
        return parts.map { words(for: $0) }
    }

    /// How it alerts, one sentence to an item.
    package func behaviour(of opp: Opp) -> [String] {
        let options = opp.options
        var sentences: [String] = []
        if options.isOnce {
            sentences.append(tr("It alerts once, then retires."))
        } else if let span = options.repeatEvery, !opp.containsMoment {
            sentences.append(tr("It alerts every \(span.spoken) for as long as that holds."))
        } else {
            let limit = opp.quietTime == .zero ? "" : tr(", at most every \(opp.quietTime.spoken)")
            sentences.append(
                opp.containsMoment
                    ? tr("It alerts each time that happens\(limit).")
                    : tr("It alerts each time that becomes true\(limit)."))
        }
        if let span = options.repeatEvery, opp.containsMoment {
            sentences.append(tr("It repeats every \(span.spoken) until you answer."))
        }
        if options.isUntilAccepted { sentences.append(tr("It retires when you accept.")) }
        if options.isUrgent { sentences.append(tr("It does not wait for a Pomodoro or quiet hours.")) }
        if let channels = options.channels {
            sentences.append(tr("It comes by \(channels.map(\.rawValue).listed(tr("and")))."))
        }
        if let note = options.note { sentences.append(tr("The alert says \"\(note)\".")) }
        return sentences
    }

    package func words(for condition: Condition) -> String { words(for: condition, holds: true) }

    private func words(for condition: Condition, holds: Bool) -> String {
        func group(_ inner: Condition) -> String {
            switch inner {
            case .all, .any: "(\(words(for: inner)))"
            default: words(for: inner)
            }
        }
        func itIs(_ phrase: String) -> String { tr("it is \(phrase.negated(unless: holds))") }
        func youAre(_ phrase: String) -> String { tr("you are \(phrase.negated(unless: holds))") }
        switch condition {
        case .not(let inner): return words(for: inner, holds: !holds)
        case .all(let parts), .any(let parts):
            let joined = parts.map(group).joined(separator: " \(condition == .all(parts) ? tr("and") : tr("or")) ")
            return holds ? joined : tr("it is not so that (\(joined))")
        case .forTheLast(let inner, let span):
            return holds
                ? tr("\(group(inner)), and that has held for the last \(span.spoken)")
                : tr("it is not so that (\(words(for: condition)))")
        case .ahead(let inner, let extent, let span):
            guard holds else { return tr("it is not so that (\(words(for: condition)))") }
            return extent == .within
                ? tr("\(group(inner)), now or within the next \(span.spoken)")
                : tr("\(group(inner)), and that is expected to hold for the next \(span.spoken)")
        case .clock(let test): return itIs(words(for: test))
        case .weather(.looks(let kind)): return itIs(kind.word)
        case .weather(.temperature(let comparison, let limit)):
            return tr("the temperature is \(comparison.words(spaced(limit)).negated(unless: holds))")
        case .weather(.wind(let comparison, let limit)):
            return tr("the wind is \(comparison.words(spaced(limit)).negated(unless: holds))")
        case .calendar(let test): return words(for: test, holds: holds)
        case .place(.arriving(let spot)) where holds: return tr("you arrive at \(spot.name)")
        case .place(.leaving(let spot)) where holds: return tr("you leave \(spot.name)")
        case .place(let test): return youAre(words(for: test))
        case .nearby(let test) where test.isFriend:
            return youAre(tr("within \(units.length(test.radius)) of \(test.kind)"))
        case .nearby(let test): return youAre(tr("within \(units.length(test.radius)) of any \(test.noun)"))
        case .open(let name): return tr("\(name) is \(tr("open").negated(unless: holds))")
        case .field(let test):
            let expected =
                switch test.expectation {
                case .compares(let comparison, let limit): comparison.words(limit.shortText)
                case .equals(let value): value.description
                case .free(let length): length == .zero ? tr("free") : tr("free for \(length.spoken)")
                case .comes(let offset):
                    offset == .zero
                        ? tr("now") : offset < .zero ? tr("in \(offset.spoken)") : tr("\(offset.spoken) ago")
                }
            if case .free = test.expectation { return tr("\(test.friend) is \(expected.negated(unless: holds))") }
            return tr("\"\(test.field)\" in the reading \"\(test.topic)\" is \(expected.negated(unless: holds))")
        case .focusing: return holds ? tr("a Pomodoro is running") : tr("no Pomodoro is running")
        case .onBreak: return youAre(tr("on a Pomodoro break"))
        case .done(let span):
            return holds
                ? tr("you have accepted it in the last \(span.spoken)")
                : tr("you have not accepted it in the last \(span.spoken)")
        }
    }

    private func spaced(_ measure: Measure<some MeasureUnit>) -> String {
        "\(measure.amount.shortText) \(measure.unit.spellings[0])"
    }

    private func words(for test: ClockTest) -> String {
        switch test {
        case .at(let time): return time.words
        case .after(let time): return ClockTest.between(time, .midnight).words
        case .before(.midnight): return tr("any time of day")
        case .before(let time):
            let start: SunEvent? = time.sunEvent == .sunset ? .sunrise : time.sunEvent == .dusk ? .dawn : nil
            return ClockTest.between(start.map { .sun($0, offset: .zero) } ?? .midnight, time).words
        case .between(let start, let end) where end != .midnight && ClockTest.wraps(from: start, to: end):
            return tr("\(test.words) the next day")
        case .between, .on, .every, .daylight, .dark: return test.words
        }
    }

    private func words(for test: CalendarTest, holds: Bool) -> String {
        func event(_ title: String?) -> String {
            let subject = holds ? tr("an event") : tr("no event")
            return title.map { tr("\(subject) with \"\($0)\" in its title") } ?? subject
        }
        switch test {
        case .busy: return tr("your calendar is \(tr("busy").negated(unless: holds))")
        case .free(let span):
            let phrase = span == .zero ? tr("free") : tr("free for the next \(span.spoken)")
            return tr("your calendar is \(phrase.negated(unless: holds))")
        case .during(let title): return tr("\(event(title)) is under way")
        case .event(let title, let edge, let lead):
            let when = lead == .zero ? "" : tr("in \(lead.spoken)")
            return (edge == .begins ? tr("\(event(title)) begins \(when)") : tr("\(event(title)) ends \(when)")).trimmed
        }
    }

    private func words(for test: PlaceTest) -> String {
        let name = test.spot.name
        return switch test {
        case .near:
            test.circle(among: places).map { tr("within \(units.length($0.radius)) of \(name)") } ?? tr("near \(name)")
        case .within(let radius, _): tr("within \(spaced(radius)) of \(name)")
        case .arriving: tr("arriving at \(name)")
        case .leaving: tr("leaving \(name)")
        }
    }
}
