import Bus
import Settings
import Text

/// Locationforecast 2.0. It has no past and no observation, so the present weather is the step that covers the present.
struct METNorway: Provider {
    let service = WeatherService.metNorway
    let usualURL = "https://api.met.no"
    let credit = "Data from MET Norway (creativecommons.org/licenses/by/4.0)"
    let needsKey = false
    let isSharedService = true

    /// What falls is given for these stretches after a step. Any of them can be missing.
    private static let blocks = [
        ("next_1_hours", Span.hours(1)), ("next_6_hours", .hours(6)), ("next_12_hours", .hours(12)),
    ]

    func currentQuery(at positions: [Coordinate], key: String?, past: Span?) -> Query {
        (
            "/weatherapi/locationforecast/2.0/complete",
            [("lat", positions[0].lat.shortText), ("lon", positions[0].lon.shortText)]
        )
    }

    func weather(in reply: JSONObject) throws -> Weather {
        var weather = try presentPeriod(in: reply).weather
        weather.precipitationMillimetres = nil
        return weather
    }

    /// A reply that has run out is as old as its last step.
    func observationTime(in reply: JSONObject) throws -> Instant? {
        try min(presentPeriod(in: reply).span.to, Timestamp.now.instant)
    }

    func periods(in reply: JSONObject, at position: Coordinate) throws -> [Forecast.Period] { try periods(in: reply) }

    private func presentPeriod(in reply: JSONObject) throws -> Forecast.Period {
        let periods = try periods(in: reply)
        let now = Timestamp.now.instant
        guard let period = periods.last(where: { $0.span.from <= now }) ?? periods.first else {
            throw Fault("it has no values")
        }
        return period
    }

    private func periods(in reply: JSONObject) throws -> [Forecast.Period] {
        let steps: [JSONObject] = try reply.required("properties", as: JSONObject.self).required("timeseries")
        let times: [Instant] = try steps.map { try $0.required("time") }
        return try steps.indices.compactMap { index in
            let data: JSONObject = try steps[index].required("data")
            let length = index + 1 < times.count ? times[index + 1] - times[index] : .hours(1)
            let weather = try Self.weather(in: data, lasting: length)
            guard length > .zero, weather.celsius != nil || weather.sky != nil else { return nil }
            return Forecast.Period(span: Interval(from: times[index], to: times[index] + length), weather: weather)
        }
    }

    private static func weather(in data: JSONObject, lasting length: Span) throws -> Weather {
        let instant: JSONObject = try data.optional("instant", as: JSONObject.self)?.optional("details") ?? [:]
        var weather = Weather()
        weather.celsius = try instant.optional("air_temperature")
        weather.windMetresPerSecond = try instant.optional("wind_speed")
        weather.gustMetresPerSecond = try instant.optional("wind_speed_of_gust")
        weather.humidityPercent = try instant.optional("relative_humidity")
        weather.uvIndex = try instant.optional("ultraviolet_index_clear_sky")
        for (key, reach) in blocks where reach >= length {
            guard let block: JSONObject = try data.optional(key) else { continue }
            let details: JSONObject = try block.optional("details") ?? [:]
            let share = Double(length.seconds) / Double(reach.seconds)
            weather.precipitationMillimetres = try details.optional("precipitation_amount", as: Double.self).map {
                ($0 * share).rounded(places: 2)
            }
            weather.precipitationChancePercent = try details.optional("probability_of_precipitation")
            if let symbol: String = try block.optional("summary", as: JSONObject.self)?.optional("symbol_code") {
                apply(symbol: symbol, to: &weather)
            }
            break
        }
        return weather
    }

    /// A symbol is words run together, such as `lightrainshowersandthunder_day`. Some are misspelt, so only parts are looked for.
    private static func apply(symbol: String, to weather: inout Weather) {
        let name = String(symbol.prefix { $0 != "_" })
        if name != symbol { weather.daylight = symbol.hasSuffix("_day") }
        let skies: [String: (Weather.Sky, String)] = [
            "clearsky": (.clear, "clear sky"), "fair": (.clear, "mostly clear"),
            "partlycloudy": (.cloudy, "partly cloudy"),
            "cloudy": (.cloudy, "overcast"), "fog": (.fog, "fog"),
        ]
        if let (sky, description) = skies[name] {
            weather.sky = sky
            weather.precipitation = .dry
            weather.description = description
        } else if let falling = [Weather.Precipitation.sleet, .snow, .rain].first(where: { name.contains($0.rawValue) })
        {
            weather.sky = .cloudy
            weather.precipitation = falling
            weather.description = name.contains("thunder") ? "thunderstorm" : falling.rawValue
        }
    }
}
