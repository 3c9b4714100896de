import Bus
import Notation
import Text

/// `humidity above 80`, in per cent.
struct HumidityCondition: MeasureCondition {
    static let guide = Guide(
        group: .weather, examples: ["humidity above 80"], firstWords: ["humidity"],
        otherNames: ["humid": "humidity above 80"],
        samples: ["humidity above 80", "humidity below 60%"])

    let threshold: Threshold

    static func parse(from parser: inout ConditionParser) throws(Mistake) -> Self? {
        guard parser.scanner.take("humidity") else { return nil }
        return try Self(threshold: parser.scanner.threshold(in: PercentUnit.self, example: "80"))
    }

    var name: String { "humidity" }
    var gauge: Gauge { .weather(.humidity) }

    func reason(for value: Double, in units: Units) -> Reason {
        let text = value.rounded().shortText
        return Reason(tr("humidity \(text)%"), tr("The humidity is \(text)%."))
    }

    func paraphrase(holds: Bool, by paraphrase: Paraphrase) -> String {
        tr("the humidity is \(threshold.words(holds: holds))")
    }

    static func pickers(in context: PickerContext) -> [Picker] {
        let picker = Picker.threshold(
            "humidity", title: tr("Humidity"), order: 25, example: (.above, "80", "%"), units: PercentUnit.symbols
        ) { (condition: Self) in condition.threshold }
        return [picker.atAnyPlace(in: context)]
    }
}
