import Bus
import Notation
import Text

extension ConditionParser {
    private static let firstWords =
        WeatherTest.Kind.allCases.map(\.rawValue) + [
            "after", "before", "between", "at", "on", "every", "daylight", "dark", "temperature", "wind", "busy",
            "free", "during", "event", "near", "within", "arriving", "leaving", "focusing", "done", "not", "friend",
        ]

    /// What people write for a condition that goes by another name.
    private static let otherNames = [
        "rain": "raining", "rainy": "raining", "wet": "not dry", "snow": "snowing", "sun": "sunny",
        "overcast": "cloudy", "clouds": "cloudy", "windy": "wind above 8", "warm": "temperature above 20",
        "hot": "temperature above 28", "cold": "temperature below 5", "night": "dark", "day": "daylight",
        "available": "free", "until": "before", "from": "between", "weekends": "on weekends",
        "weekdays": "on weekdays", "sunset": "at sunset", "sunrise": "at sunrise", "weekend": "on weekends",
        "weekly": "on mon", "monthly": "on day 1", "leave": "leaving", "arrive": "arriving at",
        "morning": "between 07:00 and 12:00", "afternoon": "between 12:00 and 18:00", "evening": "after 18:00",
    ]

    /// One condition that has no others in it.
    mutating func test() throws(Mistake) -> Condition {
        if let test = try openingTest() { return test }
        if let test = try friendTest() { return test }
        if let test = try fieldMoment() { return test }
        if let test = try nearbyTest() { return test }
        if scanner.take("focusing") { return .focusing }
        if scanner.take(anyOf: ["on a break", "on break"]) { return .onBreak }
        if scanner.take("done") {
            try scanner.expect("in the last", tr("write it as in \"done in the last 3d\""))
            return try .done(within: scanner.duration())
        }
        if let test = try clockTest() { return .clock(test) }
        if let test = try weatherTest() { return .weather(test) }
        if let test = try calendarTest() { return .calendar(test) }
        if let test = try placeTest() { return .place(test) }
        throw unknownCondition()
    }

    private func unknownCondition() -> Mistake {
        let word = scanner.upcoming
        var copy = scanner
        let meant =
            Self.otherNames[word.folded] ?? places.named(word).map { "near \($0.name)" }
            ?? copy.takeWeekday().map { _ in "on \(word)" }
        let advice = meant.map { tr("did you mean \"\($0)\"?") } ?? Self.advice(forEveryday: word.folded)
        return scanner.expected(
            tr("a condition"), like: advice == nil ? Self.firstWords : [],
            advice ?? tr("write one such as dry, free, near home, after 18:00 or door.state is \"open\""))
    }

    /// For words that people try, and that the language does without.
    private static func advice(forEveryday word: String) -> String? {
        switch word {
        case "daily", "everyday": Scanner.dailyAdvice
        case "today", "tonight", "tomorrow", "in", "next":
            tr("for one time, write \"at 14:00; once\", or \"on 2027-03-14 and at 14:00\"")
        case "when", "if", "i", "it", "it's":
            tr("write only the conditions, as in \"leaving work and raining\"")
        default: nil
        }
    }

    private mutating func clockTest() throws(Mistake) -> ClockTest? {
        if scanner.take("daylight") { return .daylight }
        if scanner.take("dark") { return .dark }
        if scanner.take("after") { return try .after(scanner.timeOfDay()) }
        if scanner.take("before") { return try .before(scanner.timeOfDay()) }
        if scanner.take("on") { return try .on(scanner.dayPatterns()) }
        if scanner.take("every") { return try scanner.recurrence() }
        if scanner.take("at") {
            let before = scanner
            do { return try .at(scanner.timeOfDay()) } catch {
                guard let place = places.named(before.upcoming) else { throw error }
                throw before.mistake(error.message, tr("for a place, write \"near \(place.name)\""))
            }
        }
        guard scanner.take("between") else { return nil }
        let start = try scanner.timeOfDay()
        try scanner.expect("and", tr("write it as in \"between 07:00 and sunset\""))
        let position = scanner.next
        let end = try scanner.timeOfDay()
        guard start != end else {
            throw scanner.mistake(
                tr("both ends are the same time"), tr("for one time, write \"at \(start)\""), at: position)
        }
        return .between(start, end)
    }

    private mutating func weatherTest() throws(Mistake) -> WeatherTest? {
        if let kind = scanner.take(WeatherTest.Kind.self) { return .looks(kind) }
        if scanner.take("temperature") {
            return try .temperature(comparison(), scanner.measure(bare: .celsius, example: tr("10 or 50F")))
        }
        guard scanner.take("wind") else { return nil }
        return try .wind(comparison(), scanner.measure(bare: .metresPerSecond, example: tr("5 or 20km/h")))
    }

    private mutating func comparison() throws(Mistake) -> Comparison {
        if let comparison = scanner.take(Comparison.self) { return comparison }
        let meant =
            [">", "over", "more"].contains(where: scanner.isAt)
            ? "above" : ["<", "under", "less"].contains(where: scanner.isAt) ? "below" : nil
        throw scanner.expected(
            tr("\"above\" or \"below\""), like: ["above", "below"],
            meant.map { tr("did you mean \"\($0)\"?") } ?? tr("write it as in \"above 10\""))
    }

