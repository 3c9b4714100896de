import Bus

/// The tests of one topic, with what they last made of it.
struct ThresholdIndex: Sendable {
    private enum Quantity: Equatable {
        case temperature, wind
        case field(String)
    }

    /// The limits that one number is held against, lowest first.
    private struct Scale {
        let quantity: Quantity
        var limits: [(limit: Double, opp: Int)] = []
        var value: Double?
    }

    private var scales: [Scale] = []
    private var switches: [(test: Condition, truth: Truth, opps: [Int])] = []
    /// Those that any new reading can affect.
    private var others: [Int] = []
    private(set) var staleAt = Instant.never

    mutating func add(_ opp: Int, for test: Condition?) {
        switch test {
        case nil: others.append(opp)
        case .weather(.temperature(_, let limit)): add(opp, limit: limit.standard, of: .temperature)
        case .weather(.wind(_, let limit)): add(opp, limit: limit.standard, of: .wind)
        case let test?:
            if case .field(let test) = test, case .compares(_, let limit) = test.expectation {
                return add(opp, limit: limit, of: .field(test.field))
            }
            guard let position = switches.firstIndex(where: { $0.test == test }) else {
                return switches.append((test, .unknown, [opp]))
            }
            switches[position].opps.append(opp)
        }
    }

    private mutating func add(_ opp: Int, limit: Double, of quantity: Quantity) {
        if !scales.contains(where: { $0.quantity == quantity }) { scales.append(Scale(quantity: quantity)) }
        for position in scales.indices where scales[position].quantity == quantity {
            scales[position].limits.append((limit, opp))
        }
    }

    mutating func sort() {
        for position in scales.indices { scales[position].limits.sort { $0.limit < $1.limit } }
    }

    mutating func update(to reading: Reading?, adding stale: inout StaleSet) {
        staleAt = reading?.staleAt ?? .never
        stale.add(others)
        let weather: Weather? = if case .weather(let weather) = reading?.content { weather } else { nil }
        for position in scales.indices {
            let value: Double? =
                switch scales[position].quantity {
                case .temperature: weather?.celsius
                case .wind: weather?.windMetresPerSecond
                case .field(let name): if case .number(let value) = reading?.line.data?[name] { value } else { nil }
                }
            let old = scales[position].value
            let limits = scales[position].limits
            guard value != old else { continue }
            var passed = limits.indices
            if let old, let value {
                passed =
                    limits.firstIndex(past: { $0.limit >= min(old, value) }
                    )..<limits.firstIndex(past: { $0.limit > max(old, value) })
            }
            for index in passed { stale.add(limits[index].opp) }
            scales[position].value = value
        }
        for position in switches.indices {
            let truth: Truth =
                switch switches[position].test {
                case .weather(let test): test.truth(in: weather)
                case .field(let test): test.truth(in: reading?.line.data)
                default: .unknown
                }
            if truth != switches[position].truth { stale.add(switches[position].opps) }
            switches[position].truth = truth
        }
    }
}
