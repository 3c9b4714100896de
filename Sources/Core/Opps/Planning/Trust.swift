import Bus

/// How far the plan believes a condition's timeline.
enum Trust {
    /// It goes by the clock or the calendar.
    case certain
    case forecast
    /// Nothing foresees it, so the timeline only carries the present value on.
    case present

    init(in condition: Condition, isPredicted: Bool) {
        if !condition.isChancy || condition.inputs.contains(where: \.isTimetable) {
            self = .certain
        } else {
            self = isPredicted ? .forecast : .present
        }
    }

    /// How much of the present still shows after so many hours. It is a half after three.
    static func fading(after hours: Float) -> Float { 9 / (9 + hours * hours) }

    /// The odds where the timeline says nothing.
    fileprivate var usual: Float {
        switch self {
        case .certain: 0.5
        case .forecast: 0.7
        case .present: 0.25
        }
    }

    /// The share of the odds that the timeline decides.
    fileprivate func weight(after hours: Float) -> Float {
        switch self {
        case .certain: 1
        case .forecast: max(0.4, 1 - hours / 300)
        case .present: Self.fading(after: hours)
        }
    }
}

extension Input {
    fileprivate var isTimetable: Bool { if case .timetable = self { true } else { false } }
}

extension PlanGrid {
    func filled(with value: Float) -> [Float] { Array(repeating: value, count: count) }

    /// For each cell, how likely a condition with this timeline is to be true.
    func odds(of timeline: Timeline, trust: Trust) -> [Float] {
        var odds = filled(with: trust.usual)
        for (truth, value) in [(Truth.yes, Float(1)), (.no, 0)] {
            for stretch in timeline.stretches(where: { $0 == truth }) {
                for cell in cells(in: stretch) {
                    odds[cell] += (value - trust.usual) * trust.weight(after: hoursAhead(ofCell: cell))
                }
            }
        }
        return odds
    }
}
