import Bus
import MQTT
import Text

/// Turns another program's MQTT topic into a reading.
struct Mapping: Equatable {
    let name: String
    let filter: TopicFilter

    /// What a wildcard matched is added to the name.
    func line(from message: Publication) -> Line? {
        guard filter.matches(message.topic) else { return nil }
        let pattern = filter.text.split(separator: "/", omittingEmptySubsequences: false)
        let wild = message.topic.split(separator: "/", omittingEmptySubsequences: false).enumerated().filter {
            ["+", "#"].contains(pattern[min($0.offset, pattern.count - 1)])
        }
        let text = String(savedAs: message.payload).trimmed
        let value = (try? JSON(parsing: text)) ?? .string(text)
        // The words are Home Assistant's for a sensor that has no reading.
        let isNothing = [.null, "", "unavailable", "unknown"].contains(value)
        return Line(
            topic: ([name] + wild.map { String($1) }).joined(separator: "/"),
            data: isNothing ? nil : (try? JSONObject(json: value)) ?? ["value": value], source: "mqtt")
    }
}
