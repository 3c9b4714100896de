import Bus
import Daemon
import EventLoop
import Settings

/// Hands each alert to every channel that has not shown it, and confirms it once they all have.
/// Until then the evaluator keeps it, and sends it again when asked.
final class Notifier {
    private static let withdrawnLimit = 20_000

    private let service: Service
    private let requests: Requests
    private let chosen: [ChannelName]?
    private var log: DeliveryLog
    private lazy var channels = Channels(chosen, service: service) { [unowned self] in handle($0) }
    /// The alerts that a channel has failed on. Another machine's notifier may confirm them, and the evaluator then lets go.
    private var unfinished: [(alert: Alert, time: Instant)] = []
    private var inFlight: Set<[String]> = []
    /// These still go on record, but not on the screen. The evaluator names them again before it sends them again.
    private var withdrawn: Set<String> = []
    /// The alerts that the desktop has failed to show, until they are confirmed.
    private var refusedByDesktop: Set<String> = []
    private var faults: [ChannelName: Fault] = [:]
    private var configFault: String?
    private var snooze = Answer.defaultSnooze
    private var isInputOver = false
    private var hasLostAlert = false
    private var backoff = Backoff(from: .seconds(2), to: .seconds(600))
    private lazy var heldAlarm = HeldAlarm(on: service.loop) { [unowned self] in deliver($0, at: $1) }
    private lazy var retry = Timer(on: service.loop) { [unowned self] in tryAgain() }

    init(bus: String?, channels: [ChannelName]?) throws {
        chosen = channels
        let topics = [
            Topic.alert, Topic.withdraw, Topic.gap, Topic.pomodoro, Topic.replyPrefix + "#",
            Topic.evaluatorStatus,
        ]
        service = try Service(name: "notifier", bus: bus, topics: topics, needsInput: true)
        requests = Requests(over: service.link, on: service.loop)
        log = try DeliveryLog(path: bus.map { _ in Paths().folder(of: "notifier") + "/shown.jsonl" })
    }

    func run() throws {
        configure()
        try service.watchConfigAndPlugins { [unowned self] in
            configure()
            askAgain()
        }
        try service.run { [unowned self] in try handle($0) }
        if hasLostAlert { throw Exit(.failed) }
    }

    private func configure() {
        let (new, fault) = channels.configure()
        configFault = fault
        snooze = (try? Config(service.paths).value(.snooze)) ?? snooze
        for name in new {
            faults[name] = nil
            inFlight = inFlight.filter { $0[0] != name.rawValue }
            for delivery in log.deliveries(on: name) {
                channels.all[name]?.adopt(delivery)
            }
        }
    }

    private func handle(_ event: LinkEvent) throws {
        requests.handle(event)
        switch event {
        case .synced:
            askAgain()
        case .line(let line) where line.topic == Topic.alert:
            do { try deliver(Alert(data: line.data ?? [:]), at: (line.at ?? .now).instant) } catch {
                guard service.isOnBus else { throw Fault("alert: \(error)") }
                Console.log("alert: \(error)")
            }
        case .line(let line) where line.topic == Topic.withdraw:
            if withdrawn.count > Self.withdrawnLimit { withdrawn = [] }
            for id in (try? line.data?.optional("alerts", as: [String].self)) ?? [] {
                withdrawn.insert(id)
                for channel in channels.all.values { channel.withdraw(alert: id) }
            }
        case .line(let line) where line.topic == Topic.pomodoro:
            if service.isOnBus { heldAlarm.follow(line.data) }
        case .line(let line) where line.topic == Topic.gap:
            backoff.reset()
            if retry.isSet { retry.set(after: backoff.next()) }
        case .line(let line):
            for channel in channels.all.values { channel.receive(line) }
        case .lost:
            isInputOver = !service.isOnBus
            stopIfDone()
        }
    }

