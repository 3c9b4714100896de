import Bus

/// The conditions on one topic, with what they last made of it, so that a reading costs only the Opps that it changes.
struct ThresholdIndex: Sendable {
    /// The limits that one field is held against, lowest first.
    private struct Scale {
        let field: String
        var limits: [(limit: Double, opp: Int)] = []
        var value: Double?

        /// The positions of the limits that lie between the last value and a new one.
        func limitsPassed(by new: Double?) -> Range<Int> {
            guard let value, let new else { return limits.indices }
            let first = limits.firstIndex(past: { $0.limit >= min(value, new) })
            let end = limits.firstIndex(past: { $0.limit > max(value, new) })
            return first..<end
        }
    }

    /// A condition that is judged once for all the Opps that have it.
    private struct SharedCondition {
        let leaf: Leaf
        var truth = Truth.unknown
        var opps: [Int] = []
    }

    private var scales: [Scale] = []
    private var shared: [SharedCondition] = []
    /// Where in `shared` each condition is, by its text.
    private var positions: [String: Int] = [:]
    /// The Opps that any new reading can affect.
    private var others: [Int] = []
    private(set) var staleAt = Instant.never

    mutating func addToEveryReading(_ opp: Int) { others.append(opp) }

    mutating func add(_ opp: Int, for leaf: Leaf) {
        switch leaf.kind.trigger {
        case .everyReading:
            addToEveryReading(opp)
        case .changeOfValue:
            let text = leaf.kind.description
            let position = positions[text] ?? shared.count
            if position == shared.count { shared.append(SharedCondition(leaf: leaf)) }
            positions[text] = position
            shared[position].opps.append(opp)
        case .crossing(let field, let limit):
            let position = scales.firstIndex { $0.field == field } ?? scales.count
            if position == scales.count { scales.append(Scale(field: field)) }
            scales[position].limits.append((limit, opp))
        }
    }

    mutating func sort() {
        for position in scales.indices { scales[position].limits.sort { $0.limit < $1.limit } }
    }

    /// `reading` is the topic's fresh reading in `world`, if it has one.
    mutating func update(to reading: Reading?, in world: World, at now: Instant, adding stale: inout StaleSet) {
        staleAt = reading?.staleAt ?? .never
        stale.add(others)
        for position in scales.indices {
            let scale = scales[position]
            let value: Double? = if case .number(let value) = reading?.line.data?[scale.field] { value } else { nil }
            guard value != scale.value else { continue }
            for index in scale.limitsPassed(by: value) { stale.add(scale.limits[index].opp) }
            scales[position].value = value
        }
        for position in shared.indices {
            let truth = shared[position].leaf.kind.verdict(JudgingContext(now: now), in: world).truth
            if truth != shared[position].truth { stale.add(shared[position].opps) }
            shared[position].truth = truth
        }
    }
}
