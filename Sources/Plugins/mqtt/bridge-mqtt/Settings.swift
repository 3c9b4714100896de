import Bus
import Notation
import Settings
import Text

/// `mqtt://HOST:PORT` or `mqtts://HOST:PORT`
struct BrokerAddress: Sendable, Equatable, CustomStringConvertible {
    let usesTLS: Bool
    private let server: HostAndPort

    init(_ text: String) throws {
        guard text.urlCredentials == nil else {
            throw Fault(tr("give the user and password as mqtt.user and mqtt.password"))
        }
        usesTLS = text.urlScheme == "mqtts"
        guard usesTLS || text.urlScheme == "mqtt", text.urlPath.count <= 1,
            let server = (try? HostAndPort(text.urlHost))
                ?? (try? HostAndPort(text.urlHost + (usesTLS ? ":8883" : ":1883")))
        else { throw text.json.isNot("mqtt://HOST:PORT, mqtts://HOST:PORT") }
        self.server = server
    }

    var host: String { server.host }
    var port: UInt16 { server.port }
    var description: String { server.description }
}

/// The settings whose values only this program can judge.
var checkedSettings: [any AnySetting] {
    [
        Setting.broker, Setting.mqttSend, Setting.mqttReceive, Setting.mqttPrefix, Setting.machine, Setting.ownTracks,
        Setting.mapping,
    ]
}

extension Setting<BrokerAddress> {
    static let broker = Self(declared: "mqtt.broker", read: BrokerAddress.init)
}

extension Setting<TopicFilter> {
    static let mapping = Self(declared: "mqtt.map.NAME") { try TopicFilter($0) }
}

extension Setting<[TopicFilter]> {
    static let mqttSend = Self(declared: "mqtt.send", read: filters)
    static let mqttReceive = Self(declared: "mqtt.receive", read: filters)

    /// What crosses between a machine with the evaluator and one with sensors, or with a notifier.
    private static let groups = [
        "@readings": "location weather forecast calendar/# status/location status/weather status/calendar",
        "@demand": "demand/# places do/refresh", "@alerts": "alert do/withdraw",
        "@answers": "do/answer do/delivered do/resend",
    ]

    private static func filters(_ text: String) throws -> [TopicFilter] {
        try text.split { $0 == "," || $0.isWhitespace }.map(String.init).flatMap { word in
            guard word.hasPrefix("@") else { return [word] }
            guard let group = groups[word.folded] else { throw word.json.isNot(groups.keys.sorted().listed(tr("or"))) }
            return group.split(separator: " ").map(String.init)
        }.map { try TopicFilter($0) }
    }
}

extension Setting<String> {
    static let mqttUser = Self(declared: "mqtt.user") { $0 }
    static let mqttPassword = Self(declared: "mqtt.password") { $0 }
    static let mqttAuthority = Self(declared: "mqtt.ca", read: Literal.path)
    static let mqttPrefix = Self(declared: "mqtt.prefix") { try plainTopic($0) }
    static let machine = Self(declared: "mqtt.machine") { try plainTopic($0, segments: 1) }
    static let ownTracks = Self(declared: "mqtt.owntracks") {
        try plainTopic(String($0.trimmingPrefix("owntracks/")), segments: 2)
    }

    private static func plainTopic(_ text: String, segments count: Int? = nil) throws -> String {
        let segments = text.split(separator: "/")
        guard !segments.isEmpty, segments.count == (count ?? segments.count), !text.contains(where: "+#".contains),
            text == text.printable
        else {
            throw text.json.isNot(count == 2 ? "USER/DEVICE" : tr("a name without + or #"))
        }
        return segments.joined(separator: "/")
    }
}

extension Setting<Bool> {
    static let homeAssistant = Self(declared: "mqtt.home-assistant", read: Literal.flag)
}

extension Setting<Span> {
    static let keepAlive = Self(declared: "mqtt.keepalive", read: Literal.interval)
}
