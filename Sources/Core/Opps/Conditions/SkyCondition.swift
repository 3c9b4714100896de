import Bus
import Notation
import Text

/// `dry`, `raining`, `sunny` and the other words for how the weather looks.
enum SkyCondition: String, CaseIterable, ConditionKind {
    case clear, cloudy, foggy, sunny, dry, raining, snowing

    static let guide = Guide(
        group: .weather, examples: ["dry", "raining", "snowing", "sunny", "clear", "cloudy"],
        firstWords: allCases.map(\.rawValue),
        otherNames: [
            "rain": "raining", "rainy": "raining", "wet": "not dry", "snow": "snowing", "sun": "sunny",
            "overcast": "cloudy", "clouds": "cloudy",
        ],
        samples: allCases.map(\.rawValue))

    static func parse(from parser: inout ConditionParser) throws(Mistake) -> Self? { parser.scanner.take(Self.self) }

    var description: String { rawValue }
    var inputs: [Input] { [.weather(.here)] }
    var trigger: Trigger { .changeOfValue }
    var subject: String? { Topic.weather }

    /// It does not say when it ends, since the engine judges again when a reading goes stale.
    func verdict(_ context: JudgingContext, in world: World) -> Verdict {
        Verdict(world.weather(at: context.now).map(truth) ?? .unknown)
    }

    func timeline(_ request: TimelineRequest, in world: World) -> Timeline {
        guard request.basis != .clock else { return Timeline(.unknown, over: request.span) }
        return timeline(over: request.span, by: request.basis, at: request.context.present, in: world)
    }

    func timeline(over span: Interval, by basis: Projector.Basis, at now: Instant, in world: World) -> Timeline {
        let stretches = Prediction(weatherIn: world, at: now).stretches(over: span, by: basis, at: now) {
            truth(in: $0).value
        }
        return Timeline(stretches, over: span, \.self)
    }

    private func truth(in weather: Weather) -> Truth {
        func sky(_ wanted: Weather.Sky) -> Truth { Truth(weather.sky.map { $0 == wanted }) }
        // Sleet is both rain and snow.
        func falling(_ wanted: Weather.Precipitation) -> Truth {
            Truth(weather.precipitation.map { $0 == wanted || ($0 == .sleet && wanted != .dry) })
        }
        return switch self {
        case .clear: sky(.clear)
        case .cloudy: sky(.cloudy)
        case .foggy: sky(.fog)
        case .sunny: min(sky(.clear), falling(.dry), Truth(weather.daylight != false))
        case .dry: falling(.dry)
        case .raining: falling(.rain)
        case .snowing: falling(.snow)
        }
    }

    func refine(odds: inout [Float], over grid: PlanGrid, in world: World) {
        guard self == .dry || self == .sunny else { return }
        for period in world.forecast(at: grid.span.from)?.periods ?? [] {
            guard let chance = period.weather.precipitationChancePercent else { continue }
            let dry = 1 - Float(chance) / 100
            for cell in grid.cells(in: period.span) { odds[cell] = self == .dry ? dry : min(odds[cell], dry) }
        }
    }

    func combinations(among rivals: [any ConditionKind], in world: World) -> [Combination] {
        var all: [Combination] = []
        var weather = Weather()
        for sky in Weather.Sky.allCases {
            for precipitation in Weather.Precipitation.allCases {
                for isDay in [true, false] {
                    weather.sky = sky
                    weather.precipitation = precipitation
                    weather.daylight = isDay
                    all.append(Combination(of: rivals) { (condition: Self) in condition.truth(in: weather) })
                }
            }
        }
        return all
    }

    var words: String {
        switch self {
        case .clear: tr("clear")
        case .cloudy: tr("cloudy")
        case .foggy: tr("foggy")
        case .sunny: tr("sunny")
        case .dry: tr("dry")
        case .raining: tr("raining")
        case .snowing: tr("snowing")
        }
    }

    /// For what is expected: "rain", where `words` has "raining".
    var noun: String {
        switch self {
        case .clear: tr("a clear sky")
        case .cloudy: tr("clouds")
        case .foggy: tr("fog")
        case .sunny: tr("sun")
        case .dry: tr("dry weather")
        case .raining: tr("rain")
        case .snowing: tr("snow")
        }
    }

    func reason(holds: Bool, by explainer: Explainer) -> Reason? {
        guard let weather = explainer.world.weather(at: explainer.now) else { return nil }
        var reason = Reason.itIs(words.negated(unless: holds))
        reason.credit = weather.credit
        return reason
    }

    func doubt(by explainer: Explainer) -> Doubt? { explainer.doubt(about: .weather(explainer.world.weatherSite)) }

    func paraphrase(holds: Bool, by paraphrase: Paraphrase) -> String { paraphrase.itIs(words, holds: holds) }

    static func pickers(in context: PickerContext) -> [Picker] {
        let picker = Picker("weather", title: tr("Weather"), order: 20, example: ["sky": "dry"]) { (condition: Self) in
            ["sky": condition.rawValue]
        } fields: { _ in
            let skies = [sunny] + allCases.filter { $0 != .sunny }
            return [.chips("sky", tr("Sky"), skies.map { ($0.rawValue, $0.words.capitalised) })]
        } write: { values in
            values["sky"]
        }
        return [picker.atAnyPlace(in: context).lastingSomeHours().asCommon]
    }
}
