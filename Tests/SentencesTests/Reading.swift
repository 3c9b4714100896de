import Bus
import Linux
import Notation
import Opps
import Sentences
import TestSupport
import Zones

/// It is Tuesday 2027-06-08, at 13:20, unless a test says otherwise.
func context(
    now: String = "2027-06-08T13:20:00Z", zone: String = "UTC", language: String = "en", locale: String? = nil,
    units: Units = .metric
) throws -> SentenceContext {
    var settings = try EngineSettings(zone: Zone(named: zone))
    settings.units = units
    return try SentenceContext(
        now: instant(now), settings: settings, places: places(), language: language, locale: locale)
}

func places() throws -> Places {
    try OppsFile(parsing: "place home = 1, 2\nplace office = 1, 3\nplace gym = 1, 4\nplace Mum's flat = 1, 5", file: "")
        .places
}

/// "Name: WHEN", with "?" for a missing WHEN and " ?" after one that is in doubt. This year is left out of dates.
func read(_ text: String, in given: SentenceContext? = nil, answers: [Int] = []) throws -> String {
    let sentence = try Sentence(text, in: given ?? context(), answers: answers)
    let rule = sentence.rule.map { $0.replacing("2027-", with: "") + (sentence.question == nil ? "" : " ?") }
    return "\(sentence.name): \(rule ?? "?")"
}
