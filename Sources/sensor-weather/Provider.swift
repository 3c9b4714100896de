import Bus
import Settings

/// A weather service: how to ask it, and how to read what it says.
protocol Provider: Sendable {
    typealias Query = (path: String, fields: [(String, String)])

    var service: WeatherService { get }
    var usualURL: String { get }
    /// The attribution that its terms ask for.
    var credit: String { get }
    var needsKey: Bool { get }
    /// How many positions one request can be for. The reply for several is a list, in their order.
    var positionsInRequest: Int { get }
    /// Whether its terms ask for a contact in each request, and that a reply is used until it expires.
    var isSharedService: Bool { get }

    /// For the present weather. Given `past`, the reply may hold the forecast too, from that long ago.
    func currentQuery(at positions: [Coordinate], key: String?, past: Span?) -> Query
    /// Nil if the forecast comes with the present weather.
    func forecastQuery(at positions: [Coordinate], key: String?) -> Query?

    func weather(in reply: JSONObject) throws -> Weather
    /// When the present weather was observed, if the reply says.
    func observationTime(in reply: JSONObject) throws -> Instant?
    func periods(in reply: JSONObject, at position: Coordinate) throws -> [Forecast.Period]
}

extension Provider {
    var name: String { service.title }
    var positionsInRequest: Int { 1 }
    var isSharedService: Bool { false }

    func forecastQuery(at positions: [Coordinate], key: String?) -> Query? { nil }
}

extension WeatherService {
    var provider: (any Provider)? {
        switch self {
        case .openMeteo: OpenMeteo()
        case .openWeatherMap: OpenWeatherMap()
        case .metNorway: METNorway()
        case .off: nil
        }
    }
}
