/// The data of `weather`, and of each period of `forecast`.
package struct Weather: Sendable, Equatable, Payload {
    package enum Sky: String, Keyword { case clear, cloudy, fog }
    package enum Precipitation: String, Keyword {
        case dry = "none"
        case rain, snow, sleet
    }

    package var celsius: Double?
    package var sky: Sky?
    package var precipitation: Precipitation?
    package var daylight: Bool?
    package var windMetresPerSecond: Double?
    package var humidityPercent: Double?
    /// The chance that anything falls in a period of the forecast.
    package var precipitationChancePercent: Double?
    /// How much falls in a period of the forecast, as water.
    package var precipitationMillimetres: Double?
    package var feelsLikeCelsius: Double?
    package var gustMetresPerSecond: Double?
    package var uvIndex: Double?
    package var description: String?
    /// The provider's attribution, to be shown wherever the data is.
    package var credit: String?

    package init() {}

    package init(data: JSONObject) throws {
        celsius = try data.number(.temperature)
        sky = try data.optional("sky")
        precipitation = try data.optional("precipitation")
        daylight = try data.optional("daylight")
        windMetresPerSecond = try data.number(.wind)
        humidityPercent = try data.number(.humidity)
        // A field of the user's own may have had one of these names before it had a meaning, and must not spoil the reading.
        precipitationChancePercent = try? data.number(.chanceOfRain)
        precipitationMillimetres = try? data.number(.rainfall)
        feelsLikeCelsius = try? data.number(.feelsLike)
        gustMetresPerSecond = try? data.number(.gusts)
        uvIndex = try? data.number(.uv)
        description = try data.optional("description")
        credit = try? data.optional("credit")
    }

    package var data: JSONObject {
        JSONObject([
            "temperature_c": celsius, "sky": sky, "precipitation": precipitation, "daylight": daylight,
            "wind_mps": windMetresPerSecond, "humidity_pct": humidityPercent, "description": description,
            "precipitation_chance_pct": precipitationChancePercent, "precipitation_mm": precipitationMillimetres,
            "feels_like_c": feelsLikeCelsius, "gust_mps": gustMetresPerSecond, "uv_index": uvIndex, "credit": credit,
        ])
    }

    package subscript(field: WeatherField) -> Double? {
        switch field {
        case .temperature: celsius
        case .feelsLike: feelsLikeCelsius
        case .wind: windMetresPerSecond
        case .gusts: gustMetresPerSecond
        case .humidity: humidityPercent
        case .uv: uvIndex
        case .chanceOfRain: precipitationChancePercent
        case .rainfall: precipitationMillimetres
        }
    }
}

extension JSONObject {
    @inline(__always)
    fileprivate func number(_ field: WeatherField) throws -> Double? { try optional(field.rawValue, in: field.range) }
}

/// The data of `forecast`.
package struct Forecast: Sendable, Equatable, Payload {
    package struct Period: Sendable, Equatable, Payload {
        package var span: Interval
        package var weather: Weather

        package init(span: Interval, weather: Weather) {
            self.span = span
            self.weather = weather
        }

        package init(data: JSONObject) throws {
            try self.init(span: Interval(data: data), weather: Weather(data: data))
        }
        package var data: JSONObject { span.data + weather.data }
    }

    /// Earliest first.
    package let periods: [Period]
    package var credit: String?

    package init(periods: [Period], credit: String?) {
        self.periods =
            periods.indices.dropFirst().allSatisfy { periods[$0 - 1].span.from <= periods[$0].span.from }
            ? periods : periods.sorted { $0.span.from < $1.span.from }
        self.credit = credit
    }

    package init(data: JSONObject) throws {
        try self.init(periods: data.required("periods"), credit: try? data.optional("credit"))
    }

    package var data: JSONObject { JSONObject(["periods": periods, "credit": credit]) }
}
