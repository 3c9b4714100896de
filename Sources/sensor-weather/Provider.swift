import Bus
import Settings

/// A weather service: how to ask it, and how to read what it says.
protocol Provider: Sendable {
    var name: String { get }
    var usualURL: String { get }
    /// The attribution that its terms ask for.
    var credit: String { get }
    var needsKey: Bool { get }

    /// The path and query for the present weather. Given `past`, the reply may hold the forecast too, from that long ago.
    func currentQuery(at position: Coordinate, key: String?, past: Span?) -> (path: String, fields: [(String, String)])
    /// Nil if the forecast comes with the present weather.
    func forecastQuery(at position: Coordinate, key: String?) -> (path: String, fields: [(String, String)])?

    func weather(in reply: JSONObject) throws -> Weather
    /// When the present weather was observed, if the reply says.
    func observationTime(in reply: JSONObject) throws -> Instant?
    func periods(in reply: JSONObject) throws -> [Forecast.Period]
}

extension WeatherService {
    var provider: (any Provider)? {
        switch self {
        case .openMeteo: OpenMeteo()
        case .openWeatherMap: OpenWeatherMap()
        case .off: nil
        }
    }
}
