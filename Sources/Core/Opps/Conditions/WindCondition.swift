import Bus
import Notation
import Text

/// `wind above 8` and `wind below 20km/h`.
struct WindCondition: WeatherCondition {
    static let guide = Guide(
        group: .weather, examples: ["wind below 20km/h"], firstWords: ["wind"], otherNames: ["windy": "wind above 8"],
        samples: ["wind below 4", "wind below 20km/h", "wind above 5kn"])

    private static let field = "wind_mps"

    let comparison: Comparison
    let limit: Measure<SpeedUnit>

    static func parse(from parser: inout ConditionParser) throws(Mistake) -> Self? {
        guard parser.scanner.take("wind") else { return nil }
        let comparison = try parser.scanner.comparison()
        let limit: Measure<SpeedUnit> = try parser.scanner.measure(bare: .metresPerSecond, example: tr("5 or 20km/h"))
        return Self(comparison: comparison, limit: limit)
    }

    var description: String { "wind \(comparison.rawValue) \(limit)" }
    var trigger: Trigger { .crossing(field: Self.field, limit: limit.standard) }
    var tellingValues: [String: [JSON]] { [Self.field: Situation.values(around: limit.standard)] }

    func truth(in weather: Weather) -> Truth {
        Truth(weather.windMetresPerSecond.map { comparison.holds($0, limit.standard) })
    }

    func reason(holds: Bool, in weather: Weather, by explainer: Explainer) -> Reason? {
        weather.windMetresPerSecond.map(explainer.units.speed).map {
            Reason(tr("wind \($0)"), tr("The wind is \($0)."))
        }
    }

    func paraphrase(holds: Bool, by paraphrase: Paraphrase) -> String {
        tr("the wind is \(comparison.words(limit.spaced).negated(unless: holds))")
    }

    static func pickers(in context: PickerContext) -> [Picker] {
        let example: Measure<SpeedUnit> =
            context.units == .metric ? Measure(8, .metresPerSecond) : Measure(15, .milesPerHour)
        let picker = Picker.limit("wind", title: tr("Wind"), order: 22, example: (.below, example)) {
            (condition: Self) in
            (condition.comparison, condition.limit)
        }
        return [picker]
    }
}
