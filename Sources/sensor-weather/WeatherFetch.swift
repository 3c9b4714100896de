import Bus
import EventLoop
import Sensing
import Text

/// One round of requests to a provider, for any number of sites. Dropping it cancels them.
final class WeatherFetch {
    struct Target {
        let site: WeatherSite
        let position: Coordinate
        let wantsForecast: Bool
    }

    struct Outcome {
        var lines: [Line] = []
        var weatherFailure: (any Error)?
        var forecastFailure: (any Error)?
        /// How old the present weather is, if it is too old to count.
        var staleFor: Span?
        var isDeprecated = false
    }

    /// With the 8 days ahead, this is the longest span that Open-Meteo does not count extra for. It does count the
    /// variables beyond ten, so a place with its forecast is a little over two calls of its free 10,000 a day.
    static let usualPast = Span.days(6)
    /// Providers renew their observations at least this often.
    private static let usualDelay = Span.minutes(30)

    private let source: WeatherSource
    private let client: ProviderClient
    private let past: Span
    private let completion: (Outcome) -> Void
    private var waiting: ArraySlice<Target>
    private var outcome = Outcome()

    private var provider: any Provider { source.provider }

    /// `past` is how far back a forecast should reach. `completion` may be called before `start` returns.
    init(
        from source: WeatherSource, for targets: [Target], past: Span, on loop: EventLoop,
        completion: @escaping (Outcome) -> Void
    ) {
        self.source = source
        self.past = past
        self.completion = completion
        client = ProviderClient(for: source, on: loop)
        waiting = targets[...]
    }

    func start() {
        if let missingSetup = source.missingSetup { return completion(Outcome(weatherFailure: Fault(missingSetup))) }
        askNext()
    }

    /// Requests go one after another, and none follows one that was refused or not answered.
    private func askNext() {
        let batch = Array(waiting.prefix(provider.positionsInRequest))
        waiting = waiting.dropFirst(batch.count)
        guard !batch.isEmpty else { return finish() }
        let positions = batch.map(\.position.coarse)
        let wantsForecast = batch.contains(where: \.wantsForecast)
        ask(provider.currentQuery(at: positions, key: source.key, past: wantsForecast ? past : nil), for: batch) {
            [unowned self] result in
            guard let replies = noting(\.weatherFailure, result.get) else { return finish() }
            let count = outcome.lines.count
            for (target, reply) in zip(batch, replies) {
                noting(\.weatherFailure, at: target.site) { try addWeather(from: reply, at: target.site) }
            }
            guard wantsForecast else { return askNext() }
            guard let query = provider.forecastQuery(at: positions, key: source.key) else {
                return addForecasts(from: result, for: batch)
            }
            guard outcome.lines.count > count else { return askNext() }
            ask(query, for: batch) { [unowned self] in addForecasts(from: $0, for: batch) }
        }
    }

    private func finish() {
        outcome.isDeprecated = client.isDeprecated
        completion(outcome)
    }

    /// Gives a reply for each target.
    private func ask(
        _ query: Provider.Query, for batch: [Target], then handle: @escaping (Result<[JSONObject], any Error>) -> Void
    ) {
        client.ask(query) { [unowned self] result in
            let replies = Result {
                let json = try result.get()
                return try source.understanding("reply") {
                    let replies = try batch.count == 1 ? [JSONObject(json: json)] : [JSONObject](json: json)
                    guard replies.count == batch.count else {
                        throw Fault("it is for \(replies.count.counting("place")), not \(batch.count)")
                    }
                    return replies
                }
            }
            withExtendedLifetime(self) { handle(replies) }
        }
    }

    /// Does the work, and notes it if that fails.
    @discardableResult
    private func noting<Value>(
        _ failure: WritableKeyPath<Outcome, (any Error)?>, at site: WeatherSite = .here, _ work: () throws -> Value
    ) -> Value? {
        do {
            return try work()
        } catch {
            outcome[keyPath: failure] = site.place.map { Fault("\($0): \(error)") } ?? error
            return nil
        }
    }

    /// A provider can go on serving one observation when its station has stopped. Such a line is dated by the observation.
    private func addWeather(from reply: JSONObject, at site: WeatherSite) throws {
        let data = try weather(in: reply).data
        let now = Timestamp.now
        let observed = try source.understanding("weather") { try provider.observationTime(in: reply) } ?? now.instant
        let isOld = now.instant - observed > Self.usualDelay
        let line = Line(
            at: isOld ? Timestamp(observed) : now, topic: site.weatherTopic, data: data, source: provider.name)
        outcome.lines.append(line)
        if try !Reading(line).isFresh(at: now.instant) { outcome.staleFor = now.instant - observed }
    }

    private func weather(in reply: JSONObject) throws -> Weather {
        try source.understanding("weather") {
            var weather = try provider.weather(in: reply)
            guard weather.celsius != nil || weather.sky != nil else { throw Fault("it has no values") }
            weather.credit = provider.credit
            return try Weather(data: weather.data)
        }
    }

    private func addForecasts(from result: Result<[JSONObject], any Error>, for batch: [Target]) {
        guard let replies = noting(\.forecastFailure, result.get) else {
            return outcome.forecastFailure is RetryableError ? finish() : askNext()
        }
        for (target, reply) in zip(batch, replies) {
            noting(\.forecastFailure, at: target.site) { try addForecast(from: reply, for: target) }
        }
        askNext()
    }

    private func addForecast(from reply: JSONObject, for target: Target) throws {
        let forecast = try source.understanding("forecast") {
            let periods = try provider.periods(in: reply, at: target.position)
            guard !periods.isEmpty else { throw Fault("it has no values") }
            return try Forecast(data: Forecast(periods: periods, credit: provider.credit).data)
        }
        outcome.lines.append(
            Line(at: .now, topic: target.site.forecastTopic, data: forecast.data, source: provider.name))
    }
}
