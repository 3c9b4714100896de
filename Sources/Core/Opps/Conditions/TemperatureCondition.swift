import Bus
import Notation
import Text

/// `temperature above 10` and `temperature below 50F`.
struct TemperatureCondition: WeatherCondition {
    static let guide = Guide(
        group: .weather, examples: ["temperature above 10"], firstWords: ["temperature"],
        otherNames: ["warm": "temperature above 20", "hot": "temperature above 28", "cold": "temperature below 5"],
        samples: ["temperature above 5", "temperature below 10.5", "temperature above 50F"])

    private static let field = "temperature_c"

    let comparison: Comparison
    let limit: Measure<TemperatureUnit>

    static func parse(from parser: inout ConditionParser) throws(Mistake) -> Self? {
        guard parser.scanner.take("temperature") else { return nil }
        let comparison = try parser.scanner.comparison()
        return try Self(comparison: comparison, limit: parser.scanner.measure(bare: .celsius, example: tr("10 or 50F")))
    }

    var description: String { "temperature \(comparison.rawValue) \(limit)" }
    var trigger: Trigger { .crossing(field: Self.field, limit: limit.standard) }
    var tellingValues: [String: [JSON]] { [Self.field: Situation.values(around: limit.standard)] }

    func truth(in weather: Weather) -> Truth { Truth(weather.celsius.map { comparison.holds($0, limit.standard) }) }

    func reason(holds: Bool, in weather: Weather, by explainer: Explainer) -> Reason? {
        weather.celsius.map(explainer.units.temperature).map { Reason($0, tr("The temperature is \($0).")) }
    }

    func paraphrase(holds: Bool, by paraphrase: Paraphrase) -> String {
        tr("the temperature is \(comparison.words(limit.spaced).negated(unless: holds))")
    }

    static func pickers(in context: PickerContext) -> [Picker] {
        let example: Measure<TemperatureUnit> =
            context.units == .metric ? Measure(10, .celsius) : Measure(50, .fahrenheit)
        let picker = Picker.limit("temperature", title: tr("Temperature"), order: 21, example: (.above, example)) {
            (condition: Self) in
            (condition.comparison, condition.limit)
        }
        return [picker]
    }
}
