import Bus
import Notation
import Text

/// `uv above 6`, by the UV index.
struct UVCondition: MeasureCondition {
    static let guide = Guide(
        group: .weather, examples: ["uv above 6"], firstWords: ["uv"],
        samples: ["uv above 6", "uv below 3"])

    let threshold: Threshold

    static func parse(from parser: inout ConditionParser) throws(Mistake) -> Self? {
        guard parser.scanner.take(anyOf: ["uv index", "uv"]) else { return nil }
        return try Self(threshold: parser.scanner.threshold(example: "6"))
    }

    var name: String { "uv" }
    var gauge: Gauge { .weather(.uv) }

    func reason(for value: Double, in units: Units) -> Reason {
        let text = value.rounded(places: 1).shortText
        return Reason(tr("UV index \(text)"), tr("The UV index is \(text)."))
    }

    func paraphrase(holds: Bool, by paraphrase: Paraphrase) -> String {
        tr("the UV index is \(threshold.words(holds: holds))")
    }

    static func pickers(in context: PickerContext) -> [Picker] {
        let picker = Picker.threshold(
            "uv", title: tr("UV index"), order: 26, example: (.above, "6", ""), units: []
        ) { (condition: Self) in condition.threshold }
        return [picker.atAnyPlace(in: context)]
    }
}
