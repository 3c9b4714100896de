import Bus
import Notation
import Text

/// `wind above 8` and `wind below 20km/h`.
struct WindCondition: MeasureCondition {
    static let guide = Guide(
        group: .weather, examples: ["wind below 20km/h"], firstWords: ["wind"], otherNames: ["windy": "wind above 8"],
        samples: ["wind below 4", "wind below 20km/h", "wind above 5kn"])

    let threshold: Threshold

    static func parse(from parser: inout ConditionParser) throws(Mistake) -> Self? {
        guard parser.scanner.take("wind") else { return nil }
        return try Self(threshold: parser.scanner.threshold(in: SpeedUnit.self, example: tr("5 or 20km/h")))
    }

    var name: String { "wind" }
    var gauge: Gauge { .weather(.wind) }
    var isInFirstRelease: Bool { threshold.path == nil }

    func reason(for value: Double, in units: Units) -> Reason {
        let text = units.speed(metresPerSecond: value)
        return Reason(tr("wind \(text)"), tr("The wind is \(text)."))
    }

    func paraphrase(holds: Bool, by paraphrase: Paraphrase) -> String {
        tr("the wind is \(threshold.words(holds: holds))")
    }

    static func pickers(in context: PickerContext) -> [Picker] {
        let picker = Picker.threshold(
            "wind", title: tr("Wind"), order: 22,
            example: context.units == .metric ? (.below, "8", "m/s") : (.below, "15", "mph"), units: SpeedUnit.symbols
        ) { (condition: Self) in condition.threshold }
        return [picker.atAnyPlace(in: context)]
    }
}
