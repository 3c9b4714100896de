import Bus
import Daemon
import Linux
import MQTT
import OwnTracks
import Settings
import Text

/// What the flags and the settings ask of the bridge.
struct Plan: Equatable {
    let bus: String
    let prefix: String
    let machine: String
    /// It tells this bus from every other, even one on a machine of the same name.
    let identity: String
    let sent: [TopicFilter]
    let received: [TopicFilter]
    let phone: String?
    let mappings: [Mapping]
    let servesHomeAssistant: Bool
    private(set) var broker: Broker

    static func check(_ arguments: Arguments) throws {
        for setting in checkedSettings {
            _ = try arguments.value(setting.key.replacing("mqtt.", with: "--"), setting.check)
        }
    }

    /// Nil if no broker is named.
    init?(_ config: Config, _ arguments: Arguments, bus: String) throws {
        func value<Value>(_ setting: Setting<Value>) throws -> Value? {
            try arguments.value(setting.key.replacing("mqtt.", with: "--"), setting.read) ?? config.optional(setting)
        }
        guard let address = try value(.broker) else { return nil }
        self.bus = bus
        identity =
            "\((try? Files.text(at: "/etc/machine-id", limit: 100)) ?? "") \(Environment.host) \(Environment.absolute(bus))"
            .fingerprint
        let isOnlyBus = Environment.value("OPP_HOME") == nil && bus == Paths().socket
        machine = try value(.machine) ?? Environment.host + (isOnlyBus ? "" : "-" + identity.prefix(4))
        prefix =
            try value(.mqttPrefix) ?? "opportunity/"
            + (value(.mqttUser) ?? Environment.user).filter { !"+#/".contains($0) }
        sent = try value(.mqttSend) ?? []
        received = try value(.mqttReceive) ?? []
        phone = try value(.ownTracks)
        mappings = try config.values(under: "mqtt.map.", Setting.mapping.read).map { Mapping(name: $0, filter: $1) }
        servesHomeAssistant = try config.value(.homeAssistant)
        broker = Broker(host: address.host, port: address.port, usesTLS: address.usesTLS, clientID: "opp" + identity)
        broker.user = try value(.mqttUser)
        broker.password = try value(.mqttPassword)
        broker.keepAlive = try config.value(.keepAlive)
        guard broker.user != nil || broker.password == nil else { throw Fault("mqtt.password needs mqtt.user") }
        broker.authority = try value(.mqttAuthority) ?? Environment.value("SSL_CERT_FILE")
        broker.will = presence(Status(.failing, "lost: its connection to the broker broke"))
    }

    static let presencePrefix = Topic.statusPrefix + "machine/"
    /// The hub's own topics never cross, which leaves their names free for what bridges say to each other.
    static let askTopic = "bus/ask"
    static let answerTopic = "bus/told"

    var presenceTopic: String { remote(Self.presencePrefix + machine) }

    func remote(_ topic: String) -> String { "\(prefix)/\(topic)" }

    func presence(_ status: Status, _ more: JSONObject = [:]) -> Publication {
        Publication(presenceTopic, JSONObject(["data": status, "via": machine]) + more, isRetained: true)
    }

    /// To see that no line is missing, a receiver must see them all, those that it does not take included.
    var subscriptions: [String] {
        let own = received.isEmpty && sent.isEmpty ? [Self.presencePrefix + "+", HomeAssistant.commandTopic] : ["#"]
        let discovery = "\(HomeAssistant.discoveryPrefix)/+/\(HomeAssistant.node(for: self))/+/config"
        let foreign = (phone.map(OwnTracks.topics) ?? []) + mappings.map(\.filter.text)
        return own.map(remote) + foreign + (servesHomeAssistant ? [discovery] : [])
    }

    /// Some topics steer one hub or one evaluator, and replies follow their commands.
    static func mayCross(_ topic: String) -> Bool {
        !["bus/", Topic.replyPrefix, presencePrefix].contains(where: topic.hasPrefix)
            && ![
                Topic.tick, Topic.takeSnapshot, Topic.save, Topic.reload, Topic.restore, "do/settings",
                Topic.statusPrefix + "mqtt",
            ].contains(topic)
    }
}
