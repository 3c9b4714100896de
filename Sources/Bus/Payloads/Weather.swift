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
    package var description: String?
    /// The provider's attribution, to be shown wherever the data is.
    package var credit: String?

    package init() {}

    package init(data: JSONObject) throws {
        celsius = try data.optional("temperature_c", in: -150...150)
        sky = try data.optional("sky")
        precipitation = try data.optional("precipitation")
        daylight = try data.optional("daylight")
        windMetresPerSecond = try data.optional("wind_mps", in: 0...500)
        // Real services report a little over 100.
        humidityPercent = try data.optional("humidity_pct", in: 0...110)
        // A field of the user's own may have had this name before it had a meaning, and must not spoil the reading.
        precipitationChancePercent = try? data.optional("precipitation_chance_pct", in: 0...100)
        description = try data.optional("description")
        credit = try? data.optional("credit")
    }

    package var data: JSONObject {
        JSONObject([
            "temperature_c": celsius, "sky": sky, "precipitation": precipitation, "daylight": daylight,
            "wind_mps": windMetresPerSecond, "humidity_pct": humidityPercent, "description": description,
            "precipitation_chance_pct": precipitationChancePercent, "credit": credit,
        ])
    }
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
            zip(periods, periods.dropFirst()).allSatisfy { $0.span.from <= $1.span.from }
            ? periods : periods.sorted { $0.span.from < $1.span.from }
        self.credit = credit
    }

    package init(data: JSONObject) throws {
        try self.init(periods: data.required("periods"), credit: try? data.optional("credit"))
    }

    package var data: JSONObject { JSONObject(["periods": periods, "credit": credit]) }
}
