import Bus
import Client
import Daemon
import EventLoop
import Settings
import Syncing

/// Keeps the server's feed of the plan up to date, while the user has one.
final class FeedPublisher {
    /// The lines after which a slot may have moved.
    private static let causes = [
        "do/", Topic.alert, Topic.forecast, Topic.calendarPrefix, Topic.demandPrefix, Topic.tick, Topic.gap,
    ]
    /// Calendar apps ask seldom, so changes are gathered.
    private static let interval = Duration.seconds(120)

    private let bus: String
    private let service: Service
    private let workers: Workers
    private var key: String?
    private var published: String?
    private var lookedAt = ContinuousClock.now - interval
    private lazy var soon = Timer(on: service.loop) { [unowned self] in publish() }

    init(bus: String, service: Service, workers: Workers) {
        self.bus = bus
        self.service = service
        self.workers = workers
    }

    /// The key is nil while there is no feed, or the server must not be called.
    func restart(key: String?) {
        self.key = key
        published = nil
        if key == nil { soon.cancel() } else { soon.set(after: .seconds(1)) }
    }

    func note(_ line: Line) {
        guard key != nil, !soon.isSet, !line.isQuestion, Self.causes.contains(where: line.topic.hasPrefix) else {
            return
        }
        soon.set(after: max(.seconds(1), lookedAt + Self.interval - .now))
    }

    private func publish() {
        lookedAt = .now
        workers.run { [bus, published] in
            Result<String?, any Error> {
                let session = Session(bus: bus)
                let calendar = try session.engine().planCalendar
                guard let key = try Config(session.paths).optional(.accountFeed) else { return nil }
                if calendar != published { try session.publish(calendar, key: key) }
                return calendar
            }
        } then: { [unowned self] result in
            do {
                published = try result.get()
            } catch {
                Console.log("the feed of the plan is out of date: \(error)")
                if key != nil { soon.set(after: .seconds(900)) }
            }
        }
    }
}
