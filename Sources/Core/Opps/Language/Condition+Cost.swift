import Bus

extension Condition {
    /// A judgement of this much takes some tenths of a second.
    static let mostLookingWork = 100_000

    /// The days that one judgement carries conditions of the clock and the sun through, summed over those conditions.
    /// Readings reach only a few days, and so cost little however far one looks.
    var lookingWork: Int { looking.total }

    /// `days` is what carrying this part through one instant takes, and `count` what each further day adds.
    private var looking: (count: Int, days: Int, total: Int) {
        let parts = children.map(\.looking)
        let isTimed = leaf?.inputs.contains(where: \.needsNoReading) == true
        let count = parts.reduce(isTimed ? 1 : 0) { $0 + $1.count }
        let days = parts.reduce(0) { $0 + $1.days }
        let total = parts.reduce(0) { $0 + $1.total }
        switch self {
        case .ahead(_, _, let span):
            let own = days + count * (span.seconds / 86400 + 1)
            return (count, own, total + own)
        case .forTheLast(_, let span, _) where usesWeather:
            return (count, days, total + days + count * (span.seconds / 86400 + 1))
        case .forTheLast, .leaf, .not, .all, .any:
            return (count, days, total)
        }
    }
}
