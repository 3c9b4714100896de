import Bus
import Notation
import Text

/// `temperature above 10` and `temperature below 50F`.
struct TemperatureCondition: MeasureCondition {
    static let guide = Guide(
        group: .weather, examples: ["temperature above 10"], firstWords: ["temperature"],
        otherNames: [
            "warm": "temperature above 18", "hot": "temperature above 27", "cold": "temperature below 5",
            "frost": "temperature below 0",
        ],
        samples: [
            "temperature above 5", "temperature below 10.5", "temperature above 50F", "temperature below tide.limit",
        ])

    let threshold: Threshold

    static func parse(from parser: inout ConditionParser) throws(Mistake) -> Self? {
        guard parser.scanner.take("temperature") else { return nil }
        return try Self(threshold: parser.scanner.threshold(in: TemperatureUnit.self, example: tr("10 or 50F")))
    }

    var name: String { "temperature" }
    var gauge: Gauge { .weather(.temperature) }
    var isInFirstRelease: Bool { threshold.path == nil }

    func reason(for value: Double, in units: Units) -> Reason {
        let text = units.temperature(celsius: value)
        return Reason(text, tr("The temperature is \(text)."))
    }

    func paraphrase(holds: Bool, by paraphrase: Paraphrase) -> String {
        tr("the temperature is \(threshold.words(holds: holds))")
    }

    static func pickers(in context: PickerContext) -> [Picker] {
        let picker = Picker.threshold(
            "temperature", title: tr("Temperature"), order: 21,
            example: context.units == .metric ? (.above, "10", "°C") : (.above, "50", "°F"),
            units: TemperatureUnit.symbols
        ) { (condition: Self) in condition.threshold }
        return [picker.atAnyPlace(in: context)]
    }
}
