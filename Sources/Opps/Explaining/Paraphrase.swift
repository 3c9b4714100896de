import Bus
import Notation
import Text

/// Says an Opp back in plain words, so that the user can see how it was understood.
package struct Paraphrase {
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
            sentences.append("It alerts once, then retires.")
        } else if let span = options.repeatEvery, !opp.containsMoment {
            sentences.append("It alerts every \(span.spoken) for as long as that holds.")
        } else {
            let limit = opp.quietTime == .zero ? "" : ", at most every \(opp.quietTime.spoken)"
            sentences.append("It alerts each time that \(opp.containsMoment ? "happens" : "becomes true")\(limit).")
        }
        if let span = options.repeatEvery, opp.containsMoment {
            sentences.append("It repeats every \(span.spoken) until you answer.")
        }
        if options.isUntilAccepted { sentences.append("It retires when you accept.") }
        if options.isUrgent { sentences.append("It does not wait for a Pomodoro or quiet hours.") }
        if let note = options.note { sentences.append("The alert says \"\(note)\".") }
        return sentences
    }

    package func words(for condition: Condition) -> String { words(for: condition, isNegated: false) }

    private func words(for condition: Condition, isNegated: Bool) -> String {
        let not = isNegated ? "not " : ""
        func group(_ inner: Condition) -> String {
            switch inner {
            case .all, .any: "(\(words(for: inner)))"
            default: words(for: inner)
            }
        }
        switch condition {
        case .not(let inner): return words(for: inner, isNegated: !isNegated)
        case .all(let parts), .any(let parts):
            let joined = parts.map(group).joined(separator: condition == .all(parts) ? " and " : " or ")
            return isNegated ? "it is not so that (\(joined))" : joined
        case .forTheLast(let inner, let span):
            return "\(group(inner)), and that has \(not)held for the last \(span.spoken)"
        case .clock(let test): return "it is \(not)\(words(for: test))"
        case .weather(.looks(let kind)): return "it is \(not)\(kind.rawValue)"
        case .weather(.temperature(let comparison, let limit)):
            return "the temperature is \(not)\(comparison.rawValue) \(spaced(limit))"
        case .weather(.wind(let comparison, let limit)):
            return "the wind is \(not)\(comparison.rawValue) \(spaced(limit))"
        case .calendar(let test): return words(for: test, isNegated: isNegated)
        case .place(let test): return "you are \(not)\(words(for: test))"
        case .field(let test):
            let expected =
                switch test.expectation {
                case .compares(let comparison, let limit): "\(comparison.rawValue) \(limit.shortText)"
                case .equals(let value): value.description
                }
            return "\"\(test.field)\" in the reading \"\(test.topic)\" is \(not)\(expected)"
        case .focusing: return "a Pomodoro is \(not)running"
        case .onBreak: return "you are \(not)on a Pomodoro break"
        case .done(let span): return "you have \(not)accepted it in the last \(span.spoken)"
        }
    }

    private func spaced(_ measure: Measure<some MeasureUnit>) -> String {
        "\(measure.amount.shortText) \(measure.unit.spellings[0])"
    }

    private func words(for test: ClockTest) -> String {
        switch test {
        case .at(let time): return time.description
        case .after(let time): return "between \(time) and midnight"
        case .before(.midnight): return "any time of day"
        case .before(let time):
            return
                "between \(time.sunEvent == .sunset ? "sunrise" : time.sunEvent == .dusk ? "dawn" : "midnight") and \(time)"
        case .between(let start, let end):
            return "\(test)\(end != .midnight && ClockTest.wraps(from: start, to: end) ? " the next day" : "")"
        case .on(let patterns): return patterns.map(words).listed("or")
        case .every(let days, let first):
            return "\(Day.weekdayNames[first.weekday]) \(first), or a multiple of \(days.counting("day")) after it"
        case .daylight, .dark: return test.description
        }
    }

    private func words(for pattern: DayPattern) -> String {
        let text = pattern.text(through: " to ") { $0 }
        return switch pattern {
        case .weekdays(0, through: 4): "Monday to Friday"
        case .weekdays(5, through: 6): "Saturday or Sunday"
        case .dayOfMonth(31), .weekday: "the \(text) of the month"
        case .dayOfMonth: "\(text) of the month"
        case .dates(let first, let last) where first == last: "\(Day.weekdayNames[first.weekday]) \(text)"
        case .weekdays, .dates, .months, .daysOfYear: text
        }
    }

    private func words(for test: CalendarTest, isNegated: Bool) -> String {
        func event(_ title: String?) -> String {
            (isNegated ? "no event" : "an event") + (title.map { " with \"\($0)\" in its title" } ?? "")
        }
        let not = isNegated ? "not " : ""
        return switch test {
        case .busy: "your calendar is \(not)busy"
        case .free(let span): "your calendar is \(not)free\(span == .zero ? "" : " for the next \(span.spoken)")"
        case .during(let title): "\(event(title)) is under way"
        case .event(let title, let edge, let lead):
            "\(event(title)) \(edge.rawValue)\(lead == .zero ? "" : " in \(lead.spoken)")"
        }
    }

    private func words(for test: PlaceTest) -> String {
        let name = test.spot.name
        return switch test {
        case .near: "within \(units.length(test.circle(among: places)?.radius ?? Place.defaultRadius)) of \(name)"
        case .within(let radius, _): "within \(spaced(radius)) of \(name)"
        case .arriving: "arriving at \(name)"
        case .leaving: "leaving \(name)"
        }
    }
}
