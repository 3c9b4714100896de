import Bus
import Notation
import Text

/// `near friend sam` and `within 1km of friend sam`, by the position that the friend shares.
struct NearFriendCondition: ProximityCondition {
    static let guide = Guide(
        group: .friends, examples: ["within 1km of friend sam"],
        samples: ["near friend sam", "within 2km of friend sam"])

    let friend: FriendName
    let within: Measure<LengthUnit>?

    static func parse(from parser: inout ConditionParser) throws(Mistake) -> Self? {
        let reach = try parser.scanner.takeReach()
        // One of the user's own places may have a name that starts with "friend".
        guard reach.isThere, parser.scanner.isAt("friend "), !parser.isAtSpot else { return nil }
        return try parser.scanner.takeFriend().map { Self(friend: $0, within: reach.radius) }
    }

    var description: String { "\(reachText) friend \(friend)" }
    var topic: String { friend.topic }

    func spots(at now: Instant, in world: World) -> (list: Nearby, accuracy: Distance)? {
        // A friend who shares no position has a reading without one.
        guard let data = world.reading(topic, freshAt: now)?.line.data, let fix = try? Fix(data: data) else {
            return nil
        }
        let spot = Nearby.Spot(name: friend.description, position: fix.position, hours: nil)
        let list = Nearby(centre: fix.position, reach: .metres(.infinity), spots: [spot], credit: nil)
        return (list, fix.accuracy ?? .metres(0))
    }

    func counts(_ spot: Nearby.Spot, at now: Instant, in world: World) -> Verdict { Verdict(.yes) }

    func reason(holds: Bool, by explainer: Explainer) -> Reason? {
        nearest(at: explainer.now, in: explainer.world).first.map { _, distance in
            Reason(sentenceOf: tr("\(friend) is \(explainer.units.length(distance)) away"))
        }
    }

    func doubt(by explainer: Explainer) -> Doubt? {
        guard spots(at: explainer.now, in: explainer.world) != nil else { return friend.doubt }
        return explainer.missingReadingWords(of: Topic.location).map(Doubt.ofSensor) ?? .vaguePosition
    }

    func paraphrase(holds: Bool, by paraphrase: Paraphrase) -> String {
        paraphrase.youAre(tr("within \(paraphrase.units.length(radius)) of \(friend)"), holds: holds)
    }

    static func pickers(in context: PickerContext) -> [Picker] {
        let example: FormValues = ["name": context.firstFriend, "km": "1"]
        let picker = Picker("near-friend", title: tr("Near a friend"), order: 91, example: example) {
            (condition: Self) in
            ["name": condition.friend.description, "km": (condition.radius.metres / 1000).shortText]
        } fields: { _ in
            FormField.friend("name", in: context) + [.number("km", tr("Radius in km"), from: 0)]
        } write: { values in
            "within \(values["km"])km of friend \(values["name"])"
        }
        return [picker]
    }
}
