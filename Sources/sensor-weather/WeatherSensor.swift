import Bus
import Daemon
import EventLoop
import Sensing
import Settings
import Text

/// Keeps the weather and the forecast fresh for each site that is needed. The user's own is a fixed place, or else their
/// location, or else home.
final class WeatherSensor: Sensor {
    /// What has been asked for one site.
    private struct Record {
        let position: Coordinate
        var askedAt: Instant
        var weatherAt: Instant?
        var forecastAt: Instant?
    }

    /// A move this far is worth a fetch ahead of time, but no sooner than `leastGap` after the last.
    private static let farMove = Distance.metres(5000)
    private static let leastGap = Span.seconds(5)
    private static let forecastInterval = Span.hours(1)
    private static let noPosition = "no position yet: run \"opp place add home LAT,LON\""

    let usesNetwork = true
    private let service: Service
    private let uplink: Uplink
    private let flags: WeatherSource.Flags
    private var source: WeatherSource?
    private var location: Reading?
    private var places: Places = []
    private var fetch: WeatherFetch?
    private var records: [WeatherSite: Record] = [:]
    /// The sites that someone wants to look at, until the next fetch.
    private var lookedAt: [WeatherSite] = []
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

    private func position(of site: WeatherSite) -> Coordinate? {
        if let name = site.place { return places.named(name)?.centre }
        guard case .location(let fix) = location?.content else {
            return source?.fixedPosition ?? places.named(Place.homeName)?.centre
        }
        return source?.fixedPosition ?? fix.position
    }

    private var demandedSites: [WeatherSite] { poller.need.demand?.weatherSites ?? [.here] }

    /// The sites of the next fetch, as far as their positions are known.
    private var wantedSites: [WeatherSite] {
        let demanded = poller.need == .nothing && !lookedAt.isEmpty ? [] : demandedSites
        let all = (demanded + lookedAt.filter { !demanded.contains($0) }).filter { position(of: $0) != nil }
        return all.filter { $0 == .here } + all.filter { $0 != .here }.prefix(WeatherService.mostPlaces)
    }

    func configure(_ config: Config, places: Places) throws {
        let old = source
        let earlierPlaces = exchange(&self.places, with: places)
        withdrawWeather(at: earlierPlaces.filter { places.named($0.name)?.centre != $0.centre })
        do {
            source = try WeatherSource(config, flags: flags, places: places)
        } catch {
            isConfigured = false
            source = nil
            stopFetching()
            throw error
        }
        isConfigured = true
        if source != old {
            stopFetching()
            if source != nil { poller.restart() }
        }
        followSites()
        reportStatus()
    }

    /// The weather of where a place used to be must not pass for that of where it is.
    private func withdrawWeather(at gone: [Place]) {
        for site in gone.map({ WeatherSite(place: $0.name) }) where records.removeValue(forKey: site) != nil {
            abandonFetch()
            for topic in [site.weatherTopic, site.forecastTopic] {
                service.link.publish(Line(at: .now, topic: topic, data: nil))
            }
        }
    }

    func receive(_ line: Line) {
        var line = line
        line.stamp(arrivedAt: line.arrival ?? .now)
        guard line.topic == Topic.location, let reading = try? Reading(line),
            reading.time >= location?.time ?? reading.time
        else { return }
        location = reading
        followSites()
    }

    func refresh() {
        // The forecast's past periods fill in what was missed.
        outdateForecasts()
        abandonFetch()
        poller.wake()
    }

    func follow(_ need: SensorDemand) {
        poller.need = need
        if !records.isEmpty, wantedPast > past {
            outdateForecasts()
            poller.fetchSoon()
        }
        // A site that has rested has no recent reading, however recent the last fetch was.
        if !wantedSites.allSatisfy({ isRecent(records[$0]?.askedAt, within: need.demand?.every) }) {
            poller.fetchSoon()
        }
        reportStatus()
    }

    func freshen(_ topics: [String], then done: @escaping (Bool) -> Void) {
        let named = topics.compactMap(WeatherSite.init(topic:))
        let sites = (named.isEmpty ? [.here] : named).filter {
            position(of: $0) != nil && !isRecent(records[$0]?.weatherAt)
        }
        guard source != nil, source?.missingSetup == nil, !sites.isEmpty else { return done(false) }
        lookedAt = Array(Set(lookedAt + sites))
        poller.fetchOnce(unlessWithin: .zero, then: done)
    }

    private func isRecent(_ time: Instant?, within span: Span? = nil) -> Bool {
        guard let age = time.map({ Timestamp.now.instant - $0 }) else { return false }
        return age >= .zero && age < (span ?? source?.interval ?? .zero)
    }

    private var wantedPast: Span { poller.need == .untold ? WeatherFetch.usualPast : poller.need.demand?.past ?? .zero }

