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
    /// False while the settings have a fault, which is then the status.
    private var isConfigured = false
    /// What the last fetch that gave the weather has to say.
    private var lastStatus: Status?
    private lazy var poller = Poller(on: service.loop, pace: Poller.Pace(longestInterval: .minutes(80))) {
        [unowned self] in
        startFetch()
    } finished: { [unowned self] in
        service.heapTrimmer.schedule()
        reportStatus()
    }

    init(service: Service, uplink: Uplink, flags: WeatherSource.Flags) {
        self.uplink = uplink
        self.service = service
        self.flags = flags
    }

    private var position: Coordinate? {
        guard case .location(let fix) = location?.content else { return source?.fixedPosition ?? home }
        return source?.fixedPosition ?? fix.position
    }

    func configure(_ config: Config, places: Places) throws {
        let old = source
        do {
            source = try WeatherSource(config, flags: flags, places: places)
        } catch {
            isConfigured = false
            source = nil
            stopFetching()
            throw error
        }
        isConfigured = true
        home = places.named(Place.homeName)?.centre
        if source != old {
            stopFetching()
            if source != nil { poller.restart() }
        }
        followPosition()
        reportStatus()
    }

    func receive(_ line: Line) {
        var line = line
        line.stamp(arrivedAt: line.arrival ?? .now)
        guard line.topic == Topic.location, let reading = try? Reading(line),
            reading.time >= location?.time ?? reading.time
        else { return }
        location = reading
        followPosition()
    }

    func refresh() {
        // The forecast's past periods fill in what was missed.
        forecastAt = nil
        fetch = nil
        poller.finish(.abandoned)
        poller.wake()
    }

    func follow(_ need: SensorDemand) {
        poller.need = need
        if asked != nil, wantedPast > past {
            forecastAt = nil
            poller.fetchSoon()
        }
        reportStatus()
    }

    func freshen(_ topics: [String], then done: @escaping (Bool) -> Void) {
        guard lack == nil else { return done(false) }
        poller.fetchOnce(unlessWithin: source?.interval ?? .zero, then: done)
    }

    private var wantedPast: Span { poller.need == .untold ? WeatherFetch.usualPast : poller.need.demand?.past ?? .zero }

    /// What keeps it from fetching at all.
    private var lack: String? {
        guard let source else { return "switched off by the setting weather.provider" }
        return source.lack ?? (position == nil ? "no position yet: run \"opp place add home LAT,LON\"" : nil)
    }

    private func stopFetching() {
        poller.stop()
        fetch = nil
        asked = nil
        forecastAt = nil
        lastStatus = nil
    }

    private func reportStatus() {
        guard isConfigured else { return }
        if let lack { return service.report(Status(.idle, lack)) }
        if poller.need == .nothing { return service.report(.unneeded) }
        if let latest = poller.trouble ?? lastStatus { return service.report(latest) }
        service.reportWaiting("asking \(source?.provider.name ?? "")")
    }

    private func followPosition() {
        guard let position else { return }
        guard let asked else { return poller.fetchSoon() }
        guard position.distance(to: asked.position) > Self.farMove else { return }
        forecastAt = nil
        poller.fetchSoon(after: min(Self.leastGap, asked.at + Self.leastGap - Timestamp.now.instant))
    }

    private func startFetch() {
        guard let source, let position, lack == nil else {
            asked = nil
            return poller.finish(.blocked(Status(.idle, lack)))
        }
        if let obstacle = uplink.obstacle { return poller.finish(.blocked(obstacle)) }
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
        if let failure = outcome.weatherFailure {
            // Told even if nothing is needed, so that it stays as the last error.
            if poller.need == .nothing { service.report(Status(.failing, "\(failure)")) }
            return poller.finish(.failed(failure))
        }
        lastStatus =
            outcome.forecastFailure.map { Status(.failing, "no forecast: \($0)") }
            ?? Status(.ok, source.provider.credit)
        if let age = outcome.staleFor {
            lastStatus = Status(
                .failing,
                "the latest observation that \(source.provider.name) has is \(age.roundedToMinutes.spoken) old")
        }
        let respite = (outcome.forecastFailure as? RetryableError)?.wait ?? .zero
        poller.finish(.succeeded(nextIn: source.interval, respite: respite))
        followPosition()
    }
}
