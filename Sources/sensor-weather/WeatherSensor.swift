import Bus
import Daemon
import Sensing
import Settings

/// Keeps `weather` and `forecast` fresh for a fixed place, or else the user's location, or else home.
final class WeatherSensor: Sensor {
    /// A move this far is worth a fetch ahead of time, but no sooner than `leastGap` after the last.
    private static let farMove = Distance.metres(5000)
    private static let leastGap = Span.seconds(5)
    private static let forecastInterval = Span.hours(1)

    let usesNetwork = true
    private let service: Service
    private let uplink: Uplink
    private let flags: WeatherSource.Flags
    private var source: WeatherSource?
    private var location: Reading?
    private var home: Coordinate?
    private var fetch: WeatherFetch?
    private var asked: (position: Coordinate, at: Instant)?
    private var forecastAt: Instant?
    /// How far back the last forecast reached.
    private var past = Span.zero
    private var isConfigured = false
    private lazy var poller = Poller(on: service.loop) { [unowned self] in startFetch() }

    init(service: Service, uplink: Uplink, flags: WeatherSource.Flags) {
        self.uplink = uplink
        self.service = service
        self.flags = flags
        poller.longestInterval = .minutes(80)
    }

    private var position: Coordinate? {
        guard case .location(let fix) = location?.content else { return source?.fixedPosition ?? home }
        return source?.fixedPosition ?? fix.position
    }

    func configure(_ config: Config, places: [Place]) throws {
        let old = source
        isConfigured = true
        do { source = try WeatherSource(config, flags: flags, places: places) } catch {
            source = nil
            fetch = nil
            asked = nil
            poller.stop()
            throw error
        }
        home = places.named(Place.homeName)?.centre
        guard source == old, asked != nil else {
            fetch = nil
            asked = nil
            forecastAt = nil
            poller.restart()
            return reportRest()
        }
        followPosition()
    }

    func receive(_ line: Line) {
        var line = line
        line.stamp(arrivedAt: line.arrival ?? .now)
        guard line.topic == Topic.location, let reading = try? Reading(line),
            reading.time >= location?.time ?? reading.time
        else { return }
        location = reading
        if source != nil { followPosition() }
    }

    func refresh() {
        // The forecast's past periods fill in what was missed.
        forecastAt = nil
        if source != nil { poller.wake() }
    }

    func follow(_ need: SensorDemand) {
        let wasResting = poller.need == .nothing
        poller.need = need
        guard isConfigured else { return poller.stop() }
        guard let source else { return poller.stop() }
        if wasResting, need != .nothing, asked != nil { service.report(Status(.ok, source.provider.credit)) }
        if asked != nil, wantedPast > past {
            forecastAt = nil
            poller.hurry()
        }
        followPosition()
        reportRest()
    }

    func freshen(then done: @escaping (Bool) -> Void) {
        guard lack == nil else { return done(false) }
        poller.fetchOnce(unlessWithin: source?.interval ?? .zero, then: done)
    }

    private var wantedPast: Span { poller.need == .untold ? WeatherFetch.usualPast : poller.need.demand?.past ?? .zero }

    /// What keeps it from fetching at all.
    private var lack: String? {
        guard let source else { return "switched off by the setting weather.provider" }
        return source.lack ?? (position == nil ? "no position yet: run \"opp place add home LAT,LON\"" : nil)
    }

    private func reportRest() {
        if poller.need == .nothing || source == nil { service.report(lack.map { Status(.idle, $0) } ?? .unneeded) }
    }

    private func followPosition() {
        guard let asked else { return poller.hurry() }
        guard let position, position.distance(to: asked.position) > Self.farMove else { return }
        forecastAt = nil
        poller.hurry(after: asked.at + Self.leastGap - Timestamp.now.instant)
    }

    private func startFetch() {
        guard let source, let position, lack == nil, uplink.obstacle == nil else {
            if position == nil { asked = nil }
            service.report(lack.map { Status(.idle, $0) } ?? uplink.obstacle ?? .unneeded)
            return poller.release()
        }
        let now = Timestamp.now.instant
        asked = (position, now)
        service.reportWaiting("asking \(source.provider.name)")
        let isForecastDue = forecastAt.map { now - $0 >= Self.forecastInterval } ?? true
        if isForecastDue { past = wantedPast }
        fetch = WeatherFetch(from: source, at: position, forecastFrom: isForecastDue ? past : nil, on: service.loop) {
            [unowned self] in
            finish($0, from: source)
        }
    }

    private func finish(_ outcome: WeatherFetch.Outcome, from source: WeatherSource) {
        for line in outcome.lines { service.link.publish(line) }
        if outcome.lines.contains(where: { $0.topic == Topic.forecast }) { forecastAt = Timestamp.now.instant }
        defer {
            reportRest()
            poller.release()
        }
        if let failure = outcome.weatherFailure { return service.report(poller.failed(failure)) }
        poller.succeeded(nextIn: source.interval, respite: (outcome.forecastFailure as? RetryableError)?.wait ?? .zero)
        service.report(
            outcome.forecastFailure.map { Status(.failing, "no forecast: \($0)") }
                ?? Status(.ok, source.provider.credit))
        followPosition()
    }
}
