import Notation
import Text

enum Comparison: String, CaseIterable, Sendable {
    case above, below

    func holds(_ value: Double, _ limit: Double) -> Bool { self == .above ? value > limit : value < limit }

    func words(_ limit: String) -> String { self == .above ? tr("above \(limit)") : tr("below \(limit)") }

    /// The choices of a picker's menu.
    static var choices: [FormField.Choice] { [("above", tr("above")), ("below", tr("below"))] }
}

extension Scanner {
    mutating func comparison() throws(Mistake) -> Comparison {
        if let comparison = take(Comparison.self) { return comparison }
        let otherWords = [
            ">": "above", "over": "above", "more": "above", "<": "below", "under": "below", "less": "below",
        ]
        let meant = otherWords.first { isAt($0.key) }?.value
        throw expected(
            tr("\"above\" or \"below\""), like: ["above", "below"],
            meant.map { tr("did you mean \"\($0)\"?") } ?? tr("write it as in \"above 10\""))
    }
}

extension Measure {
    /// The amount and its unit with a space between them, for a sentence.
    var spaced: String { "\(amount.shortText) \(unit.spellings[0])" }
}
