import Bus

/// A line as the engine takes it: checked whole, so that a bad one changes nothing, not even the time.
package struct Message: Sendable {
    package enum Content: Sendable {
        case reading(Reading)
        indirect case command(Command)
        case gap(Gap)
        /// Any event that only moves time on.
        case tick
    }

    package let time: Instant
    package let content: Content
    let id: String?

    var isGap: Bool { if case .gap = content { true } else { false } }

    package init(_ reading: Reading) {
        time = reading.time.instant
        content = .reading(reading)
        id = nil
    }

    /// Nil for the engine's own output, which it ignores.
    package init?(_ line: Line) throws {
        let topic = line.topic
        guard let arrival = line.arrival else { throw Fault("\"at\" is missing") }
        id = line.id
        guard Topic.isEvent(topic) else {
            if topic.hasPrefix(Topic.demandPrefix) { return nil }
            time = arrival.instant
            content = try .reading(Reading(line))
            return
        }
        if topic == Topic.alert || topic.hasPrefix(Topic.replyPrefix) { return nil }
        do {
            let data = line.data ?? [:]
            content =
                try topic == Topic.gap ? .gap(Gap(data: data)) : Command(topic, data).map(Content.command) ?? .tick
        } catch {
            throw Fault("\(topic): \(error)")
        }
        time = if case .gap(let gap) = content { max(arrival.instant, gap.to) } else { arrival.instant }
    }
}
