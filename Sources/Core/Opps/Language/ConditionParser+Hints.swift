import Notation
import Text

extension ConditionParser {
    /// The mistake for a word that starts no condition, with the best guess at what was meant.
    func unknownCondition() -> Mistake {
        let word = scanner.upcoming
        let guides = Guide.all
        var copy = scanner
        let meant =
            guides.lazy.compactMap { $0.otherNames[word.folded] }.first ?? places.named(word).map { "near \($0.name)" }
            ?? copy.takeWeekday().map { _ in "on \(word)" }
        let advice = meant.map { tr("did you mean \"\($0)\"?") } ?? Self.advice(forEveryday: word.folded)
        return scanner.expected(
            tr("a condition"), like: advice == nil ? guides.flatMap(\.firstWords) + ["not"] : [],
            advice ?? tr("write one such as dry, free, near home, after 18:00 or door.state is \"open\""))
    }

    /// What to say about words that people try, and that the language does without.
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
}
