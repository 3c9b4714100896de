import Bus
import Daemon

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

/// Where the weather comes from: the settings, with the flags over them.
struct WeatherSource: Equatable {
    struct Flags {
        var service: WeatherService?
        var url: String?
        var position: Coordinate?
    }

    let provider: any Provider
    let url: String
    let key: String?
    let fixedPosition: Coordinate?
    let interval: Span
    let timeout: Span

    /// Nil if the weather is switched off.
    init?(_ config: Config, flags: Flags, places: [Place]) throws {
        guard let provider = try (flags.service ?? config.value(.weatherProvider)).provider else { return nil }
        self.provider = provider
        url = try flags.url ?? config.optional(.weatherURL) ?? provider.usualURL
        key = try config.optional(.weatherKey)
        fixedPosition = try flags.position ?? config.optional(.weatherPlace)?.position(among: places)
        interval = try config.value(.weatherInterval)
        timeout = try config.value(.httpTimeout)
    }

    /// What keeps it from being asked at all.
    var lack: String? {
        provider.needsKey && key == nil
            ? "\(provider.name) needs a key: run \"opp config set weather.key\", or set OPP_WEATHER_KEY" : nil
    }

    static func == (left: Self, right: Self) -> Bool {
        (left.provider.name, left.url, left.key, left.fixedPosition, left.interval, left.timeout)
            == (right.provider.name, right.url, right.key, right.fixedPosition, right.interval, right.timeout)
    }
}
