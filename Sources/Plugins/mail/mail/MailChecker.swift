import Bus
import Client
import Daemon
import EventLoop
import MailClient
import Sensing
import Settings
import Text

/// Checks the inbox when the server says so, and otherwise every 5 min while it is empty and every 30 while it is not.
final class MailChecker: Sensor {
    /// Servers end an IDLE after 30 min.
    private static let idleLife = Duration.seconds(1500)

    private static let pace = Poller.Pace(retries: .seconds(5)...(.minutes(5)))

    let usesNetwork = true
    private let service: Service
    private let workers: Workers
    private let uplink: Uplink
    private let notice: Notice
    private var account: MailAccount?
    private var published: MailState?
    private var isDenied = false
    private var hasHeardNews = false
    private var idle: (watch: Watch, connection: Idle)?
    private var stateWatch: PathWatch?
    private var idleBackoff = Backoff(from: .seconds(1), to: .seconds(1800))
    private lazy var idling = Timer(on: service.loop) { [unowned self] in startIdle() }
    private lazy var poller = Poller(on: service.loop, pace: Self.pace) { [unowned self] in
        check()
    } finished: { [unowned self] in
        service.heapTrimmer.schedule()
        reportStatus()
    }

    init(service: Service, uplink: Uplink) throws {
        self.service = service
        self.uplink = uplink
        workers = try Workers(count: 1, on: service.loop)
        notice = Notice(service: service)
        stateWatch = try PathWatch([MailState.path], on: service.loop) { [unowned self] in followUser() }
    }

    func configure(_ config: Config, places: Places) throws {
        let old = account
        var new = try MailAccount(config)
        account = new
        // A refresh token changes by itself as it is used.
        if new?.signIn != .password, !isDenied { new?.secret = old?.secret ?? "" }
        guard new != old || new == nil else { return }
        isDenied = false
        if new != nil { poller.restart() }
        refresh()
    }

    func observe(_ event: LinkEvent) { notice.handle(event) }
    func receive(_ line: Line) {}

    /// Mail is checked whether any Opp asks about it or not.
    func follow(_ need: SensorDemand) {}
    func freshen(_ topics: [String], then done: @escaping (Bool) -> Void) { done(false) }

    func refresh() {
        idle = nil
        guard account != nil else {
            if !poller.isFetching { poller.stop() }
            if exchange(&published, with: nil) != nil { service.link.publish(Line(topic: "mail", data: nil)) }
            return service.report(Status(.idle, "not set up: run \"opp mail setup ADDRESS\""))
        }
        service.reportWaiting("checking the inbox")
        poller.wake()
        idling.set(after: .milliseconds(10))
    }

    private var interval: Span { published?.current == nil ? .minutes(5) : .minutes(30) }

    private func check() {
        guard let account else { return poller.stop() }
        if let obstacle = uplink.obstacle { return poller.finish(.blocked(obstacle)) }
        let wasTold = exchange(&hasHeardNews, with: false)
        workers.run {
            Result {
                let inbox = try Inbox(account, in: Session(bus: nil))
                let wasEmpty = inbox.state.waiting == 0
                try inbox.check()
                return wasEmpty
            }
        } then: { [unowned self] result in
            do {
                let before = published?.waiting
                try publish(isNews: result.get())
                // A server tells of a removal only if it has told of that message. Where it has not yet, listening starts anew.
                if idle != nil, !wasTold, published?.waiting != before { idling.set(after: .zero) }
                isDenied = false
                poller.finish(.succeeded(nextIn: interval))
            } catch {
                isDenied = error is Denial && account == self.account
                poller.finish(.failed(isDenied ? RetryableError("\(error)", wait: .hours(1)) : error))
            }
        }
    }

    private func reportStatus() {
        guard account != nil else { return }
        service.report(poller.trouble ?? Status(.ok, published?.current == nil ? "empty" : "a message is waiting"))
    }

    /// `opp mail` or the app has changed the state, as by deleting a message.
    private func followUser() {
        guard account != nil, !poller.isFetching else { return }
        let before = interval
        do {
            try publish(isNews: false)
        } catch {
            return service.report(Status(.failing, "\(error)"))
        }
        if interval != before { poller.resume(fromReadingAged: .zero, nextIn: interval) }
    }

    /// Nothing of what a message says goes on the bus.
    private func publish(isNews: Bool) throws {
        guard let account else { return }
        let state = try MailState(of: account)
        guard let waiting = state.waiting else { return }
        let now = Timestamp.now.instant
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
                poller.fetchSoon()
            } catch { idling.set(after: idleBackoff.next()) }
        }
    }

    private func listen() {
        do {
            if try idle?.connection.hasNews() == true {
                hasHeardNews = true
                poller.fetchSoon()
            }
            idleBackoff.reset()
        } catch {
            idle = nil
            idling.set(after: idleBackoff.next())
        }
    }
}
