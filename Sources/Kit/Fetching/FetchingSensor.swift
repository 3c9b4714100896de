import Bus
import Daemon
import EventLoop
import Sensing
import Settings

/// Keeps fresh those of a plugin's sources that are needed, one request at a time.
final class FetchingSensor: Sensor {
    private final class Feed {
        /// It is the latest with its identity, which may have another position or timeout than the first.
        var source: Source
        let poller: Poller

        init(_ source: Source, poller: Poller) {
            self.source = source
            self.poller = poller
        }
    }

    let usesNetwork = true
    private let plugin: Plugin
    private let service: Service
    private let uplink: Uplink
    private let workers: Workers
    private let cache: ReadingCache
    private let wanted: [String]
    private var config: Config?
    private var position: Coordinate?
    private var places: Places = []
    private var need = SensorDemand.untold
    /// The topics that someone has looked at while no Opp needed them. Their sources rest between such looks.
    private var asked: [String] = []
    private var feeds: [Feed] = []
    /// The identity behind what each topic has on the bus.
    private var published: [String: String] = [:]
    private var fault: String?
    private var lacking: [String] = []
    private var isWaitingForDemand: Bool
    /// The evaluator answers a new sensor's status with its demand, which is worth a moment's wait.
    private lazy var patience = Timer(on: service.loop) { [unowned self] in
        isWaitingForDemand = false
        plan()
    }

    init(_ plugin: Plugin, service: Service, uplink: Uplink, wanted: [String], position: Coordinate?) throws {
        self.plugin = plugin
        self.service = service
        self.uplink = uplink
        self.wanted = wanted
        self.position = position
        workers = try Workers(count: 1, on: service.loop)
        cache = ReadingCache(folder: service.paths.folder(of: plugin.name))
        isWaitingForDemand = service.isOnBus
        service.followsDemand = true
        service.answersRefresh = true
        if isWaitingForDemand { patience.set(after: .seconds(2)) }
    }

    func configure(_ config: Config, places: Places) {
        self.config = config
        self.places = places
        plan()
    }

    func follow(_ need: SensorDemand) {
        self.need = need
        isWaitingForDemand = false
        plan()
    }

    func freshen(_ topics: [String], then done: @escaping (Bool) -> Void) {
        asked = (asked.filter { !topics.contains($0) } + topics).suffix(100)
        let before = published
        plan()
        let cameFromCache = published != before
        let wanted = feeds.filter { topics.contains($0.source.topic) }
        wanted.map(\.poller).fetchOnce(unlessWithin: wanted.map(\.source.interval)) { done($0 || cameFromCache) }
    }

    func refresh() {
        for feed in feeds where feed.poller.trouble != nil { feed.poller.wake() }
    }

    func receive(_ line: Line) {
        if line.topic == Topic.location, let fix = try? Fix(data: line.data ?? [:]) {
            guard position.map({ $0.distance(to: fix.position) > .metres(100) }) ?? true else { return }
            position = fix.position
            return plan()
        }
        guard let id = line.id, let context else { return }
        func reply(_ result: Result<JSONObject, any Error>) {
            do {
                try service.link.publish(Reply().line(to: id, with: result.get()))
            } catch {
                service.link.publish(Reply(refusing: error).line(to: id))
            }
        }
        do {
            guard let work = try plugin.answer(line, context) else { throw Fault("there is no command \(line.topic)") }
            if let obstacle = uplink.obstacle { throw Fault(obstacle.detail ?? "") }
            workers.run({ Result(catching: work) }, then: reply)
        } catch { reply(.failure(error)) }
    }

    /// The topics that Opps need now.
    private var demanded: [String] { isNeeded ? need.demand?.topics ?? wanted : [] }
    private var isNeeded: Bool { need != .nothing && !isWaitingForDemand }

    private var context: Plugin.Context? {
        let topics = demanded + asked.filter { !demanded.contains($0) }
        let home = places.named(Place.homeName)?.centre
        return config.map { Plugin.Context(config: $0, position: position ?? home, wanted: topics, places: places) }
    }

    /// A demand that names no topics is for all of them.
    private func isDemanded(_ source: Source) -> Bool {
        isNeeded && (need.demand?.topics?.contains(source.topic) ?? true)
    }

