import Bus
import Text

typealias ClientID = Int

/// Decides who gets which line. It has no I/O and no clock.
struct Router {
    struct Delivery {
        let client: ClientID
        let bytes: [UInt8]
        var isRetained = false
    }

    /// A mock's hold on some topics.
    private struct Claim {
        let owner: ClientID
        let filters: [TopicFilter]
        /// What others last said on them.
        var heldBack = RetainedState()
    }

    private static let listLimit = 256

    private var subscriptions: [ClientID: [TopicFilter]] = [:]
    private var wills: [ClientID: [Line]] = [:]
    private var claims: [Claim] = []
    private var retained = RetainedState()
    private var deliveries: [Delivery] = []

    mutating func takeDeliveries() -> [Delivery] {
        defer { deliveries = [] }
        return deliveries
    }

    func isSubscribed(_ client: ClientID) -> Bool { subscriptions[client] != nil }

    mutating func unsubscribe(_ client: ClientID) { subscriptions[client] = nil }

    mutating func receive(_ frame: LineFramer.Frame, from client: ClientID, now: Timestamp) throws {
        let fields = try JSONObject(json: frame.json())
        let line = try Line(json: fields.json)
        let data = line.data ?? [:]
        do {
            switch line.topic {
            case Topic.subscribe: return try subscribe(client, to: data.required("topics"), now: now)
            case Topic.claim: return try claim(data.required("topics"), for: client, now: now)
            case Topic.will: return try register(will: data.required("line"), of: client)
            case Topic.synced, Topic.claimed, Topic.error: return
            default: break
            }
        } catch {
            throw Fault("\(line.topic): \(error)")
        }
        try publish(Stamped(line, fields: fields, bytes: frame.bytes, now: now), from: client, now: now)
    }

    mutating func refuse(_ reason: String, to client: ClientID, now: Timestamp) {
        send(Self.error(reason, now: now), to: client)
    }

    static func error(_ reason: String, now: Timestamp) -> Line {
        Line(at: now, topic: Topic.error, data: JSONObject(["reason": reason]))
    }

    mutating func announce(_ gap: Gap, now: Timestamp) {
        originate(Line(topic: Topic.gap, data: gap.data), now: now)
    }

    mutating func disconnect(_ client: ClientID, now: Timestamp) {
        unsubscribe(client)
        let ended = claims.filter { $0.owner == client }
        claims.removeAll { $0.owner == client }
        for claim in ended {
            withdraw(claim.filters, now: now)
            for entry in claim.heldBack.entries(matching: claim.filters) { restore(entry, now: now) }
        }
        // A will is void while another process has made the same one, as a second copy of a sensor has.
        for will in wills.removeValue(forKey: client) ?? []
        where !wills.values.joined().contains(where: { $0.topic == will.topic }) {
            originate(will, now: now)
        }
    }

    private mutating func subscribe(_ client: ClientID, to filters: [TopicFilter], now: Timestamp) throws {
        let all = subscriptions[client, default: []].filter { !filters.contains($0) } + filters
        guard all.count <= Self.listLimit else { throw Fault("a client may have \(Self.listLimit) topic filters") }
        subscriptions[client] = all
        deliveries += retained.entries(matching: filters).map {
            Delivery(client: client, bytes: $0.bytes, isRetained: true)
        }
        send(Line(at: now, topic: Topic.synced, data: [:]), to: client)
    }

    private mutating func register(will: Line, of client: ClientID) throws {
        guard wills[client, default: []].count < 8 else { throw Fault("a client may have 8 wills") }
        wills[client, default: []].append(will)
    }

    private mutating func claim(_ filters: [TopicFilter], for client: ClientID, now: Timestamp) throws {
        guard filters.count <= Self.listLimit, claims.count < Self.listLimit else { throw Fault("too many claims") }
        if let taken = filters.first(where: { filter in
            claims.contains { $0.filters.contains { $0.matches(filter.text) || filter.matches($0.text) } }
        }) {
            throw Fault("another mock already has \(taken.text)")
        }
        var claim = Claim(owner: client, filters: filters)
        for entry in retained.entries(matching: filters) { try claim.heldBack.offer(entry, now: now) }
        withdraw(filters, now: now)
        claims.append(claim)
        send(Line(at: now, topic: Topic.claimed, data: [:]), to: client)
    }

    private mutating func withdraw(_ filters: [TopicFilter], now: Timestamp) {
        for entry in retained.entries(matching: filters) where !entry.isWithdrawal {
            originate(Line(topic: entry.topic, data: nil, source: Topic.mockSource), now: now)
        }
    }

    /// A held-back line must be the topic's newest to count, so it comes back stamped now, with what is left of its life.
    private mutating func restore(_ entry: Stamped, now: Timestamp) {
        guard let reading = try? Reading(json: JSON(parsing: entry.bytes[...])), reading.isFresh(at: now.instant) else {
            return
        }
        var line = reading.line
        if reading.staleAt != .never { line.ttl = reading.staleAt - now.instant }
        originate(line, now: now)
    }

    private mutating func originate(_ line: Line, now: Timestamp) {
        var line = line
        line.at = now
        line.received = nil
        try? publish(Stamped(line, fields: JSONObject(json: line.json), bytes: nil, now: now), from: nil, now: now)
    }

    private mutating func publish(_ entry: Stamped, from client: ClientID?, now: Timestamp) throws {
        if !Topic.isEvent(entry.topic) {
            if let index = claims.firstIndex(where: { $0.owner != client && $0.filters.match(entry.topic) }) {
                return try claims[index].heldBack.offer(entry, now: now)
            }
            try retained.offer(entry, from: client, now: now)
        } else if entry.topic == Topic.gap {
            // A subscriber that missed the gap must not take a fix from before it for the present one.
            retained.remove(Topic.location)
        }
        for (subscriber, filters) in subscriptions where filters.match(entry.topic) {
            deliveries.append(Delivery(client: subscriber, bytes: entry.bytes))
        }
    }

    private mutating func send(_ line: Line, to client: ClientID) {
        deliveries.append(Delivery(client: client, bytes: Array(line.description.utf8)))
    }
}
