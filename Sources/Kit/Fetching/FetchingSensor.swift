import Bus
import Daemon
import EventLoop
import Sensing
import Settings

/// Keeps fresh those of a plugin's sources that are needed, one request at a time.
final class FetchingSensor: Sensor {
    private final class Feed {
        let source: Source
        var poller: Poller?
        var trouble: Status?

        init(_ source: Source) { self.source = source }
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
    private var home: Coordinate?
    private var need = SensorDemand.untold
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
        if isWaitingForDemand { patience.set(after: .seconds(2)) }
    }

    func configure(_ config: Config, places: [Place]) {
        self.config = config
        home = places.named(Place.homeName)?.centre
        plan()
    }

    func follow(_ need: SensorDemand) {
        self.need = need
        isWaitingForDemand = false
        plan()
    }

    func freshen(then done: @escaping (Bool) -> Void) { done(false) }

    func refresh() {
        for feed in feeds where feed.trouble != nil { feed.poller?.wake() }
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
                try service.link.publish(Line(topic: Topic.replyPrefix + id, data: Reply().data + result.get()))
            } catch {
                service.link.publish(Reply(error: "\(error)").line(to: id))
            }
        }
        do {
            guard let work = try plugin.answer(line, context) else { throw Fault("there is no command \(line.topic)") }
            if let obstacle = uplink.obstacle { throw Fault(obstacle.detail ?? "") }
            workers.run({ Result(catching: work) }, then: reply)
        } catch { reply(.failure(error)) }
    }

    private var context: Plugin.Context? {
        config.map { Plugin.Context(config: $0, position: position ?? home, wanted: need.demand?.topics ?? wanted) }
    }

    private func plan() {
        guard let context else { return }
        var sources: [Source] = []
        fault = nil
        do { if need != .nothing, !isWaitingForDemand { sources = try plugin.sources(context) } } catch {
            fault = "\(error)"
        }
        if let topics = need.demand?.topics { sources.removeAll { !topics.contains($0.topic) } }
        lacking = context.wanted.filter { topic in
            need != .nothing && !isWaitingForDemand && !sources.contains { $0.topic == topic }
        }
        for topic in lacking where fault == nil && published.removeValue(forKey: topic) != nil {
            service.link.publish(Line(at: .now, topic: topic, data: nil))
        }
        feeds = sources.map { source in feeds.first { $0.source.identity == source.identity } ?? start(source) }
        report()
    }

    private func start(_ source: Source) -> Feed {
        let feed = Feed(source)
        let now = Timestamp.now.instant
        feed.poller = Poller(on: service.loop) { [unowned self, unowned feed] in fetch(feed) }
        feed.poller?.longestInterval = source.interval
        let kept = source.isLocal ? nil : cache.load(source)
        if let (data, time) = kept, now < time + source.life {
            publish(data, of: source, readAt: time)
        } else if published.removeValue(forKey: source.topic) != nil {
            service.link.publish(Line(at: .now, topic: source.topic, data: nil))
        }
        feed.poller?.hurry(after: kept.map { min($0.at + source.interval - now, source.interval) } ?? .zero)
        return feed
    }

    private func fetch(_ feed: Feed) {
        let source = feed.source
        if !source.isLocal, let obstacle = uplink.obstacle {
            feed.trouble = obstacle
            return report()
        }
        let previous = cache.load(source)?.data
        workers.run {
            Result { try source.read(previous) }
        } then: { [unowned self, weak feed] result in
            let now = Timestamp.now.instant
            do {
                let data = try result.get()
                guard data.json.description.utf8.count < Line.maximumBytes - 2000 else {
                    throw RetryableError("the reading is too large", wait: .hours(6))
                }
                if !source.isLocal { try? cache.save(data, of: source, at: now) }
                if feed != nil { publish(data, of: source, readAt: now) }
                feed?.trouble = nil
                feed?.poller?.succeeded(nextIn: source.interval)
            } catch {
                feed?.trouble = feed?.poller?.failed(error)
            }
            feed?.poller?.release()
            report()
        }
    }

    private func publish(_ data: JSONObject, of source: Source, readAt time: Instant) {
        published[source.topic] = source.identity
        service.link.publish(plugin.line(of: source, data, readAt: time))
    }

    private func report() {
        let troubles = feeds.compactMap { feed in feed.trouble.map { (topic: feed.source.topic, status: $0) } }
        if let fault { return service.report(Status(.failing, fault)) }
        if !lacking.isEmpty {
            return service.report(Status(.failing, "\(lacking.prefix(5).joined(separator: ", ")): \(plugin.hint)"))
        }
        guard let first = troubles.first else {
            let isUnset = need == .untold && !isWaitingForDemand
            return service.report(!feeds.isEmpty ? Status(.ok) : isUnset ? Status(.idle, plugin.hint) : .unneeded)
        }
        let detail = troubles.prefix(5).map { "\($0.topic): \($0.status.detail ?? "")" }.joined(separator: "; ")
        service.report(Status(first.status.state, detail, retryAt: first.status.retryAt))
    }
}
