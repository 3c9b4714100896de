import Bus
import Daemon
import EventLoop
import MQTT
import OwnTracks

/// Carries lines between the bus and the broker. Whatever it brings to the bus has `via`, and no such line is sent out.
final class Bridge {
    /// Fewer than a broker queues for one client.
    private static let linesPerAnswer = 500
    private static let burstSize = 20

    let plan: Plan
    private let service: Service
    private let workers: Workers
    private var outbox: Outbox
    /// The ids of the commands that have crossed, whose replies may cross back.
    private var commands: [String] = []
    private var machines: Set<String> = []
    private var status = Status(.waiting, "connecting")
    private var phoneFault: String?
    private lazy var inbound = InboundQueue(on: service.link)
    private var burst = 0
    /// A broker drops what a receiver is too slow for. After a burst, they are told where it ended.
    private lazy var lull = Timer(on: service.loop) { [unowned self] in
        if exchange(&burst, with: 0) >= Self.burstSize { tell(answering: nil) }
    }
    private var client: MQTTClient?
    private var homeAssistant: HomeAssistant?
    private lazy var intake = Intake(
        path: service.paths.folder(of: "mqtt") + "/\(plan.identity).json", on: service.loop
    ) { [unowned self] in
        client?.publish(Publication(plan.remote(Plan.askTopic), $0))
    } deliver: { [unowned self] in
        land($0)
    }

    init(_ plan: Plan, service: Service, workers: Workers) {
        self.plan = plan
        self.service = service
        self.workers = workers
        outbox = Outbox(sender: plan.identity)
    }

    func close() {
        client?.close(after: plan.presence(Status(.stopped)))
        intake.save()
    }

    func handle(_ event: LinkEvent) {
        inbound.handle(event)
        homeAssistant?.handle(event)
        switch event {
        case .line(let line) where line.topic == Topic.gap: client?.reconnect()
        case .line(let line): send(line)
        case .synced where client == nil:
            let client = MQTTClient(plan.broker, subscribingTo: plan.subscriptions, workers: workers, on: service.loop)
            { [unowned self] in handle($0) }
            self.client = client
            if plan.servesHomeAssistant {
                homeAssistant = HomeAssistant(plan, client: client, workers: workers, on: service.loop)
            }
            report()
        case .synced, .lost: break
        }
    }

    private func isListed(_ line: Line, in filters: [TopicFilter]) -> Bool {
        if let id = Topic.name(in: line.topic, after: Topic.replyPrefix) { return commands.contains(id) }
        guard Plan.mayCross(line.topic), filters.match(line.topic) else { return false }
        if let id = line.id { commands = commands.suffix(999) + [id] }
        return true
    }

    private func send(_ original: Line) {
        guard original.via == nil, isListed(original, in: plan.sent) else { return }
        var line = original
        line.at = original.effectiveTime
        line.received = nil
        line.via = plan.machine
        if let entry = outbox.add(line) { publish(entry) }
    }

    private func publish(_ entry: Outbox.Entry) {
        client?.publish(Publication(plan.remote(entry.topic), entry.payload, isRetained: outbox.isPresentState(entry)))
        { [unowned self] in
            outbox.acknowledged = max(outbox.acknowledged, entry.number)
            burst += 1
            lull.set(after: .seconds(1))
        }
    }

    private func handle(_ event: MQTTClient.Event) {
        switch event {
        case .connected:
            client?.publish(plan.presence(Status(.ok, "joined"), JSONObject(["serial": outbox.latest])))
            for entry in outbox.backlog { publish(entry) }
            intake.resume()
            homeAssistant?.announce()
            status = Status(.ok, "\(plan.broker.address), as \(plan.machine) under \(plan.prefix)")
            report()
        case .received(let message):
            receive(message)
        case .refused(let filter):
            status = Status(
                .failing, "\(plan.broker.address) does not let this user subscribe to \(filter); see its access rules")
            report()
        case .lost(let fault):
            intake.pause()
            for topic in exchange(&machines, with: []) {
                inbound.put(Line(topic: topic, data: Status(.waiting, "out of reach").data), via: plan.machine)
            }
            status = Status(.failing, "\(fault)")
            report()
        }
    }

    func report() {
        service.report(status.state == .ok ? phoneFault.map { Status(.failing, $0) } ?? status : status)
    }

    private func receive(_ message: Publication) {
        if let phone = plan.phone, OwnTracks.topics(of: phone).contains(message.topic) {
            do {
                guard let line = try OwnTracks.line(from: message.payload, of: phone) else { return }
                _ = try Reading(line)
                inbound.put(line, via: "mqtt")
                phoneFault = nil
            } catch { phoneFault = "OwnTracks: \(error)" }
            return report()
        }
        if let command = homeAssistant?.take(message) { return inbound.put(command, via: "Home Assistant") }
        guard let topic = Topic.name(in: message.topic, after: plan.prefix + "/") else {
            for line in plan.mappings.compactMap({ $0.line(from: message) }) { inbound.put(line, via: "mqtt") }
            return
        }
        let fields = message.object
        let serial: Serial? = try? fields?.optional("serial")
        switch topic {
        case Plan.askTopic: if let serial, serial.sender == plan.identity { answer(fields?["id"], from: serial) }
        case Plan.answerTopic: intake.take(answer: fields ?? [:])
        case _ where serial?.sender == plan.identity || message.topic == plan.presenceTopic: break
        case _ where topic.hasPrefix(Plan.presencePrefix):
            machines.insert(topic)
            inbound.put(Line(topic: topic, data: try? fields?.optional("data")), via: topic.lastPathPart)
            if let serial, !(plan.received + plan.sent).isEmpty { intake.greet(serial) }
        default:
            guard !(message.isRetained && Topic.isEvent(topic)),
                var line = line(on: topic, fields, isEmpty: message.payload.isEmpty)
            else { return }
            guard let serial else { return land(line) }
            // With an id, a command that is repeated after a crash takes effect once.
            if topic.hasPrefix("do/") { line.id = line.id ?? "\(serial.sender)-\(serial.run)-\(serial.number)" }
            intake.take(line, serial, isRetained: message.isRetained)
        }
    }

    /// Other programs may publish a whole line, only its data, or nothing to withdraw it.
    private func line(on topic: String, _ fields: JSONObject?, isEmpty: Bool) -> Line? {
        guard let fields else { return isEmpty ? Line(topic: topic, data: nil) : nil }
        guard fields["data"] != nil || fields["serial"] != nil else { return Line(topic: topic, data: fields) }
        return try? Line(json: fields.setting("topic", to: topic.json).json)
    }

    private func land(_ line: Line) {
        if isListed(line, in: plan.received) { inbound.put(line, via: line.via ?? "mqtt") }
    }

    private func answer(_ id: JSON?, from serial: Serial) {
        guard serial.run == outbox.latest.run else { return }
        for entry in outbox.entries(from: serial.number).prefix(Self.linesPerAnswer) { publish(entry) }
        tell(answering: id)
    }

    private func tell(answering id: JSON?) {
        client?.publish(
            Publication(
                plan.remote(Plan.answerTopic), JSONObject(["id": id, "serial": outbox.latest, "oldest": outbox.oldest]))
        )
    }
}
