import Bus
import Client
import Daemon
import EventLoop
import Glibc
import HTTP
import Sensing
import Settings
import Sharing
import Syncing
import Text

/// Holds one request open for the server's news, and syncs when either side has changed.
final class Agent {
    private static let edits = [
        "do/opp/", "do/place/", "do/activity/", "do/import", "do/plan", "do/undo", Topic.answer, Topic.pomodoro,
        Topic.snapshot,
    ]

    private let bus: String
    private let service: Service
    private let workers: Workers
    private let uplink: Uplink
    private let readings: FriendReadings
    private let presencePublisher: PresencePublisher
    private let feedPublisher: FeedPublisher
    private var feedKey: String?
    private var server: Server?
    private var identity: [String?] = []
    private var client: HTTPClient?
    private var mark = ""
    private var lastAccess: [String] = []
    private var outcome: Sync.Outcome?
    private var faults: (news: String?, sync: String?)
    private var isSyncing = false
    private var backoff = (
        news: Backoff(from: .seconds(1), to: .seconds(300)), sync: Backoff(from: .seconds(5), to: .seconds(1800))
    )
    private lazy var listening = Timer(on: service.loop) { [unowned self] in listen() }
    private lazy var syncing = Timer(on: service.loop) { [unowned self] in sync() }

    init(bus: String) throws {
        self.bus = bus
        service = try Service(name: "account", bus: bus, topics: ["#"])
        workers = try Workers(count: 1, on: service.loop)
        uplink = Uplink(on: service.loop)
        readings = FriendReadings(on: service.link)
        feedPublisher = FeedPublisher(bus: bus, service: service, workers: workers)
        presencePublisher = PresencePublisher(bus: bus, service: service, workers: workers)
    }

    func run() throws {
        uplink.onChange = { [unowned self] in restart() }
        try service.watchConfig { [unowned self] in configure() }
        try service.run { [unowned self] event in
            switch event {
            case .synced: configure()
            case .line(let line) where line.topic == Topic.gap: restart()
            case .line(let line):
                readings.note(line)
                presencePublisher.note(line)
                feedPublisher.note(line)
                // The edits that this plugin sends have a stamp, and those of other sources have none.
                if line.topic == "do/sync", line.data?["stamp"] == nil { syncSoon() }
                if !line.isQuestion, Self.edits.contains(where: line.topic.hasPrefix) { syncSoon() }
            case .lost: break
            }
        }
    }

    private func configure() {
        do {
            let config = try Config(service.paths)
            try uplink.configure(isWifiOnly: config.value(.wifiOnly))
            let new = try [config.optional(.accountServer), config.optional(.accountToken)]
            feedKey = try config.optional(.accountFeed)
            restartFeed()
            guard new != exchange(&identity, with: new) else { return syncSoon() }
            server = nil
            outcome = nil
            faults.news = nil
            faults.sync = nil
            do { server = try Server(config) } catch { faults.news = new.contains(nil) ? nil : "\(error)" }
            if server == nil { take([]) }
            restart()
        } catch { service.report(Status(.failing, "\(error)")) }
    }

    private func restart() {
        client = nil
        mark = ""
        listening.set(after: .zero)
        syncSoon()
        restartFeed()
        report()
    }

    private func restartFeed() { feedPublisher.restart(key: server != nil && uplink.obstacle == nil ? feedKey : nil) }

    private func listen() {
        guard let server, uplink.obstacle == nil else { return }
        var request = server.request("GET", "news?seen=" + mark.percentEncoded)
        if !mark.isEmpty { request.timeout = .minutes(5) }
        client = HTTPClient(on: service.loop)
        client?.send(request) { [unowned self] result in
            do {
                let news = try server.read(result.get())
                let isNews = try news.required("mark") != mark
                mark = try news.required("mark")
                try take(news.required("friends"))
                let access =
                    try (news.optional("devices") ?? [])
                    + news.required("friends", as: [Friend].self).map {
                        "\($0.id ?? "") \($0.version ?? 0) \($0.favours.map(\.id))"
                    }
                // A sync also has this device remember who has been shut out.
                if news["revision"] != outcome?.revision.json || faults.news != nil || access != lastAccess {
                    syncSoon()
                }
                lastAccess = access
                faults.news = nil
                backoff.news.reset()
                listening.set(after: isNews ? .milliseconds(100) : .seconds(5))
            } catch {
                faults.news = "\(error)"
                mark = ""
                // Only a new sign-in helps then, and that changes the settings.
                if (error as? Server.Refusal)?.status == 401 {
                    askForSignIn()
                } else {
                    listening.set(after: backoff.news.next())
                }
            }
            report()
        }
    }

    private func take(_ friends: [Friend]) {
        readings.publish(friends)
        presencePublisher.follow(Share(unionOf: friends.compactMap(\.share)))
    }

    /// The id is that of the dead token, so it is shown once.
    private func askForSignIn() {
        take([])
        // Signing out on this device ends the token a moment before it is removed.
        workers.run { [bus] in
            usleep(1_000_000)
            return try? Session(bus: bus).config().optional(.accountToken)
        } then: { [unowned self] token in
            guard let token, token == identity.last else { return }
            let alert = inUserLanguage {
                Alert(
                    id: "sign-in " + token.fingerprint, kind: "fault", title: tr("Opportunity has stopped syncing"),
                    body: tr("sign in again with \"opp account login\"; your changes are kept until then"), because: [])
            }
            service.link.publish(Line(topic: Topic.alert, data: alert.data))
        }
    }

    /// Edits that come together go together.
    private func syncSoon() {
        if server != nil { syncing.set(after: .seconds(1)) }
    }

    private func sync() {
        guard !isSyncing else { return syncSoon() }
        guard server != nil, uplink.obstacle == nil else { return }
        isSyncing = true
        workers.run { [bus] in
            Result { try Sync(Session(bus: bus)).run() }
        } then: { [unowned self] result in
            isSyncing = false
            do {
                outcome = try result.get()
                faults.sync = nil
                backoff.sync.reset()
            } catch {
                faults.sync = "\(error)"
                if (error as? Server.Refusal)?.status != 401, !syncing.isSet { syncing.set(after: backoff.sync.next()) }
            }
            service.heapTrimmer.schedule()
            report()
        }
    }

    private func report() {
        guard let server else {
            let absent = Status(.idle, "not signed in: run \"opp account login\"")
            return service.report(faults.news.map { Status(.failing, $0) } ?? absent)
        }
        if let obstacle = uplink.obstacle { return service.report(obstacle) }
        if let fault = faults.news ?? faults.sync { return service.report(Status(.failing, fault)) }
        guard let count = outcome?.conflicts.count else { return service.report(Status(.waiting, "syncing")) }
        service.report(
            Status(
                .ok,
                "in sync with \(server.url.urlHost)"
                    + (count == 0 ? "" : "; \(count.counting("conflict")): see \"opp sync\"")))
    }
}
