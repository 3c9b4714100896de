import Bus
import Notation
import Text

/// `feels like above 25`: the temperature as wind, damp and sun make it feel.
struct FeelsLikeCondition: MeasureCondition {
    static let guide = Guide(
        group: .weather, examples: ["feels like above 25"], firstWords: ["feels"],
        samples: ["feels like above 5", "feels like below 50F"])

    let threshold: Threshold

    static func parse(from parser: inout ConditionParser) throws(Mistake) -> Self? {
        guard parser.scanner.take(anyOf: ["feels like", "feels-like"]) else { return nil }
        return try Self(threshold: parser.scanner.threshold(in: TemperatureUnit.self, example: tr("10 or 50F")))
    }

    var name: String { "feels like" }
    var gauge: Gauge { .weather(.feelsLike) }

    func reason(for value: Double, in units: Units) -> Reason {
        let text = units.temperature(celsius: value)
        return Reason(tr("feels like \(text)"), tr("It feels like \(text)."))
    }

    func paraphrase(holds: Bool, by paraphrase: Paraphrase) -> String {
        tr("the felt temperature is \(threshold.words(holds: holds))")
    }

    static func pickers(in context: PickerContext) -> [Picker] {
        let picker = Picker.threshold(
            "feels like", title: tr("Feels like"), order: 23,
            example: context.units == .metric ? (.above, "25", "°C") : (.above, "77", "°F"),
            units: TemperatureUnit.symbols
        ) { (condition: Self) in condition.threshold }
        return [picker.atAnyPlace(in: context)]
    }
}
