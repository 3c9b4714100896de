import Bus
import Notation
import Text

/// One reading behind a condition's value.
package struct Reason: Sendable, Equatable {
    /// For an alert's body: "12 °C".
    package var phrase: String
    /// For its `because`: "The temperature is 12 °C."
    package var sentence: String
    package var credit: String?

    init(_ phrase: String, _ sentence: String, credit: String? = nil) {
        self.phrase = phrase
        self.sentence = sentence
        self.credit = credit
    }

    static func itIs(_ phrase: String) -> Reason { Reason(phrase, tr("It is \(phrase).")) }
    static func youAre(_ phrase: String) -> Reason { Reason(phrase, tr("You are \(phrase).")) }
}

extension String {
    /// "not …", unless it holds.
    func negated(unless holds: Bool) -> String { holds ? self : tr("not \(self)") }
}

/// Puts into words why conditions have the values that they have.
struct Explainer {
    let world: World
    let now: Instant
    let lastAccepted: Instant?

    /// The readings that give a finding its value. A part that pulls the other way is left out.
    func reasons(for finding: Finding) -> [Reason] {
        let holds = finding.truth == .yes
        switch finding.condition {
        case .all, .any:
            return finding.parts.filter { $0.truth == finding.truth }.flatMap(reasons)
        case .not:
            return finding.parts.flatMap(reasons)
        case _ where finding.truth == .unknown: return []
        case .forTheLast(let inner, let span):
            let present = finding.parts.flatMap(reasons)
            let what = holds && !present.isEmpty ? present.map(\.phrase).joined(separator: ", ") : inner.description
            let sentence =
                holds
                ? tr("\"\(inner)\" has held for the last \(span.spoken).")
                : tr("\"\(inner)\" has not held for the last \(span.spoken).")
            let phrase = tr("\(what) for the last \(span.spoken)").negated(unless: holds)
            let until = finding.decidedAt.map { " " + tr("It was false until \(time($0)).") } ?? ""
            return [Reason(phrase, sentence + until, credit: present.lazy.compactMap(\.credit).first)]
        case .ahead(let inner, let extent, let span):
            return reasons(for: finding, ahead: inner, extent, span)
        case .clock(let test): return [reason(for: test, holds: holds)]
        case .weather(let test): return reason(for: test, holds: holds).map { [$0] } ?? []
        case .calendar(let test): return [reason(for: test)]
        case .place(let test): return [reason(for: test, holds: holds)]
        case .field(let test): return [reason(for: test)]
        case .nearby(let test): return [reason(for: test, holds: holds)]
        case .open(let name): return [reason(forOpening: name)]
        case .focusing: return [.youAre(tr("focusing").negated(unless: holds))]
        case .onBreak: return [.youAre(tr("on a break").negated(unless: holds))]
        case .done:
            guard let ago = lastAccepted.map({ (now - $0).spoken }) else {
                return [Reason(tr("never done"), tr("It was never done."))]
            }
            return [Reason(tr("last done \(ago) ago"), tr("It was last done \(ago) ago."))]
        }
    }

    private func reasons(for finding: Finding, ahead inner: Condition, _ extent: Condition.Extent, _ span: Span)
        -> [Reason]
    {
        let holds = finding.truth == .yes
        let credit = inner.usesWeather ? world.weather(at: now)?.credit : nil
        let words = inner.words
        if let change = finding.decidedAt.map({ time(max($0, now)) }) {
            return holds
                ? [
                    Reason(
                        tr("\(words) expected from \(change)"), tr("\"\(inner)\" is expected to hold from \(change)."),
                        credit: credit)
                ]
                : [
                    Reason(
                        tr("\(words) only until \(change)"),
                        tr("\"\(inner)\" is expected to hold only until \(change)."), credit: credit)
                ]
        }
        guard holds == (extent == .throughout) else { return finding.parts.flatMap(reasons) }
        return holds
            ? [
                Reason(
                    tr("\(words) for the next \(span.spoken)"),
                    tr("\"\(inner)\" is expected to hold for the next \(span.spoken)."), credit: credit)
            ]
            : [
                Reason(
                    tr("\(words) not expected within \(span.spoken)"),
                    tr("\"\(inner)\" is not expected within the next \(span.spoken)."), credit: credit)
            ]
    }

    func reason(missedAt due: Instant, of opp: Opp) -> Reason {
        Reason(
            tr("late: it was due \(time(due))"),
            tr("It was due \(time(due)) (\(opp.when)), when no alert could be given."))
    }

    /// Why a moment alerts again after it has passed.
    func reason(repeating tracker: Tracker) -> Reason {
        let when = tracker.opp.when
        return tracker.state.snoozedUntil != nil
            ? Reason(tr("snoozed: \(when)"), tr("The earlier alert (\(when)) was snoozed."))
            : Reason(tr("not answered yet: \(when)"), tr("The earlier alert (\(when)) was not answered yet."))
    }

    func time(_ instant: Instant) -> String { world.zone.time(instant, seenFrom: now) }

