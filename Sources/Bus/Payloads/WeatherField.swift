import Text

/// The numbers that weather can have, by their names in its data.
package enum WeatherField: String, CaseIterable, Sendable {
    case temperature = "temperature_c"
    case feelsLike = "feels_like_c"
    case wind = "wind_mps"
    case gusts = "gust_mps"
    case humidity = "humidity_pct"
    case uv = "uv_index"
    case chanceOfRain = "precipitation_chance_pct"
    case rainfall = "precipitation_mm"

    package var range: ClosedRange<Double> {
        switch self {
        case .temperature, .feelsLike: -150...150
        case .wind, .gusts: 0...500
        // Real services report a little over 100.
        case .humidity: 0...110
        case .uv: 0...50
        case .chanceOfRain: 0...100
        case .rainfall: 0...10_000
        }
    }

    /// What it is called in the middle of a sentence.
    package var noun: String {
        switch self {
        case .temperature: tr("the temperature")
        case .feelsLike: tr("how warm it feels")
        case .wind: tr("the wind")
        case .gusts: tr("the gusts")
        case .humidity: tr("the humidity")
        case .uv: tr("the UV index")
        case .chanceOfRain: tr("the chance of rain")
        case .rainfall: tr("past rainfall")
        }
    }
}
