import Bus
import EventLoop
import HTTP
import Sensing
import Text

/// One round of requests to a provider. Dropping it cancels them.
final class WeatherFetch {
    struct Outcome {
        var lines: [Line] = []
        var weatherFailure: (any Error)?
        var forecastFailure: (any Error)?
        /// How old the present weather is, if it is too old to count.
        var staleFor: Span?
    }

    /// With the 8 days ahead, this is the longest span that Open-Meteo does not count extra for. It does count the
    /// variables beyond ten, so a request is about one and a half calls of its free 10,000 a day.
    static let usualPast = Span.days(6)

    /// Providers renew their observations at least this often.
    private static let usualDelay = Span.minutes(30)

    private let source: WeatherSource
    private let client: HTTPClient
    private var outcome = Outcome()

    /// `past` is how far back the forecast should reach, or nil for no forecast.
    init(
        from source: WeatherSource, at exactPosition: Coordinate, forecastFrom past: Span?, on loop: EventLoop,
        completion: @escaping (Outcome) -> Void
    ) {
        self.source = source
        client = HTTPClient(on: loop)
        if let lack = source.lack {
            completion(Outcome(weatherFailure: Fault(lack)))
            return
        }
        let provider = source.provider
        let position = exactPosition.coarse
        ask(provider.currentQuery(at: position, key: source.key, past: past)) { [unowned self] reply in
            do { try addWeather(from: reply.get()) } catch { outcome.weatherFailure = error }
            guard past != nil, case .success = reply else { return completion(outcome) }
            guard let query = provider.forecastQuery(at: position, key: source.key) else {
                addForecast(from: reply)
                return completion(outcome)
            }
            guard outcome.weatherFailure == nil else { return completion(outcome) }
            ask(query) { [unowned self] reply in
                addForecast(from: reply)
                completion(outcome)
            }
        }
    }

    /// A provider can go on serving one observation when its station has stopped. Such a line is dated by the observation.
    private func addWeather(from reply: JSONObject) throws {
        let data = try weather(in: reply).data
        let now = Timestamp.now
        let observed = try understanding("weather") { try source.provider.observationTime(in: reply) } ?? now.instant
        let isOld = now.instant - observed > Self.usualDelay
        let line = Line(
            at: isOld ? Timestamp(observed) : now, topic: Topic.weather, data: data, source: source.provider.name)
        outcome.lines.append(line)
        if try !Reading(line).isFresh(at: now.instant) { outcome.staleFor = now.instant - observed }
    }

    private func weather(in reply: JSONObject) throws -> Weather {
        try understanding("weather") {
            var weather = try source.provider.weather(in: reply)
            guard weather.celsius != nil || weather.sky != nil else { throw Fault("it has no values") }
            weather.credit = source.provider.credit
            return try Weather(data: weather.data)
        }
    }

    private func addForecast(from reply: Result<JSONObject, any Error>) {
        do {
            let body = try reply.get()
            let forecast = try understanding("forecast") {
                let periods = try source.provider.periods(in: body)
                guard !periods.isEmpty else { throw Fault("it has no values") }
                return try Forecast(data: Forecast(periods: periods, credit: source.provider.credit).data)
            }
            add(Topic.forecast, forecast.data)
        } catch {
            outcome.forecastFailure = error
        }
    }

    private func add(_ topic: String, _ data: JSONObject) {
        outcome.lines.append(Line(at: .now, topic: topic, data: data, source: source.provider.name))
    }

    private func understanding<Value>(_ what: String, _ read: () throws -> Value) throws -> Value {
        do { return try read() } catch { throw Fault("\(source.provider.name) sent a garbled \(what): \(error)") }
    }

    private func ask(
        _ query: (path: String, fields: [(String, String)]),
        then handle: @escaping (Result<JSONObject, any Error>) -> Void
    ) {
        client.send(Request(source.url + query.path, query: query.fields, timeout: source.timeout)) {
            [unowned self] result in
            withExtendedLifetime(self) { handle(Result { try body(of: result.get()) }) }
        }
    }

    private func body(of response: Response) throws -> JSONObject {
        let name = source.provider.name
        let parsed = Result { try JSONObject(parsing: response.body) }
        if response.isSuccess { return try understanding("reply", parsed.get) }
        let fields = try? parsed.get()
        let said = ["message", "reason"].lazy.compactMap { try? fields?.optional($0, as: String.self) }.first
        let quote = said.map { ": " + hidingKey(in: $0).shortened(to: 160) } ?? ""
        switch response.status {
        case 401:
            throw RetryableError(
                "\(name) refused the API key (HTTP 401)\(quote); check weather.key, though a new key can take 2 h to work",
                wait: .minutes(10))
        case 429:
            throw RetryableError(
                "\(name)'s rate limit is reached (HTTP 429)\(quote)", wait: response.retryAfter ?? .minutes(10))
        default:
            throw RetryableError("\(name) answered HTTP \(response.status)\(quote)", wait: response.retryAfter ?? .zero)
        }
    }

    private func hidingKey(in text: String) -> String {
        source.key.map { text.replacing($0, with: "…").replacing($0.percentEncoded, with: "…") } ?? text
    }
}
