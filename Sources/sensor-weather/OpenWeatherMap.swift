import Bus
import Settings
import Text

struct OpenWeatherMap: Provider {
    let service = WeatherService.openWeatherMap
    let usualURL = "https://api.openweathermap.org"
    let credit = "Weather data by OpenWeather (openweathermap.org)"
    let needsKey = true

    private static let step = Span.hours(3)

    func currentQuery(at positions: [Coordinate], key: String?, past: Span?) -> Query {
        let position = positions[0]
        let fields = [("lat", position.lat.shortText), ("lon", position.lon.shortText), ("units", "metric")]
        return ("/data/2.5/weather", fields + [("appid", key ?? "")])
    }

    func forecastQuery(at positions: [Coordinate], key: String?) -> Query? {
        ("/data/2.5/forecast", currentQuery(at: positions, key: key, past: nil).fields)
    }

    /// Reads the present weather, or one step of the forecast, which has the same form.
    func weather(in reply: JSONObject) throws -> Weather {
        let main: JSONObject = try reply.required("main")
        let conditions: [JSONObject] = try reply.optional("weather") ?? []
        let ids: [Int] = try conditions.map { try $0.required("id") }
        var weather = Weather()
        weather.celsius = try main.optional("temp").map(Self.celsius)
        weather.feelsLikeCelsius = try main.optional("feels_like").map(Self.celsius)
        weather.humidityPercent = try main.optional("humidity", as: Double.self).map { min($0, 100) }
        weather.windMetresPerSecond = try reply.optional("wind", as: JSONObject.self)?.optional("speed")
        weather.gustMetresPerSecond = try reply.optional("wind", as: JSONObject.self)?.optional("gust")
        weather.precipitationChancePercent = try reply.optional("pop", as: Double.self).map { ($0 * 100).rounded() }
        weather.description = try conditions.first?.optional("description")
        weather.daylight = try conditions.first?.optional("icon", as: String.self)?.last.map { $0 == "d" }
        weather.sky = ids.first.flatMap(Self.sky)
        var falling = Set(ids.compactMap(Self.precipitation))
        // A station can measure rain while the condition still says "overcast".
        for (key, kind) in [("rain", Weather.Precipitation.rain), ("snow", .snow)] {
            let amounts = (try? reply.optional(key, as: JSONObject.self))?.members.map(\.value) ?? []
            if amounts.contains(where: { ((try? Double(json: $0)) ?? 0) > 0 }) { falling.insert(kind) }
        }
        weather.precipitation =
            falling.isSuperset(of: [.rain, .snow])
            ? .sleet : [.sleet, .snow, .rain, .dry].first(where: falling.contains)
        return weather
    }

    func observationTime(in reply: JSONObject) throws -> Instant? {
        try reply.optional("dt", in: 0...1e11).map { Instant(seconds: Int($0)) }
    }

    func periods(in reply: JSONObject, at position: Coordinate) throws -> [Forecast.Period] {
        let steps = try reply.required("list", as: [JSONObject].self).map { step in
            let start = try Instant(seconds: Int(step.required("dt", in: 0...1e11)))
            return try Forecast.Period(span: Interval(from: start, to: start + Self.step), weather: weather(in: step))
        }
        // What falls is for the three hours before a step, so each period's stands at the next.
        var periods = steps
        for (index, next) in steps.dropFirst().enumerated() where next.span.from == steps[index].span.to {
            periods[index].weather.precipitation = next.weather.precipitation
            periods[index].weather.precipitationChancePercent = next.weather.precipitationChancePercent
        }
        // The first step also tells of the time up to it, which has its chance of rain from nowhere else.
        guard let first = steps.first,
            (first.weather.precipitation ?? .dry) != .dry || first.span.from > Timestamp.now.instant
        else { return periods }
        return [
            Forecast.Period(
                span: Interval(from: first.span.from - Self.step, to: first.span.from), weather: first.weather)
        ] + periods
    }

    /// Kelvin is the service's default, and no temperature on Earth reads the same in both scales.
    private static func celsius(_ degrees: Double) -> Double {
        (degrees > 150 ? degrees - 273.15 : degrees).rounded(places: 2)
    }

    private static func sky(_ id: Int) -> Weather.Sky? {
        switch id {
        case 800, 801: .clear
        case 701, 741: .fog
        case 200...804: .cloudy
        default: nil
        }
    }

    /// A thunderstorm counts as rain even where its id names none, since nobody means that by "dry".
    private static func precipitation(_ id: Int) -> Weather.Precipitation? {
        switch id {
        case 200..<600: .rain
        case 611...616: .sleet
        case 600..<700: .snow
        case 700...804: .dry
        default: nil
        }
    }
}