    private func handle(_ event: ChannelEvent) {
        switch event {
        case .pressed(let action, let id):
            requests.send(
                Line(topic: Topic.answer, data: Answer(target: .alert(id: id), action: action, snooze: snooze).data))
        case .shownAgain(let alert, let receipt):
            record(.success(receipt), of: alert, on: .desktop)
        case .recovered:
            faults[.desktop] = nil
            askAgain()
        }
    }

    private func deliver(_ alert: Alert, at time: Instant) {
        guard !heldAlarm.takes(alert, at: time) else { return }
        let due = names(for: alert).filter {
            !isDone(alert, on: $0) && inFlight.insert([$0.rawValue, alert.id]).inserted
        }
        if due.isEmpty { conclude(alert, at: time) }
        for name in due {
            channels.all[name]?.deliver(alert, at: time) { [unowned self] result in
                inFlight.remove([name.rawValue, alert.id])
                record(result, of: alert, on: name)
                if case .failure = result, name == .desktop, !channels.usual.contains(name),
                    refusedByDesktop.insert(alert.id).inserted
                {
                    return deliver(alert, at: time)
                }
                conclude(alert, at: time)
            }
        }
    }

    private func names(for alert: Alert) -> [ChannelName] {
        channels.names(for: alert, hasDesktopFailed: refusedByDesktop.contains(alert.id))
    }

    private func isDone(_ alert: Alert, on name: ChannelName) -> Bool {
        log.has(alert: alert.id, on: name) || (name.isOnShow && withdrawn.contains(alert.id))
    }

    private func record(_ result: Result<String, Fault>, of alert: Alert, on name: ChannelName) {
        switch result {
        case .success(let receipt):
            faults[name] = nil
            let delivery = Delivery(channel: name.rawValue, alert: alert.id, subject: alert.subject, receipt: receipt)
            do { try log.add(delivery) } catch { Console.log("\(error)") }
        case .failure(let fault):
            if faults.updateValue(fault, forKey: name) != fault { Console.log("\(name.rawValue): \(fault)") }
        }
    }

    private func conclude(_ alert: Alert, at time: Instant) {
        let names = self.names(for: alert)
        guard !names.contains(where: { inFlight.contains([$0.rawValue, alert.id]) }) else { return }
        let showing = names.filter { isDone(alert, on: $0) }
        guard service.isOnBus else {
            if showing.isEmpty { hasLostAlert = true }
            return stopIfDone()
        }
        unfinished.removeAll { $0.alert.id == alert.id }
        if showing.count == names.count, !names.isEmpty {
            service.link.publish(Line(topic: Topic.delivered, data: JSONObject(["alert": alert.id])))
            refusedByDesktop.remove(alert.id)
            if unfinished.isEmpty { backoff.reset() }
        } else {
            unfinished = unfinished.suffix(999) + [(alert, time)]
            if !retry.isSet { retry.set(after: backoff.next()) }
        }
        reportStatus()
    }

    private func stopIfDone() {
        if isInputOver, inFlight.isEmpty { service.loop.stop() }
    }

    private func tryAgain() {
        for (index, old) in unfinished.enumerated()
        where unfinished[(index + 1)...].contains(where: { $0.alert.subject == old.alert.subject && $0.time > old.time }
        ) {
            withdrawn.insert(old.alert.id)
        }
        for (alert, time) in unfinished.sorted(by: { $0.time < $1.time }) { deliver(alert, at: time) }
        askAgain()
    }

    private func askAgain() {
        guard service.isOnBus else { return }
        service.link.publish(Line(topic: Topic.resend, data: nil))
        reportStatus()
    }

    private func reportStatus() {
        let notes = Set(channels.usual + faults.keys).sorted().map { name in
            faults[name].map { "\(name.rawValue) (\($0))" } ?? name.rawValue
        }
        let isFailing =
            configFault != nil || channels.usual.allSatisfy { faults[$0] != nil }
            || faults.keys.contains { $0 != .desktop && !$0.isRecord }
        service.report(Status(isFailing ? .failing : .ok, configFault ?? "to " + notes.joined(separator: ", ")))
    }
}
