import Bus
import Notation
import Text

extension Condition: CustomStringConvertible {
    /// The WHEN in its standard form, which parses back to an equal condition.
    package var description: String {
        switch self {
        case .clock(let test): test.description
        case .weather(.looks(let kind)): kind.rawValue
        case .weather(.temperature(let comparison, let limit)): "temperature \(comparison.rawValue) \(limit)"
        case .weather(.wind(let comparison, let limit)): "wind \(comparison.rawValue) \(limit)"
        case .calendar(.busy): "busy"
        case .calendar(.free(let span)): span == .zero ? "free" : "free for \(span)"
        case .calendar(.during(let title)): "during event \(title.quoted)"
        case .calendar(.event(let title, let edge, let lead)):
            "event \(title.map { $0.quoted + " " } ?? "")\(edge.rawValue)\(lead == .zero ? "" : " in \(lead)")"
        case .place(.near(let spot)): "near \(spot)"
        case .place(.within(let radius, let spot)): "within \(radius) of \(spot)"
        case .place(.arriving(let spot)): "arriving at \(spot)"
        case .place(.leaving(let spot)): "leaving \(spot)"
        case .field(let test): test.description
        case .nearby(let test): test.description
        case .open(let name): "\(PlaceTest.Spot.named(name)) is open"
        case .focusing: "focusing"
        case .onBreak: "on a break"
        case .done(let span): "done in the last \(span)"
        case .not(let inner): "not " + inner.text(above: 0)
        case .forTheLast(let inner, let span): "\(inner.text(above: 1)) for the last \(span)"
        case .ahead(let inner, let extent, let span): "\(inner.text(above: 1)) \(extent.rawValue) \(span)"
        case .all(let parts): parts.map { $0.text(above: 1) }.joined(separator: " and ")
        case .any(let parts): parts.map { $0.text(above: 2) }.joined(separator: " or ")
        }
    }

    /// The texts that, joined by `and`, make the WHEN.
    package var conjuncts: [String] {
        if case .all(let parts) = self { parts.map { $0.text(above: 1) } } else { [text(above: 1)] }
    }

    /// In parentheses if it binds more loosely than `level`.
    private func text(above level: Int) -> String { looseness > level ? "(\(self))" : description }

    private var looseness: Int {
        switch self {
        case .any: 3
        case .all: 2
        case .forTheLast, .ahead: 1
        case .not, .clock, .weather, .calendar, .place, .field, .nearby, .open, .focusing, .onBreak, .done: 0
        }
    }
}

extension ClockTest: CustomStringConvertible {
    package var description: String {
        switch self {
        case .after(let time): "after \(time)"
        case .before(let time): "before \(time)"
        case .between(let start, let end): "between \(start) and \(end)"
        case .at(let time): "at \(time)"
        case .on(let patterns): "on " + patterns.map(\.description).joined(separator: ", ")
        case .every(let days, let first):
            "every \(days % 7 == 0 ? (days / 7).counting("week") : days.counting("day")) from \(first)"
        case .daylight: "daylight"
        case .dark: "dark"
        }
    }
}

extension TimeOfDay: CustomStringConvertible {
    package var description: String {
        switch self {
        case .midnight: return "midnight"
        case .clock(let time):
            let parts = [time.seconds / 3600, time.seconds / 60 % 60, time.seconds % 60]
            return parts.prefix(parts[2] == 0 ? 2 : 3).map { $0.padded(to: 2) }.joined(separator: ":")
        case .sun(let event, let offset):
            return event.rawValue + (offset == .zero ? "" : " \(offset < .zero ? "-" : "+") \(offset)")
        }
    }
}

extension DayPattern: CustomStringConvertible {
    package var description: String {
        func name(_ whole: String) -> String { whole.prefix(3).lowercased() }
        func range<End: Equatable>(_ first: End, _ last: End, _ text: (End) -> String) -> String {
            first == last ? text(first) : text(first) + ".." + text(last)
        }
        return switch self {
        case .weekdays(0, through: 4): "weekdays"
        case .weekdays(5, through: 6): "weekends"
        case .weekdays(let first, let last): range(first, last) { name(Day.weekdayNames[$0]) }
        case .dates(let first, let last): range(first, last, \.description)
        case .dayOfMonth(31): "last day"
        case .dayOfMonth(let number): "day \(number)"
        case .weekday(let weekday, let week): "\(Self.weekNames[week - 1]) \(name(Day.weekdayNames[weekday]))"
        case .months(let first, let last): range(first, last) { name(Day.monthNames[$0 - 1]) }
        case .daysOfYear(let first, let last): range(first, last) { "\(name(Day.monthNames[$0.month - 1])) \($0.day)" }
        }
    }
}

extension PlaceTest.Spot: CustomStringConvertible {
    package var description: String {
        switch self {
        case .point(let point): return point.description
        case .named(let name):
            let isPlain =
                name.first?.isLetter == true && name.allSatisfy { $0.isLetter || $0.isDigit || "-_".contains($0) }
            return isPlain && !(ConditionParser.wordsAfterPlace + ["any", "not"]).contains(name.folded)
                ? name : name.quoted
        }
    }

    /// For people.
    var name: String { if case .named(let name) = self { name } else { description } }
}

extension FieldTest: CustomStringConvertible {
    var path: String {
        func isPlain(_ part: String) -> Bool {
            part.first?.isLetter == true && part.allSatisfy(Scanner.isInToken)
        }
        return (isPlain(topic) ? topic : topic.quoted) + "."
            + (isPlain(field) && !field.contains(".") ? field : field.quoted)
    }

    package var description: String {
        switch expectation {
        case .compares(let comparison, let limit): "\(path) \(comparison.rawValue) \(limit.shortText)"
        case .comes(let offset): "at \(path)" + (offset == .zero ? "" : " \(offset < .zero ? "-" : "+") \(offset)")
        case .free(let length): "friend \(friend) is free" + (length == .zero ? "" : " for \(length)")
        case .equals(.string(let text)): "\(path) is \(text.quoted)"
        case .equals(let value): "\(path) is \(value)"
        }
    }
}
