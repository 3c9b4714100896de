import Bus
import Notation
import Text

/// `chance of rain below 30%`, by the forecast's period.
struct ChanceOfRainCondition: ConditionKind {
    static let guide = Guide(
        group: .weather, examples: ["chance of rain below 30%"], firstWords: ["chance"],
        samples: ["chance of rain below 30%", "chance of rain above 50"])

    /// A verdict looks this far for its next change.
    private static let horizon = Span.days(1)

    let threshold: Threshold

    static func parse(from parser: inout ConditionParser) throws(Mistake) -> Self? {
        guard parser.scanner.take("chance") else { return nil }
        try parser.scanner.expect("of rain", tr("write it as in \"chance of rain below 30%\""))
        return try Self(threshold: parser.scanner.threshold(in: PercentUnit.self, example: "30%"))
    }

    var description: String { "chance of rain \(threshold)" }
    var inputs: [Input] { threshold.inputs + [.forecast(.here, past: .zero)] }
    var isInFirstRelease: Bool { false }
    var weatherField: WeatherField? { .chanceOfRain }
    var subject: String? { threshold.path == nil ? "chance of rain" : nil }

    private func chances(over span: Interval, by basis: Projector.Basis, at present: Instant, in world: World)
        -> [Stretch<Double>]
    {
        guard let (periods, fetchedAt) = world.forecast(at: present) else { return [] }
        return Prediction(periods: periods, fetchedAt: fetchedAt, present: nil)
            .stretches(over: span, by: basis, at: present, \.precipitationChancePercent)
    }

    private func chance(at now: Instant, in world: World) -> Double? {
        chances(over: Interval(from: now, to: now + .seconds(1)), by: .forecast, at: now, in: world).last?.value
    }

    func verdict(_ context: JudgingContext, in world: World) -> Verdict {
        guard world.forecast(at: context.present) != nil, let limit = threshold.limit(at: context.present, in: world)
        else {
            return Verdict(.unknown)
        }
        let span = Interval(from: context.now, to: context.now + Self.horizon)
        let chances = chances(over: span, by: .forecast, at: context.present, in: world)
        return Timeline(chances, over: span) { threshold.comparison.holds($0, limit) }.verdict(at: context.now)
    }

    func timeline(_ request: TimelineRequest, in world: World) -> Timeline {
        if let timeline = timelineWithoutReadings(request, in: world) { return timeline }
        let chances = chances(over: request.span, by: request.basis, at: request.context.present, in: world)
        return threshold.timeline(of: chances, request, in: world)
    }

    func combinations(among rivals: [any ConditionKind], in world: World) -> [Combination] {
        Combination.all(of: rivals, in: WeatherField.chanceOfRain.range) { (condition: Self) in condition.threshold }
    }

    func reason(holds: Bool, by explainer: Explainer) -> Reason? {
        guard let chance = chance(at: explainer.now, in: explainer.world)?.rounded().shortText else { return nil }
        let reason = Reason(
            tr("\(chance)% chance of rain"), tr("The chance of rain is \(chance)%."),
            credit: explainer.world.forecastCredit)
        return threshold.completing(reason, by: explainer)
    }

    func doubt(by explainer: Explainer) -> Doubt? {
        threshold.doubt(by: explainer) ?? explainer.doubt(about: .forecast(explainer.world.weatherSite, past: .zero))
    }

    func paraphrase(holds: Bool, by paraphrase: Paraphrase) -> String {
        tr("the chance of rain is \(threshold.words(holds: holds))")
    }

    static func pickers(in context: PickerContext) -> [Picker] {
        let picker = Picker.threshold(
            "chance of rain", title: tr("Chance of rain"), order: 27, example: (.below, "30", "%"),
            units: PercentUnit.symbols
        ) { (condition: Self) in condition.threshold }
        return [picker.atAnyPlace(in: context).lastingSomeHours()]
    }
}