    private mutating func calendarTest() throws(Mistake) -> CalendarTest? {
        if scanner.take("busy") { return .busy }
        if scanner.take("free") {
            return try .free(for: !scanner.isAt("for the") && scanner.take("for") ? scanner.duration() : .zero)
        }
        if scanner.take("during") {
            let advice = tr("write it as in: during event \"lunch\"")
            try scanner.expect("event", advice)
            guard let title = try scanner.takeQuoted() else { throw scanner.expected(tr("a text in quotes"), advice) }
            return .during(title: title)
        }
        guard scanner.take("event") else { return nil }
        let title = try scanner.takeQuoted()
        guard let edge = scanner.take("starts") ? .begins : scanner.take(CalendarTest.Edge.self) else {
            throw scanner.expected(
                tr("\"begins\" or \"ends\""), like: ["begins", "ends"],
                tr("write it as in: event \"standup\" begins in 10min"))
        }
        return try .event(title: title, edge, lead: scanner.take("in") ? scanner.duration() : .zero)
    }

    private mutating func placeTest() throws(Mistake) -> PlaceTest? {
        if scanner.take("near") { return try .near(spot()) }
        if scanner.take("leaving") { return try .leaving(spot()) }
        if scanner.take(anyOf: ["arriving at", "arriving"]) { return try .arriving(spot()) }
        guard scanner.take("within") else { return nil }
        let radius = try scanner.distance()
        try scanner.expect("of", tr("write it as in \"within 500m of home\""))
        return try .within(radius, of: spot())
    }

    static let wordsAfterPlace = ["and", "or", "for", "within"]

    mutating func spot() throws(Mistake) -> PlaceTest.Spot {
        if let point = try scanner.takeCoordinate() { return .point(point) }
        let start = scanner.next
        // A name may have several words, so each longer run of words is a candidate, and the longest known one wins.
        var candidates: [(name: String, end: Int)] = []
        if let name = try scanner.takeQuoted() {
            candidates = [(name, scanner.position)]
        } else {
            while candidates.count < 8, !scanner.isAtEnd, !Self.wordsAfterPlace.contains(scanner.upcoming.folded),
                let word = scanner.takeToken()
            {
                candidates.append((candidates.last.map { "\($0.name) \(word)" } ?? word, scanner.position))
            }
        }
        guard let typed = candidates.last?.name else {
            throw scanner.expected(tr("a place"), tr("write a place's name, or LAT,LON"))
        }
        for candidate in candidates.reversed() {
            guard let place = places.named(candidate.name) else { continue }
            scanner.position = candidate.end
            return .named(place.name)
        }
        let advice =
            Scanner.suggestion(for: typed, among: places.map(\.name))
            ?? tr("add it with \"opp place add\", or in a file with \"place \(typed.shortened(to: 40)) = LAT, LON\"")
        throw scanner.mistake(tr("no place is called \"\(typed.shortened(to: 40))\""), advice, at: start)
    }

    /// `TOPIC.FIELD …`. It is tried before any word, since a topic may be called `free` or `not`.
    mutating func fieldTest() throws(Mistake) -> FieldTest? {
        var copy = scanner
        let start = scanner.next
        guard let (topic, field) = try copy.takeFieldPath() else { return nil }
        guard !Topic.isEvent(topic) else {
            throw scanner.mistake(
                tr("\(topic) is an event, not a reading"), tr("use a topic that holds state"), at: start)
        }
        scanner = copy
        guard scanner.take("is"), !scanner.isAt("above"), !scanner.isAt("below") else {
            let test = try FieldTest.Expectation.compares(comparison(), scanner.number(example: "20"))
            return FieldTest(topic: topic, field: field, expectation: test)
        }
        if let truth = scanner.take("true") ? true : scanner.take("false") ? false : nil {
            return FieldTest(topic: topic, field: field, expectation: .equals(.bool(truth)))
        }
        if let text = try scanner.takeQuoted() {
            return FieldTest(topic: topic, field: field, expectation: .equals(.string(text)))
        }
        guard let value = try scanner.takeNumber()?.json else {
            throw scanner.expected(
                tr("a text in quotes, a number, true or false"),
                scanner.isAt("not")
                    ? tr("put \"not\" before \(topic).\(field)") : tr("put a text in quotes: \"\(scanner.upcoming)\""))
        }
        return FieldTest(topic: topic, field: field, expectation: .equals(value))
    }
}

extension Scanner {
    /// The field is what follows the last dot. Either part may be in quotes.
    mutating func takeFieldPath() throws(Mistake) -> (topic: String, field: String)? {
        if let topic = try takeQuoted() {
            guard take(".") else { return nil }
            let quoted = try takeQuoted()
            return (quoted ?? takeToken()).map { (topic, $0) }
        }
        guard let token = takeToken(), let dot = token.lastIndex(of: "."), dot > token.startIndex else { return nil }
        let bare = String(token[dot...].dropFirst())
        guard let field = bare.isEmpty ? try takeQuoted() : bare else { return nil }
        let isNumber = token.allSatisfy { $0.isDigit || $0 == "." }
        return isNumber ? nil : (String(token[..<dot]), field)
    }
}
