import Bus
import Notation
import Text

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
            try Literal.url($0.replacing("webcal://", with: "https://"))
        }
    case ("mqtt", 3, _) where parts[1] == "map":
        let isReserved =
            Topic.isEvent(parts[2]) || Topic.isEvent(parts[2] + "/")
            || ["status", "demand", Topic.places, Topic.pomodoro].contains(parts[2])
        return isReserved ? nil : Setting(key, tr("an MQTT topic to take as a reading")) { try TopicFilter($0) }
    case ("http", 3, "url"):
        return Setting(key, tr("an address that gives JSON"), isSecret: true, read: Literal.url)
    case ("http", 3, "every"): return Setting(key, tr("time between its fetches"), read: Literal.interval)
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

    package func entries(under prefix: String) -> [any AnySetting] {
        namedSettings.filter { $0.key.hasPrefix(prefix) }
    }
}
