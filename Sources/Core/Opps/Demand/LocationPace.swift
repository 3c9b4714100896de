import Bus

/// How often the user must be located for no fence to be crossed unseen.
struct LocationPace: Sendable {
    static let shortest = Span.seconds(10)
    /// A motorway or an ordinary train. One who goes faster may be noticed late.
    private static let fastestMetresPerSecond = 40.0
    private static let whileStill = Span.minutes(5)
    /// Longer than a red light.
    private static let settlingTime = Span.minutes(2)
    private static let stillRadius = Distance.metres(40)
    /// Intervals are rounded down to these, so that demand does not change with every fix.
    private static let steps = [10, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 14400].map(Span.seconds)

    private var spot: (position: Coordinate, since: Instant)?
    private var isStill = false

    /// The distance from every edge at which the user is located once in `interval`.
    static func room(for interval: Span) -> Distance { .metres(Double(interval.seconds) * fastestMetresPerSecond) }

    mutating func observe(_ location: Reading) {
        guard case .location(let fix) = location.content else {
            spot = nil
            isStill = false
            return
        }
        let time = location.time.instant
        guard let spot, fix.position.distance(to: spot.position) <= max(Self.stillRadius, fix.accuracy ?? .metres(0)),
            (fix.metresPerSecond ?? 0) < 1
        else {
            spot = (fix.position, time)
            isStill = false
            return
        }
        isStill = time - spot.since >= Self.settlingTime
    }

    func interval(
        toNotice fences: [Int], _ nearby: [Leaf], at now: Instant, trustingStillness: Bool, in world: World
    ) -> Span {
        guard case .location(let fix) = world.location?.content else { return Self.shortest }
        let edge = nearby.reduce(world.fenceIndex.distanceToEdge(of: fences, from: Point(fix.position))) {
            min($0, $1.kind.room(at: now, in: world))
        }
        let room = edge.metres - (fix.accuracy?.metres ?? 0)
        let travel = Self.steps.last { Double($0.seconds) * Self.fastestMetresPerSecond <= room } ?? Self.shortest
        return isStill && trustingStillness ? max(travel, Self.whileStill) : travel
    }
}
