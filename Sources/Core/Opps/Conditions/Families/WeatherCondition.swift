import Bus

/// A condition on the present weather, which is looked ahead in by the forecast.
protocol WeatherCondition: ConditionKind {
    func truth(in weather: Weather) -> Truth

    /// Says what the weather is. The provider's credit is added to it.
    func reason(holds: Bool, in weather: Weather, by explainer: Explainer) -> Reason?

    /// For each field of the weather that it reads, enough values to give it each of its own.
    var tellingValues: [String: [JSON]] { get }
}

extension WeatherCondition {
    /// With more weathers than this to try, a WHEN is taken to be possible.
    private static var mostWeathers: Int { 4800 }

    var inputs: [Input] { [.weather] }
    var trigger: Trigger { .changeOfValue }
    var subject: String? { Topic.weather }

    /// It does not say when it ends, since the engine judges again when a reading goes stale.
    func verdict(_ context: JudgingContext, in world: World) -> Verdict {
        Verdict(world.weather(at: context.now).map(truth) ?? .unknown)
    }

    func timeline(_ request: TimelineRequest, in world: World) -> Timeline {
        guard request.basis != .clock else { return Timeline(.unknown, over: request.span) }
        return world.weatherTimeline(over: request.span, by: request.basis, at: request.context.present, truth)
    }

    func reason(holds: Bool, by explainer: Explainer) -> Reason? {
        guard let weather = explainer.world.weather(at: explainer.now) else { return nil }
        var reason = reason(holds: holds, in: weather, by: explainer)
        reason?.credit = weather.credit
        return reason
    }

    func situations(among rivals: [any ConditionKind], in world: World) -> [Situation] {
        let conditions = rivals.compactMap { $0 as? any WeatherCondition }
        var values: [String: [JSON]] = [:]
        for (field, telling) in conditions.flatMap({ $0.tellingValues }) {
            let known = values[field] ?? []
            values[field] = known + telling.filter { !known.contains($0) }
        }
        var samples: [JSONObject] = [[:]]
        for (field, choices) in values {
            guard samples.count * choices.count < Self.mostWeathers else { return [[:]] }
            samples = samples.flatMap { sample in choices.map { sample.setting(field, to: $0) } }
        }
        // A sample that no sensor could publish, such as a wind below zero, is left out.
        return samples.compactMap { try? Weather(data: $0) }.map { weather in
            Situation(conditions.map { ($0.description, $0.truth(in: weather)) }) { first, _ in first }
        }
    }
}
