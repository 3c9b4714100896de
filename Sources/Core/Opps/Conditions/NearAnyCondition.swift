import Bus
import Notation
import Text

/// `near any supermarket` and `within 300m of any open pharmacy`, by the readings of `nearby/KIND`.
struct NearAnyCondition: ProximityCondition {
    static let guide = Guide(
        group: .shops, examples: ["near any supermarket", "within 300m of any open pharmacy"],
        samples: ["near any pharmacy", "within 300m of any pharmacy", "within 1km of any open pharmacy"])

    static let source: (topicPrefix: String, sensor: String)? = (Topic.nearbyPrefix, "places")

    /// The list that a sensor publishes reaches at least this far from the user.
    private static let largestRadius = 2000.0

    /// The kind of place, in lower case.
    let kind: String
    let within: Measure<LengthUnit>?
    let mustBeOpen: Bool

    static func parse(from parser: inout ConditionParser) throws(Mistake) -> Self? {
        let start = parser.scanner.next
        let reach = try parser.scanner.takeReach()
        // One of the user's own places may have a name that starts with "any".
        guard reach.isThere, parser.scanner.isAt("any "), !parser.isAtSpot, parser.scanner.take("any ") else {
            return nil
        }
        guard (reach.radius?.standard ?? 0) <= largestRadius else {
            throw parser.scanner.mistake(tr("this is too far for a kind of place"), tr("the most is 2km"), at: start)
        }
        let mustBeOpen = parser.scanner.take("open ")
        var words = try [parser.scanner.takeQuoted()].compactMap { $0 }
        while words.count < 4, !parser.scanner.isAtEnd,
            !ConditionParser.wordsAfterPlace.contains(parser.scanner.upcoming.folded),
            let word = parser.scanner.takeToken()
        {
            words.append(word)
        }
        let kind = words.joined(separator: " ").trimmed.lowercased()
        guard (1...60).contains(kind.count) else {
            throw parser.scanner.expected(tr("a kind of place"), tr("write one such as \("supermarket")"))
        }
        return Self(kind: kind, within: reach.radius, mustBeOpen: mustBeOpen)
    }

    var description: String { "\(reachText) any \(mustBeOpen ? "open " : "")\(Self.written(kind))" }

    private static func written(_ kind: String) -> String {
        let isWord = kind.allSatisfy { $0.isLetter || "_=".contains($0) }
        return isWord && !(ConditionParser.wordsAfterPlace + ["open"]).contains(kind) ? kind : kind.quoted
    }

    var topic: String { Topic.nearbyPrefix + kind }

    func spots(at now: Instant, in world: World) -> (list: Nearby, accuracy: Distance)? {
        guard case .nearby(let list) = world.reading(topic, freshAt: now)?.content else { return nil }
        return (list, .metres(0))
    }

    func counts(_ spot: Nearby.Spot, at now: Instant, in world: World) -> Verdict {
        mustBeOpen ? OpeningHours.verdict(of: spot.hours, at: now, by: world.almanac) : Verdict(.yes)
    }

    /// What it looks for, as in "open pharmacy".
    private var kindWords: String { mustBeOpen ? tr("open \(kind)") : kind }

    func reason(holds: Bool, by explainer: Explainer) -> Reason? {
        let world = explainer.world
        let now = explainer.now
        let credit = spots(at: now, in: world)?.list.credit
        let none = tr("no \(kindWords) is near")
        let found = nearest(at: now, in: world).first { counts($0.spot, at: now, in: world).truth == .yes }
        guard let (spot, distance) = found else {
            return Reason(none, tr("No \(kindWords) is known nearby."), credit: credit)
        }
        let away = tr("\(spot.name?.shortened(to: 80) ?? kind) is \(explainer.units.length(distance)) away")
        let phrase = [away, explainer.opening(by: spot.hours)].compactMap { $0 }.joined(separator: ", ")
        return Reason(holds ? phrase : none, tr("The nearest \(kindWords): \(phrase)."), credit: credit)
    }

    func doubt(by explainer: Explainer) -> Doubt? {
        if let cause = explainer.missingReadingWords(of: Topic.location) ?? explainer.missingReadingWords(of: topic) {
            return .ofSensor(cause)
        }
        guard mustBeOpen, let (spot, distance) = nearest(at: explainer.now, in: explainer.world).first,
            distance <= radius
        else { return .vaguePosition }
        return Doubt(
            tr("The hours of \(spot.name ?? kind) are not known."),
            remedy: tr("Add them to OpenStreetMap, or leave out \"open\"."))
    }

    func paraphrase(holds: Bool, by paraphrase: Paraphrase) -> String {
        paraphrase.youAre(tr("within \(paraphrase.units.length(radius)) of any \(kindWords)"), holds: holds)
    }

    static func pickers(in context: PickerContext) -> [Picker] {
        let example: FormValues = ["kind": "supermarket", "radius": "100", "open": ""]
        let picker = Picker("near-any", title: tr("Kind of place"), order: 41, example: example) { (condition: Self) in
            [
                "kind": condition.kind, "radius": condition.radius.metres.shortText,
                "open": condition.mustBeOpen ? "open " : "",
            ]
        } fields: { _ in
            [
                .text("kind", tr("Kind, in English")),
                .number("radius", tr("Radius in metres"), from: 1, to: largestRadius),
                .menu("open", tr("It is"), [("", tr("open or not")), ("open ", tr("open"))]),
            ]
        } write: { values in
            "within \(values["radius"])m of any \(values["open"])\(written(values["kind"]))"
        }
        return [picker]
    }
}
