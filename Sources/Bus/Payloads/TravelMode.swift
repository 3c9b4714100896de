import Text

/// How the user usually gets about.
package enum TravelMode: String, Keyword, Codable {
    case walk, bike, transit, car

    /// Streets are about this much longer than the straight line.
    private static let detour = 1.3
    /// So much of a trip counts as being in town.
    private static let townKilometres = 10.0

    /// The speeds in km/h, and the time for parking or waiting.
    private var pace: (inTown: Double, beyond: Double, overhead: Span) {
        switch self {
        case .walk: (4.8, 4.8, .zero)
        case .bike: (15, 18, .minutes(2))
        case .transit: (20, 55, .minutes(10))
        case .car: (30, 80, .minutes(3))
        }
    }

    /// How long a trip takes, going by the straight line between its ends. A short one is walked if that is quicker.
    package func estimate(for distance: Distance) -> Span {
        let kilometres = distance.metres / 1000 * Self.detour
        let hours =
            min(kilometres, Self.townKilometres) / pace.inTown + max(0, kilometres - Self.townKilometres) / pace.beyond
        let own = Span.minutes(Int((hours * 60).rounded(.up))) + pace.overhead
        return self == .walk ? own : min(own, Self.walk.estimate(for: distance))
    }

    /// "by car"
    package var words: String {
        switch self {
        case .walk: tr("on foot")
        case .bike: tr("by bike")
        case .transit: tr("by public transport")
        case .car: tr("by car")
        }
    }
}
