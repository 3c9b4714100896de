import Bus

/// What the readings tell of other times than the present.
extension World {
    /// The same world, in which "the weather" is that of a site.
    func seen(at site: WeatherSite) -> World {
        var world = self
        world.weatherSite = site
        return world
    }

    /// The attribution of the forecast for the world's own site.
    var forecastCredit: String? {
        if case .forecast(let forecast) = self[weatherSite.forecastTopic]?.content { forecast.credit } else { nil }
    }

    /// Whether the coming windows can tell what an input will be.
    func foresees(_ input: Input, at now: Instant) -> Bool {
        guard case .reading(let topic) = input else { return input.isForeseen }
        return reading(topic, freshAt: now)?.foreseen != nil
    }

    /// Whether some of a condition goes by a forecast: the weather's, or a plugin's own.
    func predicts(_ condition: Condition, at now: Instant) -> Bool {
        condition.usesWeather || condition.inputs.contains { !$0.isForeseen && foresees($0, at: now) }
    }

    /// Whether there is a forecast for any of the weather that a condition goes by.
    func hasForecast(for condition: Condition, at now: Instant) -> Bool {
        condition.weatherSites.contains { reading($0.forecastTopic, freshAt: now) != nil }
    }

    /// Whether there is a forecast or a plugin's periods for any part of a condition.
    func hasPrediction(for condition: Condition, at now: Instant) -> Bool {
        hasForecast(for: condition, at: now) || condition.inputs.contains { !$0.isForeseen && foresees($0, at: now) }
    }

    /// The attributions of the predictions that conditions go by.
    func credit(for conditions: [Condition], at now: Instant) -> String? {
        let topics = conditions.flatMap(\.inputs).flatMap { input -> [String] in
            if let site = input.weatherSite { return [site.weatherTopic, site.forecastTopic] }
            return !input.isForeseen && foresees(input, at: now) ? [input.topic].compactMap(\.self) : []
        }
        return topics.compactMap { try? reading($0, freshAt: now)?.line.data?.optional("credit") }.asCredit
    }
}

extension [String] {
    /// Attributions as one text, each named once.
    var asCredit: String? { isEmpty ? nil : withoutRepeats.joined(separator: "; ") }
}

extension Engine {
    /// Whether the weather has the number that a condition reads. Nil while there is no reading to tell by.
    package func hasNumber(for leaf: Leaf) -> Bool? {
        guard let now, let field = leaf.weatherField, let input = leaf.inputs.first(where: { $0.weatherSite != nil })
        else { return nil }
        let world = world.seen(at: input.weatherSite ?? .here)
        guard case .forecast(_, let past) = input else { return world.weather(at: now).map { $0[field] != nil } }
        return world.forecast(at: now)?.periods.contains { $0.span.contains(now - past) && $0.weather[field] != nil }
    }
}
