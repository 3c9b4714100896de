import Bus
import Notation
import Text

/// `aqi above 60`, by the index of air quality. A higher number is worse air.
struct AirQualityCondition: MeasureCondition {
    static let guide = Guide(
        group: .air, examples: ["aqi below 40"], firstWords: ["aqi"],
        otherNames: ["smog": "aqi above 60", "air": "aqi below 40"],
        samples: ["aqi above 60", "aqi below 40"])

    let threshold: Threshold

    static func parse(from parser: inout ConditionParser) throws(Mistake) -> Self? {
        guard parser.scanner.take("aqi") else { return nil }
        return try Self(threshold: parser.scanner.threshold(example: "60"))
    }

    var name: String { "aqi" }
    var gauge: Gauge { .reading(FieldPath(topic: Topic.airQuality, field: "aqi")) }
    var followsArea: Bool { true }

    func reason(for value: Double, in units: Units) -> Reason {
        let text = value.rounded().shortText
        return Reason(tr("air quality index \(text)"), tr("The air quality index is \(text)."))
    }

    func paraphrase(holds: Bool, by paraphrase: Paraphrase) -> String {
        tr("the air quality index is \(threshold.words(holds: holds))")
    }

    static func pickers(in context: PickerContext) -> [Picker] {
        let picker = Picker.threshold(
            "aqi", title: tr("Air quality"), order: 29, example: (.below, "40", ""), units: []
        ) {
            (condition: Self) in condition.threshold
        }
        return [picker]
    }
}
