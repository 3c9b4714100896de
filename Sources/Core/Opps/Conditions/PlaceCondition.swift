import Bus
import Notation
import Text

/// `near home` and `within 500m of home`, and the moments `arriving at home` and `leaving home`.
struct PlaceCondition: ConditionKind {
    enum Relation: String {
        case near, leaving
        case arriving = "arriving at"
    }

    static let guide = Guide(
        group: .place, examples: ["near home", "within 500m of home", "arriving at home", "leaving home"],
        firstWords: ["near", "within", "arriving", "leaving"],
        otherNames: ["leave": "leaving", "arrive": "arriving at"],
        samples: ["near {place}", "within 1km of {place}", "arriving at {place}", "leaving {place}"])

    let relation: Relation
    let area: FenceArea

    static func parse(from parser: inout ConditionParser) throws(Mistake) -> Self? {
        var relation = Relation.near
        var radius: Measure<LengthUnit>?
        if parser.scanner.take("leaving") {
            relation = .leaving
        } else if parser.scanner.take(anyOf: ["arriving at", "arriving"]) {
            relation = .arriving
        } else if parser.scanner.take("within") {
            radius = try parser.scanner.reach()
            try parser.scanner.expect("of", tr("write it as in \"within 500m of home\""))
        } else if !parser.scanner.take("near") {
            return nil
        }
        return try Self(relation: relation, area: FenceArea(spot: parser.spot(), radius: radius))
    }

    var description: String { "\(area.radius.map { "within \($0) of" } ?? relation.rawValue) \(area.spot)" }
    var inputs: [Input] { [.fence(area)] }
    var isMoment: Bool { relation != .near }
    var subject: String? { isMoment ? nil : "place" }

    func verdict(_ context: JudgingContext, in world: World) -> Verdict {
        guard let index = context.fence else { return Verdict(.unknown) }
        guard isMoment else { return Verdict(Truth(world.fences[index].isInside)) }
        let crossing = relation == .arriving ? world.fences[index].arrival : world.fences[index].departure
        return Verdict(at: context.now, moments: crossing.map { [($0.at, $0.serial)] } ?? [])
    }

    func refine(odds: inout [Float], over grid: PlanGrid, in world: World) {
        guard !isMoment, case .named(let name) = area.spot else { return }
        let usual = world.oddsOfBeing(at: name, now: grid.span.from)
        odds = grid.quarterOfCell.map { usual[$0] }
    }

    /// Being inside one circle rules out those that lie apart from it.
    func combinations(among rivals: [any ConditionKind], in world: World) -> [Combination] {
        let all = rivals.compactMap { ($0 as? Self)?.area.circle(among: world.places) }
        let circles = Array(Set(all).prefix(8))
        let choices = (0..<1 << circles.count).map { bits in
            circles.indices.filter { bits >> $0 & 1 == 1 }.map { circles[$0] }
        }
        let possible = choices.filter { inside in inside.allSatisfy { one in inside.allSatisfy(one.touches) } }
        return possible.map { inside in
            Combination(of: rivals) { (condition: Self) in
                guard let circle = condition.area.circle(among: world.places), circles.contains(circle) else {
                    return .unknown
                }
                return Truth(inside.contains(circle))
            }
        }
    }

    var words: String {
        switch relation {
        case .near: area.radius == nil ? tr("near \(area.spot.name)") : description
        case .arriving: tr("arriving at \(area.spot.name)")
        case .leaving: tr("leaving \(area.spot.name)")
        }
    }

    func reason(holds: Bool, by explainer: Explainer) -> Reason? {
        let name = area.spot.name
        switch relation {
        case .arriving:
            return .youAre(tr("arriving at \(name)").negated(unless: holds))
        case .leaving:
            return .youAre(tr("leaving \(name)").negated(unless: holds))
        case .near:
            let phrase = holds ? tr("near \(name)") : tr("away from \(name)")
            guard let fix = explainer.world.fix(at: explainer.now),
                let circle = area.circle(among: explainer.world.places)
            else { return .youAre(phrase) }
            let distance = explainer.units.length(fix.position.distance(to: circle.centre))
            return Reason(phrase, tr("You are \(distance) from \(name)."))
        }
    }

    func paraphrase(holds: Bool, by paraphrase: Paraphrase) -> String {
        let name = area.spot.name
        switch relation {
        case .arriving:
            return holds ? tr("you arrive at \(name)") : paraphrase.youAre(tr("arriving at \(name)"), holds: false)
        case .leaving:
            return holds ? tr("you leave \(name)") : paraphrase.youAre(tr("leaving \(name)"), holds: false)
        case .near:
            let radius =
                area.radius?.spaced ?? area.circle(among: paraphrase.places).map { paraphrase.units.length($0.radius) }
            return paraphrase.youAre(radius.map { tr("within \($0) of \(name)") } ?? tr("near \(name)"), holds: holds)
        }
    }

    static func pickers(in context: PickerContext) -> [Picker] {
        let example: FormValues = ["how": "near", "place": context.firstPlace, "radius": "500", "unit": "m"]
        let picker = Picker("place", title: tr("Place"), order: 40, example: example, readWhole: values(of:)) {
            values in
            let choices = [
                ("near", tr("near")), ("within", tr("within a radius of")), ("not near", tr("away from")),
                ("arriving at", tr("arriving at")), ("leaving", tr("leaving")),
            ]
            let radius: [FormField] = [.number("radius", tr("Radius"), from: 0), .units("unit", LengthUnit.self)]
            return [.menu("how", tr("I am"), choices)] + FormField.place("place", tr("Place"), in: context)
                + (values["how"] == "within" ? radius : [])
        } write: { values in
            let start = values["how"] == "within" ? "within \(values["radius"])\(values["unit"]) of" : values["how"]
            return "\(start) \(Spot.named(values["place"]))"
        }
        return [picker.asCommon]
    }

    private static func values(of condition: Condition) -> FormValues? {
        if case .not(let inner) = condition, let values = values(of: inner), values["how"] == "near" {
            return ["how": "not near", "place": values["place"]]
        }
        guard let place = condition.leaf?.kind as? Self, case .named(let name) = place.area.spot else { return nil }
        guard let radius = place.area.radius else { return ["how": place.relation.rawValue, "place": name] }
        return ["how": "within", "place": name, "radius": radius.amount.shortText, "unit": radius.unit.spellings[0]]
    }
}