    /// What keeps it from fetching at all.
    private var missingSetup: String? {
        guard let source else { return "switched off by the setting weather.provider" }
        return source.missingSetup ?? (wantedSites.isEmpty ? Self.noPosition : nil)
    }

    private func outdateForecasts() {
        for site in records.keys { records[site]?.forecastAt = nil }
    }

    private func abandonFetch() {
        fetch = nil
        poller.finish(.abandoned)
    }

    private func stopFetching() {
        poller.stop()
        fetch = nil
        records = records.mapValues { Record(position: $0.position, askedAt: Instant(seconds: 0)) }
        lastStatus = nil
    }

    private func reportStatus() {
        guard isConfigured else { return }
        if let missingSetup { return service.report(Status(.idle, missingSetup)) }
        if poller.need == .nothing { return service.report(.unneeded) }
        // The poller learns that there is a position only with its next fetch.
        let trouble = poller.trouble?.detail == Self.noPosition ? nil : poller.trouble
        if let latest = trouble ?? lastStatus { return service.report(latest) }
        service.reportWaiting("asking \(source?.provider.name ?? "")")
    }

    /// Fetches ahead of time for a site that is new, or has moved far.
    private func followSites() {
        for site in wantedSites {
            guard let record = records[site] else { return poller.fetchSoon() }
            guard let position = position(of: site), position.distance(to: record.position) > Self.farMove else {
                continue
            }
            records[site]?.forecastAt = nil
            poller.fetchSoon(after: min(Self.leastGap, record.askedAt + Self.leastGap - Timestamp.now.instant))
        }
    }

    private func startFetch() {
        guard let source, missingSetup == nil else {
            records[.here] = nil
            return poller.finish(.blocked(Status(.idle, missingSetup)))
        }
        if let obstacle = uplink.obstacle { return poller.finish(.blocked(obstacle)) }
        let targets = wantedSites.compactMap(beginAsking)
        lookedAt = []
        service.reportWaiting("asking \(source.provider.name)")
        if targets.allSatisfy(\.wantsForecast) { past = wantedPast }
        let started = WeatherFetch(from: source, for: targets, past: max(past, wantedPast), on: service.loop) {
            [unowned self] in
            finish($0, from: source)
        }
        fetch = started
        started.start()
    }

    private func beginAsking(for site: WeatherSite) -> WeatherFetch.Target? {
        guard let position = position(of: site) else { return nil }
        let last = records[site]
        let hasForecast = last.map {
            $0.position.distance(to: position) <= Self.farMove && isRecent($0.forecastAt, within: Self.forecastInterval)
        }
        records[site] = Record(
            position: position, askedAt: Timestamp.now.instant, weatherAt: last?.weatherAt,
            forecastAt: hasForecast == true ? last?.forecastAt : nil)
        return WeatherFetch.Target(site: site, position: position, wantsForecast: hasForecast != true)
    }

    private func finish(_ outcome: WeatherFetch.Outcome, from source: WeatherSource) {
        var hasWeather = false
        for line in outcome.lines {
            service.link.publish(line)
            guard let site = WeatherSite(topic: line.topic) else { continue }
            if line.topic == site.forecastTopic {
                records[site]?.forecastAt = Timestamp.now.instant
            } else {
                records[site]?.weatherAt = Timestamp.now.instant
                hasWeather = true
            }
        }
        // One place that cannot be read must not slow down the others.
        if let failure = outcome.weatherFailure, !hasWeather || failure is RetryableError {
            // Told even if nothing is needed, so that it stays as the last error.
            if poller.need == .nothing { service.report(Status(.failing, "\(failure)")) }
            return poller.finish(.failed(failure))
        }
        lastStatus =
            trouble(in: outcome, from: source).map { Status(.failing, $0) } ?? Status(.ok, source.provider.credit)
        let respite = (outcome.forecastFailure as? RetryableError)?.wait ?? .zero
        poller.finish(.succeeded(nextIn: source.interval, respite: respite))
        followSites()
    }

    /// What is wrong, though there is weather.
    private func trouble(in outcome: WeatherFetch.Outcome, from source: WeatherSource) -> String? {
        let name = source.provider.name
        if let age = outcome.staleFor {
            return "the latest observation that \(name) has is \(age.roundedToMinutes.spoken) old"
        }
        if let failure = outcome.weatherFailure { return "\(failure)" }
        if let failure = outcome.forecastFailure { return "no forecast: \(failure)" }
        if demandedSites.count(where: { $0 != .here }) > WeatherService.mostPlaces {
            return "only the first \(WeatherService.mostPlaces) places get their weather"
        }
        return outcome.isDeprecated
            ? "\(name) will soon end this version of its service (HTTP 203); update Opportunity" : nil
    }
}