    private func reason(for test: ClockTest, holds: Bool) -> Reason {
        let today = world.zone.day(of: now)
        func byClock(_ phrase: String) -> Reason { Reason(phrase, tr("It is \(world.zone.time(now)), \(phrase).")) }
        switch test {
        case .on, .every:
            return .itIs("\(Day.weekdayWords[today.weekday]) \(today.date.day) \(Day.monthWords[today.date.month - 1])")
        case .daylight, .dark:
            return .itIs(holds == (test == .daylight) ? tr("daylight") : tr("dark"))
        case .before(let end), .between(_, let end):
            guard holds else { return byClock(test.words.negated(unless: false)) }
            let stretch = (-1...1).lazy.compactMap { test.interval(on: today.advanced(by: $0), by: world.almanac) }
                .first { $0.contains(now) }
            guard let stretch, end.sunEvent != nil else {
                return Reason(tr("before \(end.words)"), byClock(test.words).sentence)
            }
            return byClock(tr("before \(end.words)") + " (\(world.zone.time(stretch.to)))")
        case .at(let time) where holds:
            return Reason(
                tr("it is \(time.words)"), (time.sunEvent == nil ? .itIs(time.words) : byClock(time.words)).sentence)
        case .at, .after:
            return byClock(test.words.negated(unless: holds))
        }
    }

    private func reason(for test: WeatherTest, holds: Bool) -> Reason? {
        guard let weather = world.weather(at: now) else { return nil }
        let units = world.settings.units
        var reason: Reason? =
            switch test {
            case .looks(let kind): .itIs(kind.word.negated(unless: holds))
            case .temperature:
                weather.celsius.map(units.temperature).map { Reason($0, tr("The temperature is \($0).")) }
            case .wind:
                weather.windMetresPerSecond.map(units.speed).map { Reason(tr("wind \($0)"), tr("The wind is \($0).")) }
            }
        reason?.credit = weather.credit
        return reason
    }

    private func reason(for test: CalendarTest) -> Reason {
        let events = test.events(at: now, in: world)
        guard let event = events.filter({ test.interval(of: $0).contains(now) }).max(by: { $0.start < $1.start }) else {
            switch test {
            case .busy, .free:
                let today = world.zone.day(of: now)
                if let next = events.map(\.start).filter({ $0 > now }).min(), world.zone.day(of: next) == today {
                    return .youAre(tr("free until \(time(next))"))
                }
                let isCovered = world.calendars.allSatisfy { world.zone.day(of: $0.staleAt) > today }
                return .youAre(isCovered ? tr("free for the rest of the day") : tr("free"))
            case .during, .event:
                let words = Condition.calendar(test).description
                return Reason(words.negated(unless: false), tr("No event matches \"\(words)\"."))
            }
        }
        if case .event(_, let edge, _) = test {
            let phrase =
                edge == .begins
                ? tr("\(event.label) begins \(at(event.start))") : tr("\(event.label) ends \(at(event.end))")
            return Reason(phrase, tr("In your calendar, \(phrase)."))
        }
        let phrase =
            event.start > now ? "\(event.label) \(at(event.start))" : tr("\(event.label) until \(time(event.end))")
        return Reason(phrase, tr("Your calendar has \(phrase)."))
    }

    private func at(_ instant: Instant) -> String {
        world.zone.day(of: instant) == world.zone.day(of: now) ? tr("at \(time(instant))") : time(instant)
    }

    private func reason(for test: PlaceTest, holds: Bool) -> Reason {
        let name = test.spot.name
        switch test {
        case .arriving: return .youAre(tr("arriving at \(name)").negated(unless: holds))
        case .leaving: return .youAre(tr("leaving \(name)").negated(unless: holds))
        case .near, .within:
            let phrase = holds ? tr("near \(name)") : tr("away from \(name)")
            guard let fix = world.fix(at: now), let circle = test.circle(among: world.places) else {
                return .youAre(phrase)
            }
            let distance = world.settings.units.length(fix.position.distance(to: circle.centre))
            return Reason(phrase, tr("You are \(distance) from \(name)."))
        }
    }
}

extension Engine {
    /// How an Opp's conditions stand at the engine's present time.
    package func finding(for tracker: Tracker) -> Finding? {
        now.map { tracker.finding(at: $0, in: world) }
    }

    package func reasons(for finding: Finding, of tracker: Tracker) -> [Reason] {
        now.map { Explainer(world: world, now: $0, lastAccepted: tracker.state.lastAccepted).reasons(for: finding) }
            ?? []
    }

    /// An alert in English, as JSON always is, with its text in the user's language beside that.
    func translated(_ make: () -> Alert) -> Alert {
        var alert = Catalogue.current == nil ? make() : Catalogue.$current.withValue(nil, operation: make)
        guard let catalogue = settings.language.flatMap(catalogues) else { return alert }
        let local = Catalogue.$current.withValue(catalogue, operation: make)
        alert.local = Alert.Wording(title: local.title, body: local.body)
        return alert
    }
}
