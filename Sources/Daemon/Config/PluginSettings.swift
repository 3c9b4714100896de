import Bus
import Notation
import Text

/// The plugins that come with Opportunity but run only once they are set up.
package enum BundledPlugin: String, Keyword {
    case places, events, snow, shop, http, mqtt, account, mail, messages

    package var program: String {
        switch self {
        case .places, .events, .snow, .shop, .http: "sensor-" + rawValue
        case .mqtt: "bridge-mqtt"
        case .account, .mail, .messages: rawValue
        }
    }

    /// Ends the program if that is all that it is asked, as its unit does before it starts it.
    package func answerWhetherSetUp(_ arguments: Arguments) throws {
        if arguments.has("--is-set-up") { throw try Exit(isSetUp(in: Config(Paths())) ? .done : .failed) }
    }

    package var keys: String {
        switch self {
        case .places: "places.url, places.file"
        case .events: "events.key, events.feed.NAME"
        case .snow, .shop: rawValue + ".NAME"
        case .http: "http.NAME.url"
        case .mqtt: Setting.broker.key
        case .account: Setting.accountToken.key
        case .mail: Setting.mailAddress.key
        case .messages: Setting.messages.key
        }
    }

    package func isSetUp(in config: Config) -> Bool {
        switch self {
        case .places: config.given(Setting.overpassURL) ?? config.given(Setting.placesFile) != nil
        case .events: config.given(Setting.eventsKey) != nil || !config.entries(under: "events.feed.").isEmpty
        case .mqtt: config.given(Setting.broker) != nil
        case .account: config.given(Setting.accountToken) != nil
        case .mail: config.given(Setting.mailAddress) != nil
        case .messages: (try? config.value(.messages)) == true
        case .snow, .shop, .http: config.namedSettings.contains { $0.key.hasPrefix(rawValue + ".") }
        }
    }
}

extension Setting<String> {
    package static let overpassURL = url("places.url", tr("an Overpass server's interpreter, for kinds of places"))
    package static let placesFile = Self("places.file", tr("a GeoJSON extract to use in its place")) { text in
        guard text.hasPrefix("/") || text.hasPrefix("~/") else { throw text.json.isNot(tr("a file's full path")) }
        return Environment.absolute(text)
    }
    package static let eventsKey = Self("events.key", tr("your Ticketmaster API key"), isSecret: true) { $0 }
    package static let eventsURL = url("events.url", tr("Ticketmaster's base URL, if not its usual one"))
    package static let snowURL = url("snow.url", tr("Open-Meteo's base URL, if not its usual one"))
}

extension Setting<Distance> {
    package static let eventsRadius = Self(
        "events.radius", tr("how far away to look for events"), default: "30km", read: Literal.distance)
}

/// `LAT,LON,METRES`
package struct Resort: Sendable {
    package let position: Coordinate
    package let elevation: Int

    package init(_ text: String) throws {
        let parts = text.split(separator: ",").map(\.trimmed)
        guard parts.count == 3, let height = Int(parts[2].trimmingMetres), (-500...9000).contains(height) else {
            throw text.json.isNot(tr("LAT,LON,METRES, such as 50.06,-122.95,1850"))
        }
        (position, elevation) = try (Literal.coordinate(parts[0] + "," + parts[1]), height)
    }
}

extension String {
    fileprivate var trimmingMetres: String { hasSuffix("m") ? dropLast().trimmed : self }
}

/// The setting with this key: a fixed one, or one whose key has a name of the user's in it.
package func setting(withKey key: String) -> (any AnySetting)? {
    if let fixed = allSettings.first(where: { $0.key == key.folded }) { return fixed }
    let parts = key.split(separator: ".", omittingEmptySubsequences: false).map(String.init)
    guard parts.allSatisfy({ !$0.isEmpty && $0.allSatisfy(\.isNameCharacter) }) else {
        return nil
    }
    switch (parts[0], parts.count, parts.last) {
    case ("snow", 2, _): return Setting(key, tr("a resort, as LAT,LON,METRES"), read: Resort.init)
    case ("shop", 2, _): return Setting.url(key, tr("a product's page"))
    case ("events", 3, _) where parts[1] == "feed":
        return Setting(key, tr("a public calendar of events")) {
            try Setting.eventsURL.read($0.replacing("webcal://", with: "https://"))
        }
    case ("mqtt", 3, _) where parts[1] == "map":
        let isReserved =
            Topic.isEvent(parts[2]) || Topic.isEvent(parts[2] + "/")
            || ["status", "demand", Topic.places, Topic.pomodoro].contains(parts[2])
        return isReserved ? nil : Setting(key, tr("an MQTT topic to take as a reading")) { try TopicFilter($0) }
    case ("http", 3, "url"):
        return Setting(key, tr("an address that gives JSON"), isSecret: true, read: Setting.eventsURL.read)
    case ("http", 3, "every"): return Setting(key, tr("time between its fetches"), read: Setting.httpTimeout.read)
    case ("http", 3, _):
        return Setting(key, tr("where this field is in that JSON")) { text in
            guard text.hasPrefix("/") else { throw text.json.isNot(tr("a JSON Pointer, such as /current/pm25")) }
            return text
        }
    default: return nil
    }
}

extension Config {
    /// Those with a name of the user's in their keys.
    package var namedSettings: [any AnySetting] {
        let keys = Set((file.entries + secrets.entries).filter { !$0.value.isEmpty }.map(\.key))
        return keys.sorted().filter { key in !allSettings.contains { $0.key == key.folded } }.compactMap(
            setting(withKey:))
    }

    /// The checked values of the named settings under a prefix, by the rest of their keys.
    package func values(under prefix: String) throws -> [(name: String, text: String)] {
        try entries(under: prefix).map { setting in
            let (text, origin) = given(setting) ?? ("", setting.key)
            do { try setting.check(text) } catch { throw Fault("\(origin): \(error)") }
            return (String(setting.key.dropFirst(prefix.count)), text)
        }
    }

    fileprivate func entries(under prefix: String) -> [any AnySetting] {
        namedSettings.filter { $0.key.hasPrefix(prefix) }
    }
}
