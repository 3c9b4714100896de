import Bus
import Notation
import Settings
import Text

struct OpenMeteo: Provider {
    let service = WeatherService.openMeteo
    let usualURL = "https://api.open-meteo.com"
    let credit = "Weather data by Open-Meteo.com"
    let needsKey = false
    let positionsInRequest = WeatherService.mostPlaces + 1

    func currentQuery(at positions: [Coordinate], key: String?, past: Span?) -> Query {
        let variables =
            "temperature_2m,relative_humidity_2m,weather_code,wind_speed_10m,is_day,apparent_temperature,wind_gusts_10m,uv_index"
        // Unix times, because local ones are an hour off beyond a clock change.
        let fields = [
            ("latitude", positions.map(\.lat.shortText).joined(separator: ",")),
            ("longitude", positions.map(\.lon.shortText).joined(separator: ",")),
            ("current", variables + ",precipitation,snowfall"),
            ("wind_speed_unit", "ms"), ("timeformat", "unixtime"),
        ]
        let forecast = past.map {
            [
                ("hourly", variables + ",precipitation,snowfall,precipitation_probability"), ("forecast_days", "8"),
                ("past_days", String(min(92, ($0.seconds + 86399) / 86400))),
            ]
        }
        let quarters = past != nil && positions.contains(where: QuarterHours.areReal) ? QuarterHours.query : []
        return ("/v1/forecast", fields + (forecast ?? []) + quarters + (key.map { [("apikey", $0)] } ?? []))
    }

    private func presentBlock(of reply: JSONObject) -> String {
        reply["current"] == nil && reply["current_weather"] != nil ? "current_weather" : "current"
    }

    func weather(in reply: JSONObject) throws -> Weather {
        let block = presentBlock(of: reply)
        let values: JSONObject = try reply.required(block)
        var weather = try Self.weather(units: reply.optional(block + "_units")) { values[$0] }
        if (weather.precipitation ?? .dry) == .dry, try (values.optional("precipitation") ?? 0.0) > 0 {
            weather.precipitation = try (values.optional("snowfall") ?? 0.0) > 0 ? .snow : .rain
        }
        return weather
    }

    func observationTime(in reply: JSONObject) throws -> Instant? {
        let offset = try Span.seconds(reply.optional("utc_offset_seconds") ?? 0)
        let time: JSON? = try reply.required(presentBlock(of: reply), as: JSONObject.self).optional("time")
        return try time.map { try Self.instant($0, offset: offset) }
    }

    func periods(in reply: JSONObject, at position: Coordinate) throws -> [Forecast.Period] {
        let hours = try hours(in: reply)
        // The hours are a whole forecast by themselves, so quarters that cannot be read are done without.
        guard QuarterHours.areReal(at: position), let quarters = try? QuarterHours(in: reply) else { return hours }
        return hours.flatMap(quarters.dividing)
    }

    private func hours(in reply: JSONObject) throws -> [Forecast.Period] {
        let hourly: JSONObject = try reply.required("hourly")
        let offset = try Span.seconds(reply.optional("utc_offset_seconds") ?? 0)
        let times = try hourly.required("time", as: [JSON].self).map { try Self.instant($0, offset: offset) }
        func value(_ name: String, _ index: Int) -> JSON? {
            if case .array(let values) = hourly[name], index < values.count { values[index] } else { nil }
        }
        return try times.enumerated().compactMap { index, start in
            var weather = try Self.weather(units: reply.optional("hourly_units")) { value($0, index) }
            // Chances, amounts, gusts and UV are for the hour before their timestamp, so this hour's stand at the next one.
            if case .number(let chance) = value("precipitation_probability", index + 1) {
                weather.precipitationChancePercent = chance
            }
            let following = try Self.weather(units: reply.optional("hourly_units")) { value($0, index + 1) }
            weather.gustMetresPerSecond = following.gustMetresPerSecond
            weather.uvIndex = following.uvIndex
            if case .number(let amount) = value("precipitation", index + 1) {
                weather.precipitationMillimetres = max(0, amount)
                let isSnow = if case .number(let snow) = value("snowfall", index + 1) { snow > 0 } else { false }
                let kinds = try [index + 1, index].map { hour in
                    try Self.weather(units: nil) { $0 == "weather_code" ? value($0, hour) : nil }.precipitation
                }
                let kind: Weather.Precipitation = isSnow || kinds.first { $0 != .dry } == .snow ? .snow : .rain
                weather.precipitation = amount <= 0 ? .dry : kind
                // The code at this hour's start tells of the hour before, which may have been wet where this is dry.
                if (kinds[1] == .dry) != (amount <= 0) {
                    weather.sky = following.sky ?? weather.sky
                    weather.description =
                        (following.precipitation == .dry) == (amount <= 0) ? following.description : nil
                }
            }
            guard weather.celsius != nil || weather.sky != nil || weather.precipitation != nil else { return nil }
            return Forecast.Period(span: Interval(from: start, to: start + .hours(1)), weather: weather)
        }
    }

