import Bus
import Client
import Daemon
import EventLoop
import MQTT
import Opps
import Pomodoro
import Text

/// Shows the Opps and the Pomodoro to Home Assistant by MQTT discovery, and takes its switches and buttons.
final class HomeAssistant {
    static let discoveryPrefix = "homeassistant"
    static let commandTopic = "bus/ha/command"
    private static let commands = ["do/opp/enable", "do/opp/disable", "do/pomodoro/start", "do/pomodoro/abort"]

    private let plan: Plan
    private unowned let client: MQTTClient
    private let workers: Workers
    private let loop: EventLoop
    /// What the broker holds of ours, by topic.
    private var published: [String: [UInt8]] = [:]
    private var isLooking = false
    private lazy var settling = Timer(on: loop) { [unowned self] in look() }

    init(_ plan: Plan, client: MQTTClient, workers: Workers, on loop: EventLoop) {
        self.plan = plan
        self.client = client
        self.workers = workers
        self.loop = loop
    }

    static func node(for plan: Plan) -> String { "opportunity_" + plan.prefix.fingerprint }

    func announce() {
        published = published.mapValues { _ in [] }
        lookSoon()
    }

    func handle(_ event: LinkEvent) {
        guard case .line(let line) = event, !line.isQuestion, !line.topic.hasPrefix(Topic.statusPrefix) else { return }
        lookSoon()
    }

    /// Returns the command that it is, if any. An entity from an earlier run is noted, so that it can be removed.
    func take(_ message: Publication) -> Line? {
        if message.topic.hasPrefix(Self.discoveryPrefix), message.topic.contains("/\(Self.node(for: plan))/"),
            message.isRetained, published[message.topic] == nil
        {
            published[message.topic] = message.payload
            lookSoon()
        }
        guard message.topic == plan.remote(Self.commandTopic), !message.isRetained,
            let line = try? Line(json: JSON(parsing: message.payload[...]))
        else { return nil }
        return Self.commands.contains(line.topic) ? line : nil
    }

    private func lookSoon() {
        if !settling.isSet { settling.set(after: .seconds(1)) }
    }

    private func look() {
        guard !isLooking else { return lookSoon() }
        isLooking = true
        workers.run { [bus = plan.bus] in
            Result { try Session(bus: bus).engine() }
        } then: { [weak self] result in
            self?.isLooking = false
            Console.loggingFailure("Home Assistant is not told of a change") { try self?.show(result.get()) }
        }
    }

    private func show(_ engine: Engine) {
        let all =
            engine.trackers.flatMap { entities(of: $0, in: engine) } + entities(of: engine.timerState)
        let gone = Set(published.keys).subtracting(all.map(\.topic))
        for topic in gone.sorted(by: { $0.hasSuffix("/config") && !$1.hasSuffix("/config") }) {
            client.publish(Publication(topic, [], isRetained: true))
        }
        for message in all where published[message.topic] != message.payload { client.publish(message) }
        published = Dictionary(all.map { ($0.topic, $0.payload) }) { $1 }
    }

    private func entities(of tracker: Tracker, in engine: Engine) -> [Publication] {
        let name = tracker.opp.name
        let id = tracker.opp.name.fingerprint
        let topic = plan.remote("bus/ha/\(id)")
        let on = Command.edit(.enable(name: name)).line.description
        let off = Command.edit(.disable(name: name)).line.description
        let truth = engine.finding(for: tracker)?.truth
        let state = JSONObject([
            "state": truth?.value.map { $0 ? "ON" : "OFF" } ?? "None",
            "switch": tracker.opp.options.isDisabled ? "OFF" : "ON",
            "when": tracker.opp.when, "last_fired": tracker.state.lastFired,
        ])
        return [
            entity(
                "binary_sensor", id, name,
                JSONObject([
                    "state_topic": topic, "value_template": "{{ value_json.state }}", "json_attributes_topic": topic,
                ])),
            entity(
                "switch", id, "\(name) reminder",
                JSONObject([
                    "state_topic": topic, "value_template": "{{ value_json.switch }}", "state_on": "ON",
                    "state_off": "OFF",
                    "command_topic": plan.remote(Self.commandTopic), "payload_on": on, "payload_off": off,
                ])), Publication(topic, state, isRetained: true),
        ]
    }

    private func entities(of timer: TimerState) -> [Publication] {
        let topic = plan.remote("bus/ha/pomodoro")
        let buttons = ["start", "abort"].map {
            entity(
                "button", $0, "Pomodoro \($0)",
                JSONObject([
                    "command_topic": plan.remote(Self.commandTopic),
                    "payload_press": Line(topic: "do/pomodoro/\($0)", data: [:]).description,
                ]))
        }
        return buttons + [
            entity(
                "sensor", "pomodoro", "Pomodoro",
                JSONObject([
                    "state_topic": topic, "value_template": "{{ value_json.state }}", "json_attributes_topic": topic,
                ])),
            Publication(topic, timer.data, isRetained: true),
        ]
    }

    private func entity(_ kind: String, _ id: String, _ name: String, _ fields: JSONObject) -> Publication {
        let node = Self.node(for: plan)
        let common = JSONObject([
            "name": name, "unique_id": "\(node)_\(kind)_\(id)",
            "device": JSONObject(["identifiers": [node], "name": "Opportunity", "sw_version": Release.version]),
            "availability_topic": plan.presenceTopic,
            "availability_template": "{{ 'online' if value_json.data.state == 'ok' else 'offline' }}",
        ])
        return Publication("\(Self.discoveryPrefix)/\(kind)/\(node)/\(id)/config", common + fields, isRetained: true)
    }
}
