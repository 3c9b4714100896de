import Bus

/// When a route is worth asking for.
extension Routing {
    private static let mostForEvent = 4
    /// The first request for an event comes no earlier than this before it.
    private static let firstLead = Span.days(1)
    /// A later one waits until the time to leave is near, since the user may well be somewhere else again by then.
    private static let laterLead = Span.minutes(30)
    private static let leastGap = Span.minutes(10)
    /// Streets change, so a route is not used for longer.
    private static let life = Span.days(30)
    private static let mostRoutes = 100

    /// Nil if it is not to be asked for, unless the user moves.
    func timeToAsk(from origin: Coordinate, to destination: Destination, at now: Instant) -> Instant? {
        let distance = origin.distance(to: destination.position)
        guard now < destination.start, distance > Destination.radius,
            route(from: origin, to: destination.position) == nil
        else { return nil }
        let earlier = routes.filter { $0.destination == destination }
        guard let last = earlier.last else { return destination.start - Self.firstLead }
        let trip = mode.estimate(for: distance)
        // One who is on the way has no more use for it.
        guard earlier.count < Self.mostForEvent, now < destination.start - trip else { return nil }
        return max(destination.start - trip - trip - Self.laterLead, last.askedAt + Self.leastGap)
    }

    mutating func dropOldRoutes(at now: Instant) {
        routes = routes.filter { now - $0.askedAt < Self.life }.suffix(Self.mostRoutes)
    }
}
