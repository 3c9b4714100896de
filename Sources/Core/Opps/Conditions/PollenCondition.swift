import Bus
import Notation
import Text

/// `pollen above 50` and `birch pollen above 50`, in grains for each cubic metre. The first goes by the highest kind.
struct PollenCondition: MeasureCondition {
    enum Plant: String, CaseIterable {
        case alder, birch, grass, mugwort, olive, ragweed

        /// What its pollen is called.
        var words: String {
            switch self {
            case .alder: tr("alder pollen")
            case .birch: tr("birch pollen")
            case .grass: tr("grass pollen")
            case .mugwort: tr("mugwort pollen")
            case .olive: tr("olive pollen")
            case .ragweed: tr("ragweed pollen")
            }
        }
    }

    static let guide = Guide(
        group: .air, examples: ["pollen above 50", "birch pollen above 50"],
        firstWords: ["pollen"] + Plant.allCases.map(\.rawValue),
        samples: ["pollen above 50", "birch pollen below 20"])

    let plant: Plant?
    let threshold: Threshold

    static func parse(from parser: inout ConditionParser) throws(Mistake) -> Self? {
        let plant = parser.scanner.take(Plant.self)
        if plant != nil {
            try parser.scanner.expect("pollen", tr("write it as in \"birch pollen above 50\""))
        } else if !parser.scanner.take("pollen") {
            return nil
        }
        return try Self(plant: plant, threshold: parser.scanner.threshold(example: "50"))
    }

    var name: String { plant.map { "\($0.rawValue) pollen" } ?? "pollen" }
    var gauge: Gauge { .reading(FieldPath(topic: Topic.airQuality, field: name.replacing(" ", with: "_"))) }
    var followsArea: Bool { true }

    private var pollenWords: String { plant?.words ?? tr("pollen") }

    func reason(for value: Double, in units: Units) -> Reason {
        let count = value.rounded(places: 1).shortText
        return Reason(tr("\(pollenWords) \(count) grains/m³"), tr("The count of \(pollenWords) is \(count) grains/m³."))
    }

    func doubt(by explainer: Explainer) -> Doubt? {
        guard explainer.missingReadingWords(of: Topic.airQuality) == nil,
            value(at: explainer.now, in: explainer.world) == nil
        else {
            return doubtOfReadings(by: explainer)
        }
        return Doubt(
            tr("There is no count of \(pollenWords). It is known only in Europe, and only in its season."), remedy: nil)
    }

    func paraphrase(holds: Bool, by paraphrase: Paraphrase) -> String {
        tr("the count of \(pollenWords) is \(threshold.words(holds: holds))")
    }

    static func pickers(in context: PickerContext) -> [Picker] {
        let count = Picker.threshold("pollen", title: tr("Pollen"), order: 29, example: (.above, "50", ""), units: []) {
            (condition: Self) in condition.threshold
        }
        let plants = [("", tr("the highest kind"))] + Plant.allCases.map { ($0.rawValue, $0.words) }
        var picker = count
        picker.example = count.example.over(["plant": ""])
        picker.read = { count.read($0)?.over(["plant": ($0.leaf?.kind as? Self)?.plant?.rawValue ?? ""]) }
        picker.fields = { [.menu("plant", tr("Kind"), plants)] + count.fields($0) }
        picker.write = { "\($0["plant"]) \(count.write($0))".trimmed }
        return [picker]
    }
}
