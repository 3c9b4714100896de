import Bus
import Daemon
import Sensing

/// What a source of fixes has to say.
enum LocationEvent {
    case fix(Fix, at: Timestamp)
    /// There is no fix, for this reason.
    case trouble(Status)
}

/// Publishes `location` from whichever source the settings name.
final class LocationSensor: Sensor {
    private enum Plan: Equatable {
        case fixed(Coordinate)
        case gpsd(HostAndPort, silence: Span)
        case geoclue(silence: Span)
    }

    static let topics = [Topic.location, Topic.statusPrefix + "evaluator"]
    private static let fixedSource = "fixed position"

    let usesNetwork = false
    private let service: Service
    private let gpsdFlag: HostAndPort?
    private let positionFlag: Coordinate?
    private var plan: Plan?
    private var isConfigured = false
    private var receiver: AnyObject?
    private var published: (fix: Fix, at: ContinuousClock.Instant)?
    private var isFixedOnBus = false

    init(service: Service, gpsd: HostAndPort?, position: Coordinate?) {
        self.service = service
        gpsdFlag = gpsd
        positionFlag = position
    }

    func configure(_ config: Config, places: [Place]) throws {
        isConfigured = true
        defer { withdrawOutdatedPosition() }
        let old = plan
        plan = nil
        do { plan = try makePlan(config, places: places) } catch {
            receiver = nil
            throw error
        }
        if plan != old || plan == nil { refresh() }
    }

    func receive(_ line: Line) {
        guard service.isOnBus else { return }
        guard line.topic == Topic.location else {
            // An evaluator that starts after a power-off distrusts every earlier position.
            if case .fixed = plan { refresh() }
            return
        }
        isFixedOnBus = line.source == Self.fixedSource && line.data != nil
        withdrawOutdatedPosition()
    }

    func refresh() {
        (receiver, published) = (nil, nil)
        switch plan {
        case .fixed(let position):
            let fix = Fix(position: position, accuracy: .metres(0))
            service.link.publish(
                Line(at: .now, topic: Topic.location, data: fix.data, ttlSeconds: .max, source: Self.fixedSource))
            service.report(Status(.ok, Self.fixedSource))
        case .gpsd(let address, let silence):
            service.reportWaiting("waiting for a fix from gpsd at \(address)")
            receiver = GpsdClient(address, silence: silence, on: service.loop) { [unowned self] in
                handle($0, from: "gpsd")
            }
        case .geoclue(let silence):
            service.reportWaiting("waiting for a fix from GeoClue")
            receiver = GeoClueClient(silence: silence, on: service.loop) { [unowned self] in handle($0, from: "GeoClue")
            }
        case nil:
            service.report(Status(.idle, "not set up: run \"opp config set location geoclue\" (or gpsd, or a place)"))
        }
    }

    private func makePlan(_ config: Config, places: [Place]) throws -> Plan? {
        let flag: LocationSource? = positionFlag.map { .fixed(.point($0)) } ?? gpsdFlag.map { _ in .gpsd }
        switch try flag ?? config.optional(.location) {
        case .fixed(let whereabouts): return try .fixed(whereabouts.position(among: places))
        case .gpsd: return try .gpsd(gpsdFlag ?? config.value(.gpsd), silence: config.value(.gpsdSilence))
        case .geoclue: return try .geoclue(silence: config.value(.gpsdSilence))
        case nil: return nil
        }
    }

    /// A fixed position never goes stale, so it must be taken back when it no longer holds.
    private func withdrawOutdatedPosition() {
        if case .fixed = plan { return }
        guard isConfigured, isFixedOnBus else { return }
        isFixedOnBus = false
        service.link.publish(Line(at: .now, topic: Topic.location, data: nil, source: Self.fixedSource))
    }

    private func handle(_ event: LocationEvent, from source: String) {
        switch event {
        case .trouble(let status):
            published = nil
            service.report(status)
        case .fix(let fix, let time):
            guard isWorthPublishing(fix) else { return }
            published = (fix, .now)
            service.link.publish(Line(at: time, topic: Topic.location, data: fix.data, source: source))
            service.report(Status(.ok, source))
        }
    }

    /// A receiver reports several times a second. On the bus each line wakes others, so standing still is told rarely.
    private func isWorthPublishing(_ fix: Fix) -> Bool {
        guard let (last, time) = published else { return true }
        guard service.isOnBus else { return fix != last || time.duration(to: .now) >= .milliseconds(900) }
        let isSharper = (fix.accuracy?.metres ?? 0) < (last.accuracy?.metres ?? 0) * 0.75
        return isSharper || fix.position.distance(to: last.position) >= .metres(10)
            || time.duration(to: .now) >= .seconds(60)
    }
}
