import Bus
import Notation
import Text

/// `dry at cabin` and `wind above 10kn at lake`: any condition on the weather, for one of the user's places.
struct WeatherAtCondition: ConditionKind {
    static let guide = Guide(
        group: .weather, examples: ["dry at home"],
        samples: [
            "dry at park", "temperature above 5 at park", "chance of rain below 30% at park",
            "rainfall above 2mm in the last 3h at park",
        ])

    let condition: any ConditionKind
    let place: String
    private let site: WeatherSite

    /// The parser calls `init(extending:from:)`, so that no condition is read twice.
    static func parse(from parser: inout ConditionParser) throws(Mistake) -> Self? { nil }

    /// Reads the `at PLACE` after a condition. Nil if that is not about the weather, or no place follows.
    init?(extending condition: any ConditionKind, from parser: inout ConditionParser) throws(Mistake) {
        var rest = parser
        guard rest.scanner.take("at"), condition.inputs.contains(where: { $0.weatherSite != nil }) else { return nil }
        // In "dry at 07:00" it is an "and" that is missing.
        var time = rest.scanner
        if !rest.isAtSpot, (try? time.timeOfDay()) != nil { return nil }
        let start = rest.scanner.next
        guard case .named(let name) = try rest.spot() else {
            throw rest.scanner.mistake(
                tr("the weather is for a saved place"), tr("add it with \"opp place add\", and write its name"),
                at: start)
        }
        parser = rest
        self.condition = condition
        place = name
        site = WeatherSite(place: name)
    }

    var description: String { "\(condition) at \(Spot.named(place))" }
    var isInFirstRelease: Bool { false }
    var trigger: Trigger { condition.trigger }
    var weatherField: WeatherField? { condition.weatherField }
    var subject: String? { condition.subject.map { "\($0) at \(site.weatherTopic)" } }
    var words: String { tr(about: "a place", "\(condition.words) at \(place)") }
    var noun: String { tr(about: "a place", "\(condition.noun) at \(place)") }

    var inputs: [Input] {
        condition.inputs.map { input in
            if case .forecast(_, let past) = input { return .forecast(site, past: past) }
            return input.weatherSite == nil ? input : .weather(site)
        }
    }

    func verdict(_ context: JudgingContext, in world: World) -> Verdict {
        condition.verdict(context, in: world.seen(at: site))
    }

    func timeline(_ request: TimelineRequest, in world: World) -> Timeline {
        condition.timeline(request, in: world.seen(at: site))
    }

    func refine(odds: inout [Float], over grid: PlanGrid, in world: World) {
        condition.refine(odds: &odds, over: grid, in: world.seen(at: site))
    }

    func combinations(among rivals: [any ConditionKind], in world: World) -> [Combination] {
        let all = rivals.compactMap { $0 as? Self }
        return condition.combinations(among: all.map(\.condition), in: world).map { combination in
            Combination(of: all) { (rival: Self) in combination[rival.condition.description] ?? .unknown }
        }
    }

    private func moved(_ explainer: Explainer) -> Explainer {
        Explainer(world: explainer.world.seen(at: site), now: explainer.now, lastAccepted: explainer.lastAccepted)
    }

    func reason(holds: Bool, by explainer: Explainer) -> Reason? {
        condition.reason(holds: holds, by: moved(explainer)).map { reason in
            let clause = String(reason.sentence.dropLast())
            return Reason(
                tr(about: "a place", "\(reason.phrase) at \(place)"),
                tr(about: "a place", "\(clause) at \(place)") + ".", credit: reason.credit)
        }
    }

    func doubt(by explainer: Explainer) -> Doubt? { condition.doubt(by: moved(explainer)) }

    func paraphrase(holds: Bool, by paraphrase: Paraphrase) -> String {
        tr(about: "a place", "\(condition.paraphrase(holds: holds, by: paraphrase)) at \(place)")
    }
}

extension Picker {
    /// The same picker of a condition on the weather, with a choice of where.
    func atAnyPlace(in context: PickerContext) -> Picker {
        guard !context.places.isEmpty else { return self }
        var picker = self
        picker.example = example.over(["where": ""])
        picker.read = { whole in
            guard let moved = whole.leaf?.kind as? WeatherAtCondition else { return read(whole) }
            var slots = Slots()
            return read(.leaf(Leaf(moved.condition, slots: &slots)))?.over(["where": moved.place])
        }
        picker.fields = { values in
            fields(values) + [.menu("where", tr("Where"), [("", tr("where I am"))] + context.places.map { ($0, $0) })]
        }
        picker.write = { values in
            values["where"].isEmpty ? write(values) : "\(write(values)) at \(Spot.named(values["where"]))"
        }
        return picker
    }
}
