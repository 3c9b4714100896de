import Bus
import Linux
import Notation
import Text

/// `mqtt://HOST:PORT` or `mqtts://HOST:PORT`
package struct BrokerAddress: Sendable, Equatable, CustomStringConvertible {
    package let usesTLS: Bool
    private let server: HostAndPort

    package init(_ text: String) throws {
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

    package var host: String { server.host }
    package var port: UInt16 { server.port }
    package var description: String { server.description }
}

extension Setting<BrokerAddress> {
    package static let broker = Self(
        "mqtt.broker", tr("an MQTT broker, as mqtts://HOST:PORT"), read: BrokerAddress.init)
}

extension Setting<[TopicFilter]> {
    package static let mqttSend = Self("mqtt.send", tr("the topics that go to the broker"), read: filters)
    package static let mqttReceive = Self("mqtt.receive", tr("the topics that come from it"), read: filters)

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
    package static let mqttUser = Self("mqtt.user", tr("your user name there")) { $0 }
    package static let mqttPassword = Self("mqtt.password", tr("your password there"), isSecret: true) { $0 }
    package static let mqttAuthority = Self(
        "mqtt.ca", tr("a file of certificates to trust for it"), read: Literal.path)
    package static let mqttPrefix = Self(
        "mqtt.prefix", tr("what your topics there start with (default: opportunity/USER)")
    ) { try plainTopic($0) }
    package static let machine = Self("mqtt.machine", tr("this machine's name to the others")) {
        try plainTopic($0, segments: 1)
    }
    package static let ownTracks = Self("mqtt.owntracks", tr("the phone that gives your location, as USER/DEVICE")) {
        try plainTopic($0.hasPrefix("owntracks/") ? String($0.dropFirst(10)) : $0, segments: 2)
    }
    package static let ntfy = Self("ntfy.url", tr("an ntfy topic, as https://SERVER/TOPIC"), isSecret: true) { text in
        let url = try Literal.url(text)
        let topic = String(url.urlPath).lastPathPart
        guard (1...56).contains(topic.count), topic.allSatisfy({ $0.isASCII && $0.isNameCharacter }) else {
            throw Fault(tr("it must end in a topic of at most 56 letters, digits, - and _"))
        }
        return url
    }
    package static let accountServer = Self("account.server", tr("the server that you sync with")) { text in
        let url = try Literal.url(text.urlScheme == nil ? "https://" + text : text)
        guard url.urlScheme == "https" || url.isLoopbackURL else {
            throw Fault(tr("a password is sent only over https"))
        }
        return url
    }
    package static let accountToken = Self("account.token", tr("what this device is signed in with"), isSecret: true) {
        $0
    }
    package static let ntfyToken = Self("ntfy.token", tr("an access token for it"), isSecret: true) { $0 }

    private static func plainTopic(_ text: String, segments count: Int? = nil) throws -> String {
        let segments = text.split(separator: "/")
        guard !segments.isEmpty, segments.count == count ?? segments.count, !text.contains(where: "+#".contains),
            text == text.printable
        else {
            throw text.json.isNot(count == 2 ? "USER/DEVICE" : tr("a name without + or #"))
        }
        return segments.joined(separator: "/")
    }
}

extension Setting<[String]> {
    package static let command = Self("notifier.command", tr("a program that is given each alert as JSON")) { text in
        if text.hasPrefix("/") || text.hasPrefix("~/"), Files.exists(Environment.absolute(text)) {
            return [Environment.absolute(text)]
        }
        var scanner = Scanner(text)
        var words = [String]()
        while !scanner.isAtEnd, let word = try scanner.takeQuoted() ?? scanner.take(while: { !$0.isWhitespace }) {
            words.append(word.hasPrefix("~/") ? Environment.absolute(word) : word)
        }
        guard !words.isEmpty else { throw text.json.isNot(tr("a command")) }
        return words
    }
}

extension Setting<Bool> {
    package static let homeAssistant = flag(
        "mqtt.home-assistant", tr("show Opps and the Pomodoro in Home Assistant"), default: "off")
}

extension Setting<Span> {
    package static let keepAlive = duration(
        "mqtt.keepalive", tr("how soon a dead connection is noticed"), default: "2min")
}