    private func plan() {
        guard let context else { return }
        var sources: [Source] = []
        fault = nil
        do {
            if isNeeded || !asked.isEmpty { sources = try plugin.sources(context) }
        } catch {
            fault = "\(error)"
        }
        sources.removeAll { !isDemanded($0) && !asked.contains($0.topic) }
        lacking = demanded.filter { topic in !sources.contains { $0.topic == topic } }
        for topic in lacking where fault == nil { withdraw(topic) }
        let old = feeds
        feeds = sources.map { source in old.first { $0.source.identity == source.identity } ?? start(source) }
        for (feed, source) in zip(feeds, sources) {
            feed.source = source
            feed.poller.need = isDemanded(source) ? .untold : .nothing
        }
        for feed in old where !feeds.contains(where: { $0 === feed }) { feed.poller.stop() }
        report()
    }

    private func start(_ source: Source) -> Feed {
        let poller = Poller(on: service.loop, pace: Poller.Pace(longestInterval: source.interval + .minutes(1))) {
            [unowned self] in
            fetch(identity: source.identity)
        } finished: { [unowned self] in
            service.heapTrimmer.schedule()
            report()
        }
        let now = Timestamp.now.instant
        let kept = source.isLocal ? nil : cache.load(source)
        if published[source.topic] != source.identity {
            if let (data, time) = kept, now < time + source.life {
                publish(data, of: source, readAt: time)
            } else {
                withdraw(source.topic)
            }
        }
        if let kept {
            poller.resume(fromReadingAged: now - kept.at, nextIn: source.wait(after: kept.at))
        } else {
            poller.restart()
        }
        return Feed(source, poller: poller)
    }

    private func fetch(identity: String) {
        guard let feed = feeds.first(where: { $0.source.identity == identity }) else { return }
        let source = feed.source
        let poller = feed.poller
        if !source.isLocal, let obstacle = uplink.obstacle { return poller.finish(.blocked(obstacle)) }
        let previous = cache.load(source)?.data
        workers.run {
            Result { try source.read(previous) }
        } then: { [unowned self] result in
            do {
                try keep(result.get(), of: source, isWanted: poller.isFetching)
                poller.finish(.succeeded(nextIn: source.wait(after: Timestamp.now.instant)))
            } catch {
                // The status of a source that rests is "idle", so this makes the cause stay as its last error.
                if poller.need == .nothing { service.report(Status(.failing, "\(source.topic): \(error)")) }
                poller.finish(.failed(error))
            }
        }
    }

    /// A reading that has ceased to be wanted while it was fetched still goes into the cache.
    private func keep(_ data: JSONObject, of source: Source, isWanted: Bool) throws {
        guard data.json.description.utf8.count < Line.maximumBytes - 2000 else {
            throw RetryableError("the reading is too large", wait: .hours(6))
        }
        let now = Timestamp.now.instant
        if !source.isLocal {
            Console.loggingFailure("a restart will fetch \(source.topic) again") {
                try cache.save(data, of: source, at: now)
            }
        }
        if isWanted { publish(data, of: source, readAt: now) }
    }

    private func withdraw(_ topic: String) {
        if published.removeValue(forKey: topic) != nil { service.link.publish(Line(at: .now, topic: topic, data: nil)) }
    }

    private func publish(_ data: JSONObject, of source: Source, readAt time: Instant) {
        published[source.topic] = source.identity
        service.link.publish(plugin.line(of: source, data, readAt: time))
    }

    private func report() {
        let active = feeds.filter { isDemanded($0.source) }
        let troubles = active.compactMap { feed in feed.poller.trouble.map { (topic: feed.source.topic, status: $0) } }
        if let fault { return service.report(Status(.failing, fault)) }
        if !lacking.isEmpty {
            return service.report(Status(.failing, "\(lacking.prefix(5).joined(separator: ", ")): \(plugin.hint)"))
        }
        guard let first = troubles.first else {
            guard active.isEmpty else { return service.report(Status(.ok)) }
            let isUnset = need == .untold && !isWaitingForDemand
            return service.report(isUnset ? Status(.idle, plugin.hint) : .unneeded)
        }
        let detail = troubles.prefix(5).map { "\($0.topic): \($0.status.detail ?? "")" }.joined(separator: "; ")
        service.report(Status(first.status.state, detail, retryAt: first.status.retryAt))
    }
}
