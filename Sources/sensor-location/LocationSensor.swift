import Bus
import Daemon
import EventLoop
import Sensing
import Settings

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

    static let topics = [Topic.location, Topic.evaluatorStatus]
    private static let fixedSource = Reading.fixedSource
    /// A cold receiver takes about a minute. One that is indoors is not kept on for ever.
    private static let longestSearch = Duration.seconds(120)

    /// A first fix is often rough. One like this is good enough, and a better one is waited for only briefly.
    private static let goodAccuracy = Distance.metres(50)
    private static let longestSharpening = Duration.seconds(10)
    /// A fix is renewed well inside the 12 h after which it is stale, and a failed search is repeated after a rest.
    private static let pace = Poller.Pace(longestInterval: .hours(6), retries: .minutes(5)...(.minutes(5)))

    let usesNetwork = false
    private let service: Service
    private let gpsdFlag: HostAndPort?
    private let positionFlag: Coordinate?
    private var plan: Plan?
    private var isConfigured = false
    private var receiver: AnyObject?
    private var published: (fix: Fix, at: ContinuousClock.Instant)?
    private var onBus: Reading?
    private var isFixedOnBus = false

    /// While the receiver is on: whether it has given a fix.
    private var hasFix = false
    /// A fetch lasts for as long as the receiver is on.
    private lazy var poller = Poller(on: service.loop, pace: Self.pace) { [unowned self] in
        switchOn()
    } finished: { [unowned self] in
        reportRest()
    }
    private lazy var giveUp = Timer(on: service.loop) { [unowned self] in switchOff() }

    init(service: Service, gpsd: HostAndPort?, position: Coordinate?) {
        self.service = service
        gpsdFlag = gpsd
        positionFlag = position
    }

    func configure(_ config: Config, places: Places) throws {
        isConfigured = true
        defer { withdrawOutdatedPosition() }
        let old = plan
        plan = nil
        do { plan = try makePlan(config, places: places) } catch {
            dropReceiver()
            poller.stop()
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
        if let fix = try? Reading(line), fix.time >= onBus?.time ?? fix.time { onBus = fix }
        isFixedOnBus = line.source == Self.fixedSource && line.via == nil && line.data != nil
        withdrawOutdatedPosition()
    }

    func refresh() {
        dropReceiver()
        poller.stop()
        switch plan {
        case .fixed(let position):
            let fix = Fix(position: position, accuracy: .metres(0))
            offer(Line(at: .now, topic: Topic.location, data: fix.data, ttlSeconds: .max, source: Self.fixedSource))
            service.report(Status(.ok, Self.fixedSource))
        case .gpsd, .geoclue:
            poller.restart()
            if need == .nothing { reportRest() }
        case nil:
            service.report(Status(.idle, "not set up: run \"opp config set location geoclue\" (or gpsd, or a place)"))
        }
    }

    func follow(_ need: SensorDemand) {
        guard need != poller.need else { return }
        poller.need = need
        guard hasReceiver else { return }
        guard poller.isFetching else {
            if staysOn || poller.trouble != nil { poller.fetchSoon() }
            return reportRest()
        }
        let isStillSearching = need != .nothing && !hasFix
        if staysOn || isStillSearching || poller.isAwaited { limitSearch() } else { switchOff() }
    }

    func freshen(_ topics: [String], then done: @escaping (Bool) -> Void) {
        poller.fetchOnce(unlessWithin: .minutes(1), then: done)
    }

    private var hasReceiver: Bool { if case .fixed = plan { false } else { plan != nil } }
    private var need: SensorDemand { poller.need }
    private var staysOn: Bool { need == .untold || (need.demand?.every ?? .longest) <= Demand.continuous }

    /// The status while the receiver is off. Trouble with it stays on show for as long as a fix is needed.
    private func reportRest() {
        if need == .nothing { return service.report(.unneeded) }
        if !staysOn { service.reportWaiting("asleep until the next fix is due") }
    }

    private func dropReceiver() {
        receiver = nil
        published = nil
        giveUp.cancel()
    }

    private func switchOff() {
        dropReceiver()
        if hasFix { return poller.finish(.succeeded(nextIn: .zero)) }
        // With no demand there is nothing to try again for, and the next look must not have to wait.
        poller.finish(need == .nothing ? .abandoned : .failed(Fault("there is no fix")))
    }

    /// Without any demand, as in a shell pipeline, the receiver stays on for good.
    private func limitSearch() {
        if need != .untold, !giveUp.isSet { giveUp.set(after: Self.longestSearch) }
    }

    private func switchOn() {
        hasFix = false
        limitSearch()
        switch plan {
        case .gpsd(let address, let silence):
            service.reportWaiting("waiting for a fix from gpsd at \(address)")
            receiver = GpsdClient(address, silence: silence, on: service.loop) { [unowned self] in
                handle($0, from: "gpsd")
            }
        case .geoclue(let silence):
            service.reportWaiting("waiting for a fix from GeoClue")
            receiver = GeoClueClient(silence: silence, on: service.loop) { [unowned self] in handle($0, from: "GeoClue")
            }
        case .fixed, nil:
            break
        }
    }

    private func makePlan(_ config: Config, places: Places) throws -> Plan? {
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
            hasFix = false
            service.report(status)
            poller.answerAskers()
        case .fix(let fix, let time):
            defer { pace(after: fix) }
            guard isWorthPublishing(fix) else { return }
            published = (fix, .now)
            offer(Line(at: time, topic: Topic.location, data: fix.data, source: source))
            service.report(Status(.ok, source))
        }
    }

    /// Another source, such as a phone, may have a better fix on the bus.
    private func offer(_ line: Line) {
        if onBus?.line.via == nil || (try? Reading(line))?.yields(to: onBus, now: Timestamp.now.instant) != true {
            service.link.publish(line)
        }
    }

    private func pace(after fix: Fix) {
        let isFirst = !hasFix
        let isGood = (fix.accuracy ?? Self.goodAccuracy) <= Self.goodAccuracy
        hasFix = true
        poller.resume(fromReadingAged: .zero, nextIn: .zero)
        if staysOn || isGood { poller.answerAskers() }
        if staysOn {
            // GeoClue tells only of moves, so its silence says nothing.
            if need != .untold, case .gpsd = plan { giveUp.set(after: Self.longestSearch) } else { giveUp.cancel() }
        } else if isGood || isFirst {
            // The receiver is still inside its own handler here, so it cannot go at once.
            giveUp.set(after: isGood ? .zero : Self.longestSharpening)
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
