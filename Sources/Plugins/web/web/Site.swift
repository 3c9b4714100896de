import Bus
import Client
import Daemon
import EventLoop
import HTTPServer
import Settings
import Text
import WebAccess

/// Joins the browser to the bus: it hands requests to workers, and tells open pages what has changed.
final class Site {
    private static let idleTime = Duration.seconds(900)

    private let loop: EventLoop
    private let bus: String
    private let gate: Gate
    private let workers: Workers
    /// A plugin may wait long for its server, and must hold up neither the app nor another plugin.
    private var pluginWorkers: [String: Workers] = [:]

    private let link: BusLink
    private let endsWhenIdle: Bool
    private var server: HTTPServer?
    private var files: PluginWatch?
    private var streams: [(exchange: HTTPServer.Exchange, device: String?)] = []
    private var changed: Set<String> = []
    private var isWatched = false
    private var toldAt = ContinuousClock.now
    private lazy var brake = GuessBrake(on: loop)
    private lazy var telling = Timer(on: loop) { [unowned self] in tell() }
    private lazy var idling = Timer(on: loop) { [unowned self] in endIfIdle() }

    init(_ listener: Listener, token: String, bus: String, endsWhenIdle: Bool) throws {
        loop = try EventLoop()
        // Before any thread starts, so that none of them takes the signals.
        try loop.stopOnTermination()
        self.bus = bus
        self.endsWhenIdle = endsWhenIdle
        gate = Gate(token: token, port: listener.port)
        workers = try Workers(count: 4, on: loop)
        link = BusLink(path: bus, topics: ["#"], isQuiet: true, on: loop)
        server = try HTTPServer(listener, bodyLimit: 2 << 20, on: loop) { [unowned self] in handle($0, $1) }
        // With no evaluator, a command lets go of the lock when it has made its change.
        let watched = [Paths().database + ".lock", Devices.path(in: Paths())]
        files = try PluginWatch(Paths(), alsoWatching: watched, on: loop) { [unowned self] in
            endStreamsOfStrangers()
            note("files")
        }
    }

    func run() throws {
        try link.start { [unowned self] event in
            switch event {
            case .line(let line):
                if line.topic == Topic.evaluatorStatus { isWatched = line.data?["state"] != "stopped" }
                // The pages' own questions must not make them ask again.
                if !line.isQuestion { note(line.topic) }
            case .lost, .synced:
                if case .lost = event { isWatched = false }
                note("bus")
            }
        }
        if endsWhenIdle { idling.set(after: Self.idleTime) }
        try loop.run()
    }

    private func workers(for request: HTTPRequest) -> Workers {
        guard let name = Topic.name(in: request.path, after: "/api/plugin/"),
            Plugins.bundled.contains(where: { $0.commands.contains { $0.name == name } })
        else { return workers }
        pluginWorkers[name] = pluginWorkers[name] ?? (try? Workers(count: 3, on: loop))
        return pluginWorkers[name] ?? workers
    }

    private func handle(_ request: HTTPRequest, _ answer: HTTPServer.Exchange) {
        let catalogue = Catalogue.named(Catalogue.userLanguage)
        do {
            switch try Catalogue.$current.withValue(catalogue, operation: { try gate.judge(request) }) {
            case .admit(let device): serve(request, to: device, in: catalogue, answer)
            case .answer(let page): answer(page)
            case .wrongGuess(let refusal): brake.hold { answer(refusal) }
            }
        } catch {
            // Whoever asks has not been let in, so the cause goes only to the log.
            Console.log("\(error)")
            answer(HTTPResponse("The paired devices cannot be looked up.", status: 500))
        }
    }

    private func serve(
        _ request: HTTPRequest, to device: Device?, in catalogue: Catalogue?, _ answer: HTTPServer.Exchange
    ) {
        if endsWhenIdle { idling.set(after: Self.idleTime) }
        guard request.path != "/events" else {
            streams.append((answer, device?.id))
            return tell()
        }
        workers(for: request).run { [bus, key = gate.calendarKey, port = gate.port] in
            var page = Catalogue.$current.withValue(catalogue) {
                Routes(session: Session(bus: bus), device: device, calendarKey: key, port: port).page(for: request)
            }
            if device != nil { page.headers["Set-Cookie"] = Gate.renewedCookie(in: request) }
            return page
        } then: {
            answer($0)
        }
    }

    /// A device that has been removed must hear no more.
    private func endStreamsOfStrangers() {
        guard streams.contains(where: { $0.device != nil }) else { return }
        let isReachable = (try? Config(Paths()).optional(PublicAddress.setting)) != nil
        let paired = isReachable ? ((try? Devices(Paths()))?.all ?? []).map(\.id) : []
        streams.removeAll { exchange, device in
            guard let device, !paired.contains(device) else { return false }
            exchange.endStream()
            return true
        }
    }

    /// Changes that come together are told together, and a flood no more than a few times a second.
    private func note(_ topic: String) {
        guard !streams.isEmpty else { return }
        if changed.count < 100 { changed.insert(topic) }
        if !telling.isSet { telling.set(after: max(.milliseconds(20), toldAt + .milliseconds(250) - .now)) }
    }

    private func tell() {
        streams.removeAll { !$0.exchange.isOpen }
        let news = JSONObject(["watching": isWatched, "topics": changed.sorted()])
        for stream in streams { stream.exchange.send(event: news.json.description) }
        changed = []
        toldAt = .now
    }

    private func endIfIdle() {
        tell()
        if streams.isEmpty { loop.stop() } else { idling.set(after: Self.idleTime) }
    }
}
