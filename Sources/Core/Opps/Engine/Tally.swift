import Bus

/// For how long a WHEN was true, false and unknown, and for how long each of its sensors was unknown.
package struct Tally: Sendable {
    package private(set) var byTruth: [Truth: Span] = [:]
    package private(set) var unknown: [String: Span] = [:]
    private let start: Instant
    private var last: (truth: Truth, sensors: [String: Bool], at: Instant)?

    /// Time before `start` is not counted.
    package init(from start: Instant) { self.start = start }

    package var total: Span { byTruth.values.reduce(.zero, +) }

    mutating func note(_ finding: Finding, at now: Instant) {
        close(at: now)
        var sensors: [String: Bool] = [:]
        func visit(_ part: Finding) {
            if let sensor = part.condition.leaf?.sensor {
                sensors[sensor] = sensors[sensor] == true || part.truth == .unknown
            }
            if case .ahead = part.condition, part.condition.usesWeather {
                sensors[Topic.forecast] =
                    sensors[Topic.forecast] == true || (part.truth == .unknown && part.decidedAt != nil)
            }
            for inner in part.parts { visit(inner) }
        }
        visit(finding)
        last = (finding.truth, sensors, now)
    }

    /// Counts the time up to `now`.
    package mutating func close(at now: Instant) {
        guard let (truth, sensors, since) = last else { return }
        let length = max(.zero, now - max(since, start))
        byTruth[truth] = byTruth[truth, default: .zero] + length
        for (sensor, isUnknown) in sensors {
            unknown[sensor] = unknown[sensor, default: .zero] + (isUnknown ? length : .zero)
        }
        last?.at = now
    }
}
