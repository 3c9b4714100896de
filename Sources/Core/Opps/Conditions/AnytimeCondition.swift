import Bus
import Notation
import Text

/// `anytime`, which is always true.
struct AnytimeCondition: ConditionKind {
    static let guide = Guide(
        group: .other, examples: ["anytime"], firstWords: ["anytime"],
        otherNames: ["any": "anytime", "always": "anytime", "whenever": "anytime"], samples: ["anytime"])

    static func parse(from parser: inout ConditionParser) throws(Mistake) -> Self? {
        parser.scanner.take("anytime") ? Self() : nil
    }

    var description: String { "anytime" }
    var inputs: [Input] { [] }
    var isInFirstRelease: Bool { false }
    var words: String { tr("any time") }

    func verdict(_ context: JudgingContext, in world: World) -> Verdict { Verdict(.yes) }

    func reason(holds: Bool, by explainer: Explainer) -> Reason? { Reason(words, tr("Any time will do.")) }

    func paraphrase(holds: Bool, by paraphrase: Paraphrase) -> String {
        holds ? tr("any time will do") : tr("no time will do")
    }

    static func pickers(in context: PickerContext) -> [Picker] {
        let picker = Picker("anytime", title: tr("Any time"), order: 14, example: [:]) { (_: Self) in
            [:]
        } fields: { _ in
            []
        } write: { _ in
            "anytime"
        }
        return [picker]
    }
}
