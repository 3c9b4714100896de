import Bus
import Daemon
import EventLoop
import MailClient
import Sensing
import Settings
import Text

/// Checks the inbox when the server says so, and otherwise every 5 min while it is empty and every 30 while it is not.
final class MailChecker {
    /// Servers end an IDLE after 30 min.
    private static let idleLife = Duration.seconds(1500)

    private let service: Service
    private let workers: Workers
    private let uplink: Uplink
    private let notice: Notice
    private var account: MailAccount?
    private var published: MailState?

    private var isChecking = false
    /// A check is about to be made, and the usual interval must not put it off.
    private var isCheckDue = false
    private var isDenied = false
    private var idle: (watch: Watch, connection: Idle)?
    private var stateWatch: PathWatch?
    private var backoff = (
        check: Backoff(from: .seconds(5), to: .seconds(300)), idle: Backoff(from: .seconds(1), to: .seconds(1800))
    )
    private lazy var checking = Timer(on: service.loop) { [unowned self] in check() }
    private lazy var idling = Timer(on: service.loop) { [unowned self] in startIdle() }

    init(bus: String) throws {
        service = try Service(name: "mail", bus: bus, topics: Notice.topics + [Topic.gap])
        workers = try Workers(count: 1, on: service.loop)
        uplink = Uplink(on: service.loop)
        notice = Notice(service: service)
    }

    func run() throws {
        uplink.onChange = { [unowned self] in restart() }
        try service.watchConfig { [unowned self] in configure() }
        stateWatch = try PathWatch([MailState.path], on: service.loop) { [unowned self] in
            if !isChecking { publish(isNews: false) }
        }
        try service.run { [unowned self] event in
            notice.handle(event)
            if case .synced = event { configure() }
            if case .line(let line) = event, line.topic == Topic.gap { restart() }
        }
    }

    private func configure() {
        do {
            let config = try Config(service.paths)
            try uplink.configure(isWifiOnly: config.value(.wifiOnly))
            let old = account
            var new = try MailAccount(config)
            account = new
            // A refresh token changes by itself as it is used.
            if new?.signIn != .password, !isDenied { new?.secret = old?.secret ?? "" }
            guard new != old || new == nil else { return }
            isDenied = false
            restart()
        } catch { service.report(Status(.failing, "\(error)")) }
    }

    private func restart() {
        idle = nil
        guard account != nil else {
            if exchange(&published, with: nil) != nil { service.link.publish(Line(topic: "mail", data: nil)) }
            return service.report(Status(.idle, "not set up: run \"opp mail setup ADDRESS\""))
        }
        service.reportWaiting("checking the inbox")
        checkSoon(after: .zero)
        idling.set(after: .milliseconds(10))
    }

    private func checkSoon(after delay: Duration = .milliseconds(200)) {
        isCheckDue = true
        checking.set(after: delay)
    }

    private func check() {
        isCheckDue = false
        guard let account else { return }
        guard !isChecking else { return checkSoon() }
        if let obstacle = uplink.obstacle { return service.report(obstacle) }
        isChecking = true
        workers.run {
            Result {
                let inbox = try Inbox(account)
                let wasEmpty = inbox.state.waiting == 0
                try inbox.check()
                return wasEmpty
            }
        } then: { [unowned self] result in
            isChecking = false
            do {
                try publish(isNews: result.get())
                isDenied = false
                backoff.check.reset()
                service.report(Status(.ok, published?.current == nil ? "empty" : "a message is waiting"))
            } catch {
                isDenied = error is Denial
                let wait = isDenied ? .seconds(3600) : backoff.check.next()
                checking.set(after: wait)
                service.report(Status(.failing, "\(error)"))
            }
            service.heapTrimmer.schedule()
        }
    }

    /// Nothing of what a message says goes on the bus.
    private func publish(isNews: Bool) {
        guard let account, let state = try? MailState(of: account), let waiting = state.waiting else { return }
        let now = Timestamp.now.instant
        if !isCheckDue, !checking.isSet || (state.current == nil) != (published?.current == nil) {
            checking.set(after: .seconds(state.current == nil ? 300 : 1800))
        }
        if state.current == nil || state.shown == state.current {
            notice.withdraw()
        } else if isNews {
            notice.post(about: state.current?.hash ?? "")
        }
        guard
            (state.current, waiting, state.checkedAt) != (
                published?.current, published?.waiting ?? -1, published?.checkedAt
            )
        else { return }
        published = state
        let data = JSONObject([
            "waiting": waiting, "oldest_age_s": state.current?.arrived.map { max(now - $0, .zero) } ?? .zero,
        ])
        service.link.publish(Line(at: .now, topic: "mail", data: data, ttlSeconds: 5400, source: "mail"))
    }

    private func startIdle() {
        idle = nil
        guard let account, account.isIMAP, uplink.obstacle == nil else { return }
        guard !isDenied else { return idling.set(after: Self.idleLife) }
        workers.run {
            Result { try Idle(account) }
        } then: { [unowned self] result in
            guard account.incoming == self.account?.incoming else { return }
            do {
                guard let connection = try result.get() else { return }
                idle = try (
                    Watch(number: connection.socket, for: .readable, on: service.loop) { [unowned self] _ in listen() },
                    connection
                )
                idling.set(after: Self.idleLife)
                // For whatever came before it was listening.
                checkSoon(after: .zero)
            } catch { idling.set(after: backoff.idle.next()) }
        }
    }

    private func listen() {
        do {
            if try idle?.connection.hasNews() == true { checkSoon() }
            backoff.idle.reset()
        } catch {
            idle = nil
            idling.set(after: backoff.idle.next())
        }
    }
}
