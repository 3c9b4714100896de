import Bus

/// The choices of `weather.provider`, with what each lacks.
package enum WeatherService: String, Keyword {
    case openMeteo = "open-meteo"
    case openWeatherMap = "openweathermap"
    case metNorway = "met-norway"
    case off

    /// The most places, besides the user's own position, that the weather is fetched for. Open-Meteo's free plan counts each
    /// place as a call, and a day of so many stays within it.
    package static let mostPlaces = 40

    package var title: String {
        switch self {
        case .openMeteo: "Open-Meteo"
        case .openWeatherMap: "OpenWeatherMap"
        case .metNorway: "MET Norway"
        case .off: rawValue
        }
    }

    /// The numbers that it never gives. For rainfall, that is the rain of past days.
    package var lackingFields: [WeatherField] {
        switch self {
        case .openMeteo, .off: []
        case .openWeatherMap: [.uv, .rainfall]
        case .metNorway: [.feelsLike, .rainfall]
        }
    }

    /// The numbers that it gives only for some places or times.
    package var patchyFields: [WeatherField] {
        switch self {
        case .openMeteo, .off: []
        case .openWeatherMap: [.gusts]
        case .metNorway: [.gusts, .chanceOfRain, .uv]
        }
    }
}
