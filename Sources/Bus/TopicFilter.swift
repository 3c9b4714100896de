/// A pattern of topics as in MQTT: `+` is any one segment, and a final `#` is any number of them, or none.
package struct TopicFilter: Sendable, Equatable, JSONValue {
    package let text: String
    private let segments: [Substring]

    package init(_ text: String) throws {
        self.text = text
        segments = Self.segments(of: text)
        let misplaced = segments.enumerated().contains {
            $1.contains("#") && ($1 != "#" || $0 < segments.count - 1)
        }
        guard !text.isEmpty, !misplaced else {
            throw text.json.isNot("a topic filter; # must be the whole last segment, as in calendar/#")
        }
    }

    package init(json: JSON) throws { try self.init(String(json: json)) }
    package var json: JSON { .string(text) }

    package func matches(_ topic: String) -> Bool {
        if text == "#" || text == topic { return true }
        let parts = Self.segments(of: topic)
        let isOpen = segments.last == "#"
        guard isOpen ? parts.count >= segments.count - 1 : parts.count == segments.count else { return false }
        return zip(segments, parts).allSatisfy { $0 == $1 || $0 == "+" || $0 == "#" }
    }

    private static func segments(of topic: String) -> [Substring] {
        topic.utf8.split(separator: UInt8(ascii: "/"), omittingEmptySubsequences: false).map(Substring.init)
    }
}

extension [TopicFilter] {
    package func match(_ topic: String) -> Bool { contains { $0.matches(topic) } }
}
