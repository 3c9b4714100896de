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

    /// A reason whose sentence is `subject` and then the phrase.
    init(subject: String, _ phrase: String) { self.init(phrase, "\(subject) \(phrase).") }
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
        case .forTheLast(let inner, let span):
            let credit = finding.parts.flatMap(reasons).lazy.compactMap(\.credit).first
            let phrase = "\(holds ? "" : "not ")\(Condition.forTheLast(inner, span))"
            let sentence = "\"\(inner)\" has \(holds ? "" : "not ")held for the last \(span.spoken)."
            return [Reason(phrase, sentence, credit: credit)]
        case _ where finding.truth == .unknown: return []
        case .clock(let test): return [reason(for: test, holds: holds)]
        case .weather(let test): return reason(for: test, holds: holds).map { [$0] } ?? []
        case .calendar(let test): return [reason(for: test)]
        case .place(let test): return [reason(for: test, holds: holds)]
        case .field(let test):
            let value = world.readings[test.topic]?.line.data?[test.field] ?? .null
            let phrase = "\(test.path) is \(value.description.shortened(to: 80))"
            return [Reason(phrase, phrase + ".")]
        case .focusing: return [Reason(subject: "You are", holds ? "focusing" : "not focusing")]
        case .onBreak: return [Reason(subject: "You are", holds ? "on a break" : "not on a break")]
        case .done:
            return [
                Reason(subject: "It was", lastAccepted.map { "last done \((now - $0).spoken) ago" } ?? "never done")
            ]
        }
    }

    func reason(missedAt due: Instant, of opp: Opp) -> Reason {
        Reason("late: it was due \(time(due))", "It was due \(time(due)) (\(opp.when)), when no alert could be given.")
    }

    /// Why a moment alerts again after it has passed.
    func reason(repeating tracker: Tracker) -> Reason {
        let cause = tracker.state.snoozedUntil != nil ? "snoozed" : "not answered yet"
        return Reason("\(cause): \(tracker.opp.when)", "The earlier alert (\(tracker.opp.when)) was \(cause).")
    }

    private func time(_ instant: Instant) -> String { world.zone.time(instant, seenFrom: now) }

    private func reason(for test: ClockTest, holds: Bool) -> Reason {
        let today = world.zone.day(of: now)
        let clock = "It is \(world.zone.time(now))"
        switch test {
        case .on, .every:
            let date = today.date
            let day = "\(Day.weekdayNames[today.weekday]) \(date.day) \(Day.monthNames[date.month - 1])"
            return Reason(subject: "It is", day)
        case .daylight, .dark:
            return Reason(subject: "It is", holds == (test == .daylight) ? "daylight" : "dark")
        case .before(let end), .between(_, let end):
            guard holds else { break }
            let almanac = Almanac(zone: world.zone, position: world.sunPosition)
            let stretch = (-1...1).lazy.compactMap { test.interval(on: today.advanced(by: $0), by: almanac) }
                .first { $0.contains(now) }
            guard let stretch, end.sunEvent != nil else { return Reason("before \(end)", "\(clock), \(test).") }
            let until = "\(end) (\(world.zone.time(stretch.to)))"
            return Reason("before \(until)", "\(clock), before \(until).")
        case .at(let time) where holds:
            return Reason("it is \(time)", time.sunEvent == nil ? "It is \(time)." : "\(clock), \(time).")
        case .at, .after:
            break
        }
        let phrase = "\(holds ? "" : "not ")\(test)"
        return Reason(phrase, "\(clock), \(phrase).")
    }

    private func reason(for test: WeatherTest, holds: Bool) -> Reason? {
        guard case .weather(let weather) = world.readings[Topic.weather]?.content else { return nil }
        let units = world.settings.units
        var reason: Reason? =
            switch test {
            case .looks(let kind): Reason(subject: "It is", holds ? kind.rawValue : "not \(kind.rawValue)")
            case .temperature:
                weather.celsius.map { Reason(subject: "The temperature is", units.temperature(celsius: $0)) }
            case .wind:
                weather.windMetresPerSecond.map(units.speed).map { Reason("wind \($0)", "The wind is \($0).") }
            }
        reason?.credit = weather.credit
        return reason
    }

    private func reason(for test: CalendarTest) -> Reason {
        let events = test.events(at: now, in: world)
        guard let event = events.filter({ test.interval(of: $0).contains(now) }).max(by: { $0.start < $1.start }) else {
            switch test {
            case .busy, .free:
                let next = events.map(\.start).filter { $0 > now }.min()
                let isToday = next.map { world.zone.day(of: $0) == world.zone.day(of: now) } ?? false
                let covered = world.calendars.allSatisfy { world.zone.day(of: $0.staleAt) > world.zone.day(of: now) }
                let until = isToday ? next.map { " until \(time($0))" } : covered ? " for the rest of the day" : nil
                return Reason(subject: "You are", "free\(until ?? "")")
            case .during, .event:
                return Reason("not \(Condition.calendar(test))", "No event matches \"\(Condition.calendar(test))\".")
            }
        }
        let title = event.title.isEmpty ? "an event" : "\"\(event.title.shortened(to: 120))\""
        if case .event(_, let edge, _) = test {
            let phrase = "\(title) \(edge.rawValue) \(edge == .begins ? at(event.start) : at(event.end))"
            return Reason(phrase, "In your calendar, \(phrase).")
        }
        let phrase = event.start > now ? "\(title) \(at(event.start))" : "\(title) until \(time(event.end))"
        return Reason(subject: "Your calendar has", phrase)
    }

    private func at(_ instant: Instant) -> String {
        (world.zone.day(of: instant) == world.zone.day(of: now) ? "at " : "") + time(instant)
    }

    private func reason(for test: PlaceTest, holds: Bool) -> Reason {
        let name = test.spot.name
        switch test {
        case .arriving: return Reason(subject: "You are", "\(holds ? "" : "not ")arriving at \(name)")
        case .leaving: return Reason(subject: "You are", "\(holds ? "" : "not ")leaving \(name)")
        case .near, .within:
            let phrase = holds ? "near \(name)" : "away from \(name)"
            guard let fix = world.fix(at: now), let circle = test.circle(among: world.places) else {
                return Reason(subject: "You are", phrase)
            }
            let distance = world.settings.units.length(fix.position.distance(to: circle.centre))
            return Reason(phrase, "You are \(distance) from \(name).")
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
}
