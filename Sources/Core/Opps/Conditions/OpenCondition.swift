import Bus
import Notation
import Text

/// `library is open`, by the opening hours of one of the user's places.
struct OpenCondition: ConditionKind {
    static let guide = Guide(group: .shops, examples: ["library is open"], samples: ["shop is open", "park is open"])

    let place: String

    static func parse(from parser: inout ConditionParser) throws(Mistake) -> Self? {
        // Any words may be the name of a place. Only one word and then "is open" is sure to be meant as one.
        var afterWord = parser.scanner
        _ = try? afterWord.takeQuoted() ?? afterWord.takeToken()
        let isSure = afterWord.isAt("is open")
        guard isSure || !parser.places.isEmpty else { return nil }
        let spot = isSure ? try parser.spot() : try? parser.takeSpot()
        guard case .named(let name) = spot, parser.scanner.take("is open") else { return nil }
        return Self(place: name)
    }

    var description: String { "\(Spot.named(place)) is open" }
    var inputs: [Input] { [.openingHours(place: place)] }

    func verdict(_ context: JudgingContext, in world: World) -> Verdict {
        OpeningHours.verdict(of: world.places.named(place)?.hours, at: context.now, by: world.almanac)
    }

    func reason(holds: Bool, by explainer: Explainer) -> Reason? {
        let opening = explainer.opening(by: explainer.world.places.named(place)?.hours)
        return Reason(sentenceOf: tr("\(place) is \(opening ?? "")"))
    }

    func paraphrase(holds: Bool, by paraphrase: Paraphrase) -> String {
        tr("\(place) is \(tr("open").negated(unless: holds))")
    }

    static func pickers(in context: PickerContext) -> [Picker] {
        let picker = Picker("open", title: tr("Opening hours"), order: 42, example: ["place": context.firstPlace]) {
            (condition: Self) in
            ["place": condition.place]
        } fields: { _ in
            FormField.place("place", tr("This place is open"), in: context)
        } write: { values in
            Self(place: values["place"]).description
        }
        return [picker]
    }
}
