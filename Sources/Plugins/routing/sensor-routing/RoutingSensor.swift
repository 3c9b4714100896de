import Bus
import Daemon
import EventLoop
import HTTP
import Sensing
import Settings

/// Asks for the routes to the destinations that are demanded, one at a time, and publishes all that it knows as `routing`.
final class RoutingSensor: Sensor {
    /// Public servers allow a request a second.
    private static let leastGap = Span.seconds(1)

    let usesNetwork = true
    private let service: Service
    private let uplink: Uplink
    private var server: RoutingServer?
    private var client: HTTPClient?
    private var position: Coordinate?
    private var home: Coordinate?
    private var destinations: [Destination] = []
    /// What is on the bus, so that a restart costs no request.
    private var published: JSONObject?
    private var routing: Routing?
    private lazy var timer = Timer(on: service.loop) { [unowned self] in plan() }
    private lazy var poller = Poller(on: service.loop) { [unowned self] in
        askNext()
    } finished: { [unowned self] in
        service.heapTrimmer.schedule()
        plan()
    }

    init(service: Service, uplink: Uplink) {
        self.service = service
        self.uplink = uplink
        service.followsDemand = true
    }

    func configure(_ config: Config, places: Places) throws {
        home = places.named(Place.homeName)?.centre
        let new = try RoutingServer(config)
        if new != server {
            server = new
            client = nil
            poller.stop()
            poller.restart()
            resume()
        }
        plan()
    }

    /// Goes on from the routes that are on the bus, unless they are another server's or for another way of travel.
    private func resume() {
        guard let server else { return }
        let held = published?["server"] == server.identity.json ? try? Routing(data: published ?? [:]) : nil
        routing = held?.mode == server.mode ? held : Routing(mode: server.mode, routes: [], credit: server.credit)
        if published != nil, routing != held { publish() }
    }

    func receive(_ line: Line) {
        if line.topic == Topic.routing { published = line.data }
        guard line.topic == Topic.location, let fix = try? Fix(data: line.data ?? [:]) else { return }
        position = fix.position
        plan()
    }

    func follow(_ need: SensorDemand) {
        destinations = need.demand?.destinations ?? []
        plan()
    }

    func refresh() {
        poller.wake()
        plan()
    }

    func freshen(_ topics: [String], then done: @escaping (Bool) -> Void) { done(false) }

    /// The trip that is to be asked for first.
    private var next: (origin: Coordinate, destination: Destination, time: Instant)? {
        guard let routing, routing.mode != .transit, let origin = position ?? home else { return nil }
        let now = Timestamp.now.instant
        let all = destinations.compactMap { destination in
            routing.timeToAsk(from: origin, to: destination, at: now).map {
                (origin: origin, destination: destination, time: max($0, now))
            }
        }
        return all.min { $0.time < $1.time }
    }

    private func plan() {
        routing?.dropOldRoutes(at: Timestamp.now.instant)
        let time = server == nil ? nil : next?.time
        let isDue = time.map { $0 <= Timestamp.now.instant } ?? false
        timer.set(at: isDue ? nil : time)
        poller.need = isDue ? .untold : .nothing
        service.report(status(isDue: isDue))
    }

    private func status(isDue: Bool) -> Status {
        guard let server else {
            return Status(.idle, "not set up: it needs the setting routing.valhalla or routing.osrm")
        }
        guard server.mode != .transit else {
            return Status(.idle, "it knows no public transport, so those trips are estimated")
        }
        if isDue, let trouble = poller.trouble { return trouble }
        return destinations.isEmpty ? .unneeded : Status(.ok, server.credit)
    }

    private func askNext() {
        guard let server, let next, next.time <= Timestamp.now.instant else { return poller.finish(.abandoned) }
        if let obstacle = uplink.obstacle { return poller.finish(.blocked(obstacle)) }
        let client = client ?? HTTPClient(on: service.loop)
        self.client = client
        client.send(server.request(from: next.origin, to: next.destination.position)) { [unowned self] result in
            do {
                let duration = try server.duration(in: result.get())
                routing?.routes.append(
                    Route(from: next.origin, to: next.destination, duration: duration, askedAt: Timestamp.now.instant))
                publish()
                poller.finish(.succeeded(nextIn: Self.leastGap, respite: Self.leastGap))
            } catch {
                poller.finish(.failed(error))
            }
        }
    }

    private func publish() {
        published = routing?.data.setting("server", to: server?.identity.json)
        service.link.publish(Line(at: .now, topic: Topic.routing, data: published, source: "sensor-routing"))
    }
}
