import Bus

/// The newest line of each state topic. A withdrawal is kept too, for subscribers that knew the reading.
struct RetainedState {
    private struct Share {
        var topics = 0
        var bytes = 0
    }

    private static let limit = Share(topics: 10_000, bytes: 64 << 20)
    /// So that one client cannot leave the others without room.
    private static let clientLimit = Share(topics: 5000, bytes: 32 << 20)

    private var entries: [String: Stamped] = [:]
    private var owners: [String: ClientID] = [:]
    private var shares: [ClientID: Share] = [:]
    private var total = Share()

    /// Oldest first.
    func entries(matching filters: [TopicFilter]) -> [Stamped] {
        entries.values.filter { filters.match($0.topic) }.sorted { ($0.time, $0.topic) < ($1.time, $1.topic) }
    }

    mutating func offer(_ entry: Stamped, from client: ClientID? = nil, now: Timestamp) throws {
        let held = entries[entry.topic]
        if let held, !entry.supersedes(held, now: now) { return }
        let growth = Share(topics: held == nil ? 1 : 0, bytes: entry.bytes.count - (held?.bytes.count ?? 0))
        func check(_ share: Share, against limit: Share, _ whose: String) throws {
            guard share.topics + growth.topics > limit.topics || share.bytes + growth.bytes > limit.bytes else {
                return
            }
            throw Fault("the hub keeps at most \(limit.topics) topics and \(limit.bytes >> 20) MiB of state \(whose)")
        }
        try check(total, against: Self.limit, "in all")
        if let client { try check(shares[client] ?? Share(), against: Self.clientLimit, "for one client") }
        remove(entry.topic)
        entries[entry.topic] = entry
        owners[entry.topic] = client
        count(entry, times: 1)
    }

    mutating func remove(_ topic: String) {
        guard let entry = entries.removeValue(forKey: topic) else { return }
        count(entry, times: -1)
        owners[topic] = nil
    }

    private mutating func count(_ entry: Stamped, times: Int) {
        func adding(to share: Share) -> Share {
            Share(topics: share.topics + times, bytes: share.bytes + times * entry.bytes.count)
        }
        total = adding(to: total)
        guard let owner = owners[entry.topic] else { return }
        let share = adding(to: shares[owner] ?? Share())
        shares[owner] = share.topics == 0 ? nil : share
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
