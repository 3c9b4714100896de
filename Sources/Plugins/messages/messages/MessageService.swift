import Bus
import Daemon
import EventLoop
import Linux
import Messaging
import Settings
import Text

/// Joins the modem or the phone, the desktop and the bus. No text of a message goes on the bus.
final class MessageService {
    private let service: Service
    private let requests: Requests
    private(set) var config: Config
    let store: MessageStore
    /// Nil while messages are off.
    private(set) var route: MessageRoute?
    private var isOn: Bool { route != nil }
    private var lock: FileLock?
    /// The notifier's requests, by their alerts.
    private var askers: [String: String] = [:]
    private lazy var modem = Modem(for: self, on: service.loop)
    private lazy var phone = AndroidPhone(for: self, on: service.loop)
    private var transport: any Transport { route == .kdeconnect ? phone : modem }
    private(set) lazy var mms = MMS(for: self, on: service.loop)
    private lazy var announcer = Announcer(service: service) { [unowned self] in store }
    private lazy var telling = Timer(on: service.loop) { [unowned self] in tell() }

    init(bus: String) throws {
        let topics = [
            Topic.pomodoro, Topic.withdraw, Topic.textAlert, Topic.messagesChanged, Topic.replyPrefix + "#",
            Topic.evaluatorStatus,
        ]
        service = try Service(name: "messages", bus: bus, topics: topics)
        requests = Requests(over: service.link, on: service.loop)
        config = try Config(service.paths)
        store = try MessageStore(config)
        lock = try FileLock(at: service.paths.folder(of: "messages") + "/running", patience: .seconds(5))
        guard lock != nil else { throw Fault("another copy is already running") }
        try store.failInterrupted()
    }

    func run() throws {
        try service.watchConfig { [unowned self] in configure() }
        configure()
        defer { if route == .modem { mms.close() } }
        try service.run { [unowned self] event in
            requests.handle(event)
            announcer.hold.handle(event)
            guard case .line(let line) = event else { return }
            do { try handle(line) } catch {
                if let id = line.id {
                    service.link.publish(Reply(refusing: error).line(to: id))
                } else {
                    Console.log("\(error)")
                }
            }
        }
    }

    func noteChange() {
        if !telling.isSet { telling.set(after: .milliseconds(20)) }
    }

    /// "ok" or "snooze" from the owner answers the latest alert that they were sent.
    func noteArrival(_ id: Int) throws {
        guard let message = try store.message(id) else { return }
        if message.state == .downloading { mms.schedule() }
        let words = ["ok": Answer.Action.accept, "snooze": .snooze]
        guard let action = words[message.text.folded.filter { !$0.isWhitespace && !$0.isPunctuation }],
            let owner = try config.optional(.owner),
            message.sender == store.plan.canonical(owner), let alert = try store.latestAlert()
        else { return }
        try requests.send(
            Line(
                topic: Topic.answer,
                data: Answer(target: .alert(id: alert), action: action, snooze: config.value(.snooze)).data))
        try store.markAnnounced(id, read: true)
    }

    private func configure() {
        do {
            config = try Config(service.paths)
            store.config = config
            let former = try exchange(&route, with: config.route)
            if former == .modem, route != .modem { mms.close() }
            guard isOn else { return service.report(Status(.idle, "not set up: run \"opp config set messages on\"")) }
            transport.schedule()
            if route == .modem { mms.reconfigure() } else { noteChange() }
        } catch { service.report(Status(.failing, "\(error)")) }
    }

    private func handle(_ line: Line) throws {
        switch line.topic {
        case Topic.textAlert:
            let alert = try Alert(data: line.data ?? [:])
            guard isOn, let owner = try config.optional(.owner) else {
                throw Fault("it needs the settings messages and messages.owner")
            }
            if let known = try store.message(forAlert: alert.id) {
                if known.state == .failed { try store.retry(known.id) }
            } else {
                // Signs outside GSM's alphabet would make it three times as many parts.
                let text = [alert.wording.title, alert.fullBody].filter { !$0.isEmpty }.joined(separator: "\n")
                    .replacing("°", with: "").replacing("–", with: "-").shortened(to: 300)
                _ = try store.write(
                    text + (alert.opp == nil ? "" : "\n" + inUserLanguage { tr("Reply ok or snooze.") }), [],
                    to: [store.plan.recipient(owner)], alert: alert.id)
            }
            askers[alert.id] = line.id
        case Topic.withdraw:
            for id in try line.data?.optional("alerts", as: [String].self) ?? [] {
                if let message = try store.message(forAlert: id), message.state == .waiting {
                    try store.delete(message: message.id)
                }
            }
            return
        case Topic.messagesChanged: break
        default: return
        }
        guard isOn else { return }
        transport.schedule()
        if route == .modem { mms.schedule() }
    }

    private func tell() {
        guard isOn else { return }
        do {
            try publishState()
        } catch {
            service.report(Status(.failing, "\(error)"))
        }
    }

    private func publishState() throws {
        for (alert, id) in askers {
            let message = try store.message(forAlert: alert)
            guard message?.state != .waiting, message?.state != .sending else { continue }
            service.link.publish(Reply(error: message?.state == .failed ? message?.error : nil).line(to: id))
            askers[alert] = nil
        }
        announcer.announce()
        let unread = try store.unreadCount()
        service.link.publish(Line(topic: "messages", data: JSONObject(["unread": unread]), source: "messages"))
        var status = transport.status
        if route == .modem, let trouble = mms.trouble { status.detail = "\(status.detail ?? ""); no MMS: \(trouble)" }
        service.report(status)
    }
}