    private static func instant(_ time: JSON, offset: Span) throws -> Instant {
        guard case .string(let local) = time else { return try Instant(seconds: Int(json: time)) }
        return try Instant(json: .string(local + ":00Z")) - offset
    }

    /// Any value can be null. Each has the service's present name and its older ones.
    private static func weather(units: JSONObject?, _ value: (String) -> JSON?) throws -> Weather {
        func number(_ names: String...) throws -> (value: Double, unit: String?)? {
            guard let name = names.first(where: { (value($0) ?? .null) != .null }), let json = value(name) else {
                return nil
            }
            do { return try (Double(json: json), units?.optional(name)) } catch { throw Fault("\(name): \(error)") }
        }
        func celsius(_ number: Double, unit: String?) -> Double {
            (unit == "°F" ? TemperatureUnit.fahrenheit : .celsius).standard(number).rounded(places: 2)
        }
        func metresPerSecond(_ speed: Double, unit name: String?) throws -> Double {
            let unit = SpeedUnit.allCases.first { $0.spellings.contains(name == "mp/h" ? "mph" : name ?? "m/s") }
            guard let unit else { throw Fault("the wind is in an unknown unit") }
            return unit.standard(speed).rounded(places: 2)
        }
        var weather = Weather()
        weather.celsius = try number("temperature_2m", "temperature").map(celsius)
        weather.feelsLikeCelsius = try number("apparent_temperature").map(celsius)
        weather.windMetresPerSecond = try number("wind_speed_10m", "windspeed_10m", "windspeed").map(metresPerSecond)
        weather.gustMetresPerSecond = try number("wind_gusts_10m", "windgusts_10m").map(metresPerSecond)
        weather.uvIndex = try number("uv_index")?.value
        weather.humidityPercent = try number("relative_humidity_2m", "relativehumidity_2m")?.value
        weather.daylight = try number("is_day").map { $0.value != 0 }
        if let code = try number("weather_code", "weathercode").flatMap({ Int(exactly: $0.value) }),
            let meaning = meaning(code)
        {
            (weather.sky, weather.precipitation, weather.description) = meaning
        }
        return weather
    }

    /// What a WMO code stands for.
    private static func meaning(_ code: Int) -> (Weather.Sky?, Weather.Precipitation?, String?)? {
        switch code {
        case 0: (.clear, .dry, "clear sky")
        case 1: (.clear, .dry, "mostly clear")
        case 2: (.cloudy, .dry, "partly cloudy")
        case 3: (.cloudy, .dry, "overcast")
        case 45, 48: (.fog, .dry, "fog")
        case 51, 53, 55: (.cloudy, .rain, "drizzle")
        case 56, 57, 66, 67: (.cloudy, .rain, "freezing rain")
        case 61, 63, 65: (.cloudy, .rain, "rain")
        case 71, 73, 75, 77: (.cloudy, .snow, "snow")
        case 80...82: (.cloudy, .rain, "rain showers")
        case 85, 86: (.cloudy, .snow, "snow showers")
        case 95, 96, 99: (.cloudy, .rain, "thunderstorm")
        default: nil
        }
    }
}
