import Bus

/// The newest line of each state topic. A withdrawal is kept too, for subscribers that knew the reading.
struct RetainedState {
    static let topicLimit = 10_000
    static let byteLimit = 64 << 20

    private var entries: [String: Stamped] = [:]
    private var byteCount = 0

    /// Oldest first.
    func entries(matching filters: [TopicFilter]) -> [Stamped] {
        entries.values.filter { filters.match($0.topic) }.sorted { ($0.time, $0.topic) < ($1.time, $1.topic) }
    }

    mutating func offer(_ entry: Stamped, now: Timestamp) throws {
        let held = entries[entry.topic]
        if let held, !entry.supersedes(held, now: now) { return }
        let total = byteCount - (held?.bytes.count ?? 0) + entry.bytes.count
        guard total <= Self.byteLimit, held != nil || entries.count < Self.topicLimit else {
            throw Fault("the hub keeps at most \(Self.topicLimit) topics and \(Self.byteLimit >> 20) MiB of state")
        }
        entries[entry.topic] = entry
        byteCount = total
    }
}

extension Stamped {
    /// A line dated in the future gives way to the next one that is not, so a wrong clock cannot freeze a topic.
    /// Two such lines, as from a log that is piped in, keep the order of their dates.
    fileprivate func supersedes(_ held: Stamped, now: Timestamp) -> Bool {
        if min(at, held.at).instant > now.instant + .hours(1) { return at >= held.at }
        return time >= held.time || held.time > now
    }
}
