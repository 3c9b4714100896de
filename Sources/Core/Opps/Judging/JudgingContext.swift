import Bus

/// What a single condition is judged by, besides the world.
struct JudgingContext {
    /// The time that it is judged for.
    var now: Instant
    /// The engine's own time, at which readings are fresh or stale. It differs from `now` in a look ahead.
    let present: Instant
    /// When the Opp was last accepted.
    var lastAccepted: Instant?
    /// Where in the world's fences its own is, if it has one.
    var fence: Int?
    /// The value that it had last, if it has a `memoryKey`.
    var lastValue: Bool?
    /// For a delayed moment: when the moment that it follows has come lately.
    var pastMoments: [Instant] = []
    /// When it is or was time to leave for each outing, as far as the Opp remembers.
    var departures: [String: Instant]?

    init(now: Instant) {
        self.now = now
        present = now
    }

    /// `fences` and `memory` are those of the Opp that the leaf is in.
    init(for leaf: Leaf, now: Instant, fences: [Int], memory: Memory, lastAccepted: Instant?) {
        self.init(now: now)
        self.lastAccepted = lastAccepted
        if let slot = leaf.fenceSlot, slot < fences.count { fence = fences[slot] }
        if let slot = leaf.momentSlot, let delays = memory.delays { pastMoments = delays[slot] ?? [] }
        if leaf.usesTrips { departures = memory.departures }
        if let key = leaf.memoryKey { lastValue = memory.nearby[key] }
    }
}

/// Asks a single condition for its value through a stretch of time.
struct TimelineRequest {
    var span: Interval
    let basis: Projector.Basis
    /// Whether what cannot be foreseen is taken to go the Opp's way, instead of staying as it is.
    let isHopeful: Bool
    /// The value of this condition that helps to make the whole WHEN true.
    let wanted: Bool
    let context: JudgingContext

    /// Whether the readings of the present may stand for the whole stretch.
    var usesPresentReadings: Bool { basis == .expected || basis == .forecast }
}
