import Bus
import Notation
import Opps
import Text

/// Single conditions, such as "it is going to rain".
extension Parser {
    /// What the small words before a condition say of it.
    private struct Mood {
        var isNegated = false
        var isAhead = false
        var isPast = false
    }

    /// One is free for at least this long, unless the sentence says how long.
    private static let usualGap = Span.minutes(15)
    private static let aWhile = Span.minutes(30)
    /// "unless it has rained" looks back this far.
    private static let recentRain = Span.days(2)

    func situation() -> Situation? {
        var mood = Mood()
        for _ in 0..<8 {
            mood.isAhead = mood.isAhead || isAt(.will)
            mood.isPast = mood.isPast || isAt(.has)
            let rules = [
                { self.state(in: mood) }, { self.comparison(in: mood) }, rainfall, freeTime, { self.stay(in: mood) },
                eventEdge,
            ]
            if var found = longest(rules) {
                // No condition looks back to a fixed time, so "it hasn't rained since Monday" is left to be asked about.
                if mood.isPast, found.isWeather || found.isRainfall, isAt(.since) { return nil }
                if mood.isNegated { found.when = Self.negatedThroughout(found.when) }
                found.isAhead = found.isWeather && !found.looksAhead && (found.isAhead || mood.isAhead)
                return found
            }
            mood.isNegated = mood.isNegated || isAt(.not)
            guard takeLongest(of: .will, .not, .has, .filler) != nil else { return nil }
        }
        return nil
    }

    /// "it hasn't been raining for 2 hours" denies the rain in all of that time.
    private static func negatedThroughout(_ when: String) -> String {
        guard let stretch = when.firstRange(of: " for the last ") else { return negated(when) }
        return negated(String(when[..<stretch.lowerBound])) + when[stretch.lowerBound...]
    }

    private func state(in mood: Mood) -> Situation? {
        let followsThe = has(.the, before: index)
        guard let state = take(State.self) else { return nil }
        _ = take(anyOf: .outside, .weather)
        if state.kind == .moment, take(.for) { return Situation(when: state.when + eventFilter(), kind: .moment) }
        let found = completing(Situation(when: state.when, kind: state.kind, isOnset: state.isOnset), in: mood)
        // In "when the fog lifts", the word that is not known may well turn it round.
        let awaitsVerb = followsThe && state.kind == .hazard && !found.isAhead && !isAtBreak && !isAtPiece
        return awaitsVerb ? nil : found
    }

    /// What follows the "for" of "time to leave for the dentist". It is empty for "my next appointment".
    private func eventFilter() -> String {
        _ = take(anyOf: .next, .my, .a, .every, .the)
        skip(.next)
        guard !take(.event), let words = nameOfPlace() else { return "" }
        return " for event \(words.quoted)"
    }

    /// Adds "at the cabin", "for 3 hours", "in the next hour" and "is forecast".
    private func completing(_ situation: Situation, in mood: Mood) -> Situation {
        guard situation.kind != .moment else { return situation }
        var situation = situation
        if situation.isWeather, !situation.when.hasPrefix("("),
            let place = attempt({ take(.there) ? placeNamedEarlier() : take(.near) ? savedPlace() : nil })
        {
            situation.when += " at \(place)"
        }
        situation.isAhead = take(.will)
        if let span = attempt({ take(.within) ? (attempt(length) ?? unit())?.span : nil }) {
            situation.when += " within the next \(span)"
        } else if let span = attempt(stretchOfTime) {
            // "it won't rain for an hour" means that no part of the hour has rain.
            let extent = mood.isNegated && !mood.isPast ? "within" : "for"
            situation.when += " \(extent) the \(mood.isPast ? "last" : "next") \(span)"
        }
        return situation
    }

    /// "for the next 3 hours", "in the last two days"
    private func stretchOfTime() -> Span? {
        if take(.aWhile) { return Self.aWhile }
        guard take(anyOf: .for, .on) || (take(.in) && (isAt(.theLast) || has(.rained, before: index - 1))) else {
            return nil
        }
        _ = take(anyOf: .next, .theLast, .above)
        return (attempt(length) ?? unit())?.span
    }

    /// "the wind is above 10 knots", "below 20 degrees"
    private func comparison(in mood: Mood) -> Situation? {
        var quantity = take(Quantity.self)
        let place = attempt { quantity?.isWeather == true && take(.near) ? savedPlace() : nil }
        for _ in 0..<4 where quantity != nil && !isAt(.above) && !isAt(.below) { _ = take(anyOf: .will, .filler) }
        guard let side = takeLongest(of: .above, .below) else { return nil }
        let sign = take(.minus) ? -1.0 : 1
        guard let amount = number(), looking(unit) == nil else { return nil }
        let saysDegrees = take(.degrees)
        let unit = take(QuantityUnit.self)
        skip(.outside)
        if quantity == nil {
            // "if it is over 100 dollars" is not about the weather.
            guard saysDegrees || unit != nil || isAtBreak || isAt(.there) || isAt(TimeWord.self) else { return nil }
            quantity = unit?.scale == .speed ? .wind : .temperature
        }
        guard let quantity, quantity.scale == (unit?.scale ?? quantity.scale) else { return nil }
        let isMetric = context.settings.units == .metric
        let own: [Quantity.Scale: String] = [.temperature: isMetric ? "°C" : "°F", .speed: isMetric ? "m/s" : "mph"]
        let limit = (sign * amount).shortText + (unit?.symbol ?? own[quantity.scale] ?? "")
        let when = "\(quantity.name) \(side == .above ? "above" : "below") \(limit)" + (place.map { " at \($0)" } ?? "")
        return completing(Situation(when: when, kind: quantity.isWeather ? .hazard : .other), in: mood)
    }

    /// "I'm at work", "I have been home for ten minutes"
    private func stay(in mood: Mood) -> Situation? {
        guard var found = whereabouts() else { return nil }
        guard found.kind != .moment else { return found }
        // "for a while" and "for more than 3 hours" are not how long a thing takes.
        let isOfStay = mood.isPast || isAt(.aWhile) || looking { take(.for) && take(.above) }
        if isOfStay, let span = attempt(stretchOfTime) {
            found.when += " for the last \(span)"
        } else if found.when.contains("near ") {
            found.stay = attempt { take(.for) ? length()?.span : nil }
        }
        return found
    }

    private func rainfall() -> Situation? {
        guard take(.rained) else { return nil }
        let saysToday = succeeds { take(TimeWord.self).map { $0.daysAhead == 0 && $0.part == nil } ?? false }
        let span = saysToday ? Situation.usualDaySoFar : attempt(stretchOfTime) ?? Self.recentRain
        return Situation(when: "rainfall above 1mm in the last \(span)", kind: .other, isAboutTodaysRain: saysToday)
    }

    /// "I'm free", "I have 20 minutes"
    private func freeTime() -> Situation? {
        let saysHave = has(.filler, before: index)
        var span = attempt(length)?.span
        guard take(.free) || (span != nil && saysHave && isAtBreak) else { return nil }
        span =
            span
            ?? attempt {
                skip(.for)
                return length()?.span
            }
        return Situation(when: "free for \(span ?? Self.usualGap)", kind: .other)
    }

    /// "my meeting ends"
    private func eventEdge() -> Situation? {
        skip(.my, .next)
        guard take(.event), let edge = takeLongest(of: .begins, .ends) else { return nil }
        return Situation(when: edge == .begins ? "event begins" : "event ends", kind: .moment)
    }
}
