import Bus
import Notation
import Text

/// `gusts above 60km/h`.
struct GustCondition: MeasureCondition {
    static let guide = Guide(
        group: .weather, examples: ["gusts above 60km/h"], firstWords: ["gusts"],
        samples: ["gusts above 8", "gusts below 30km/h"])

    let threshold: Threshold

    static func parse(from parser: inout ConditionParser) throws(Mistake) -> Self? {
        guard parser.scanner.take(anyOf: ["gusts", "gust"]) else { return nil }
        return try Self(threshold: parser.scanner.threshold(in: SpeedUnit.self, example: tr("5 or 20km/h")))
    }

    var name: String { "gusts" }
    var gauge: Gauge { .weather(.gusts) }

    func reason(for value: Double, in units: Units) -> Reason {
        let text = units.speed(metresPerSecond: value)
        return Reason(tr("gusts of \(text)"), tr("The gusts reach \(text)."))
    }

    func paraphrase(holds: Bool, by paraphrase: Paraphrase) -> String {
        tr("the gusts are \(threshold.words(holds: holds))")
    }

    static func pickers(in context: PickerContext) -> [Picker] {
        let picker = Picker.threshold(
            "gusts", title: tr("Gusts"), order: 24,
            example: context.units == .metric ? (.above, "15", "m/s") : (.above, "35", "mph"), units: SpeedUnit.symbols
        ) { (condition: Self) in condition.threshold }
        return [picker.atAnyPlace(in: context)]
    }
}
