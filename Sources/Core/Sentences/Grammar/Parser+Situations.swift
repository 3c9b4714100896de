import Bus
import Opps

/// Clauses of conditions, such as "when it is dry and I'm free".
extension Parser {
    func situationClause() -> Clause? {
        longest([introducedSituations, kindOfDay, stretchOfDay, delayedMoment, eventLead, wayFromPlace, weatherAhead])
    }

    private func introducedSituations() -> Clause? {
        guard let introduction = takeLongest(of: .unless, .whenever, .if, .when) else { return nil }
        let found = list { isFirst in
            if !isFirst { _ = take(anyOf: .when, .if) }
            return alternatives()
        }
        guard var all = found else { return introduction == .unless ? nil : attempt(unknownPlace) ?? timeReached() }
        if introduction == .unless {
            let when = all.count == 1 ? all[0].whenWithStay : "(\(all.map(\.whenWithStay).joined(separator: " and ")))"
            all = [
                Situation(
                    when: Self.negated(when), kind: all[0].isWeather ? .weather : .other, isAhead: all[0].isAhead,
                    isAboutTodaysRain: all.contains(where: \.isAboutTodaysRain))
            ]
        }
        // In "if there is frost tonight", it is the frost that is tonight.
        let isWarning = all.contains { $0.isWeather && ($0.isAhead || ($0.kind == .hazard && introduction == .if)) }
        let about = attempt {
            isWarning
                ? timing(after: isAt(TimeWord.self) ? .limit : .none).flatMap {
                    $0.timing.clocks.isEmpty && !$0.timing.isRepeating ? $0.timing : nil
                } : nil
        }
        let occasions: [Cue: Occasion] = [.whenever: .each, .when: .awaited]
        // The time to leave is wanted for every event.
        if all[0].when == "time to leave" { return .situations(all, .each) }
        return .situations(all, occasions[introduction] ?? .possible, about: about)
    }

    /// "when it's five o'clock"
    private func timeReached() -> Clause? {
        guard take(.it) else { return nil }
        skip(.filler)
        return timing().flatMap { $0.timing.clocks.isEmpty ? nil : .timing($0.timing) }
    }

    /// "on my way home", "after the gym"
    private func wayFromPlace() -> Clause? {
        var place: Spot?
        if let departure = take(Departure.self), departure.isClause {
            guard let saved = saved(departure.place) else { return .unknownPlace(departure.place.names[0]) }
            place = saved
        } else if take(.after) {
            place = savedPlace()
        }
        return place.flatMap {
            isAtBreak || isAtPiece ? .situations([Situation(when: "leaving \($0)", kind: .moment)], .awaited) : nil
        }
    }

    /// "before it rains"
    private func weatherAhead() -> Clause? {
        guard take(.before), var coming = situation(), coming.kind == .hazard, !coming.looksAhead else { return nil }
        coming.isAhead = true
        return .situations([coming], .awaited)
    }

    static func negated(_ when: String) -> String {
        let hasSpan = when.contains(" the next ") || when.contains(" for the last ")
        if hasSpan { return "not (\(when))" }
        return when.hasPrefix("not ") ? String(when.dropFirst("not ".count)) : "not " + when
    }

    private func alternatives() -> Situation? {
        guard var all = situation().map({ [$0] }) else { return nil }
        while all.count < 8, let further = attempt({ take(.or) ? situation() : nil }) { all.append(further) }
        guard all.count > 1 else { return all[0] }
        return Situation(
            when: "(\(all.map(\.whenWithStay).joined(separator: " or ")))", kind: all[0].kind, isAhead: all[0].isAhead,
            isAboutTodaysRain: all.contains(where: \.isAboutTodaysRain))
    }

    /// "on a sunny day", "in dry weather"
    private func kindOfDay() -> Clause? {
        guard take(anyOf: .on, .in) || isAt(.next) else { return nil }
        let isOne = take(anyOf: .a, .next)
        guard let states = list(mayAbut: true, of: { _ in take(State.self) }), states[0].kind != .other else {
            return nil
        }
        let weather = Clause.situations(
            states.map { Situation(when: $0.when, kind: $0.kind) }, isOne ? .awaited : .each)
        if take(.weather) { return weather }
        guard var timing = nested({ piece(after: .a) })?.timing, timing.clocks.isEmpty else { return nil }
        timing.isAnyOne = true
        return .several([weather, .timing(timing)])
    }

    /// "after dark", "not before sunrise", "during office hours"
    private func stretchOfDay() -> Clause? {
        let isNegated = take(.not)
        guard let when = longest([lightOrDark, officeHours]) else { return nil }
        return .situations([Situation(when: isNegated ? Self.negated(when) : when, kind: .other)], .awaited)
    }

    private func officeHours() -> String? {
        guard let when = take(State.self)?.when, when.hasSuffix(State.officeHours.when) else { return nil }
        return when
    }

    private func lightOrDark() -> String? {
        guard isAt(.after) || isAt(.before) || isAt(.in) else { return nil }
        if let state = take(State.self) { return ["dark", "daylight"].contains(state.when) ? state.when : nil }
        guard let side = takeLongest(of: .after, .before), let sun = take(TimeWord.self)?.sun else { return nil }
        return "\(side == .after ? "after" : "before") \(sun)"
    }

    /// "10 minutes after I get home", "before I leave work", "after the rain stops"
    private func delayedMoment() -> Clause? {
        let delay = attempt(length)?.span
        let saysAfter = take(.after)
        guard saysAfter || (delay == nil && take(anyOf: .before, .on)) else { return nil }
        skip(.about)
        guard var moment = situation(), moment.kind == .moment || (moment.isOnset && saysAfter) else { return nil }
        if let delay {
            moment.when = moment.isOnset ? "\(moment.when) for the last \(delay)" : "\(delay) after \(moment.when)"
        }
        return .situations([moment], .awaited)
    }

    /// "ten minutes before every meeting", "after each meeting", "before my next meeting"
    private func eventLead() -> Clause? {
        let span = attempt(length)?.span
        guard let side = takeLongest(of: .before, .after) else { return nil }
        let isEach = take(.every)
        skip(.my)
        guard isEach || take(.next), take(.event) else { return nil }
        let when =
            side == .before
            ? "each event begins in \(span ?? .minutes(10))" : (span.map { "\($0) after " } ?? "") + "each event ends"
        return .situations([Situation(when: when, kind: .moment)], isEach ? .each : .awaited)
    }
}
