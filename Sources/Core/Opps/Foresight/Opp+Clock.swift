import Bus
import Zones

/// What the clock alone says of an Opp's future.
extension Opp {
    /// Each is tried only if the one before finds nothing. In the last, weekdays and dates meet in every way that they can.
    private static let reaches = [Span.days(8), .days(40), .days(374), .days(29 * 366)]

    /// The first stretch that ends after `time` in which the clock lets the WHEN be true. It starts no earlier than `time`,
    /// and ends at `never` if the clock sets it no end within a year.
    func firstChance(from time: Instant, in world: World) -> Interval? {
        let projector = Projector(world: world, now: time)
        let limit = condition.lastDay.map { world.zone.start(of: $0.advanced(by: 2)) } ?? .never
        for reach in Self.reaches where time < limit {
            let span = Interval(from: time, to: min(limit, time + reach))
            if let first = projector.firstChance(of: condition, over: span) {
                if first.to < span.to { return first }
                if reach > .days(366) || !followsClock { return Interval(from: first.from, to: .never) }
            } else if span.to == limit {
                break
            }
        }
        return nil
    }

    /// Whether the clock alone rules out that the WHEN is ever true again.
    func isExpired(at now: Instant, in world: World) -> Bool {
        guard followsClock else { return false }
        let lastDay = condition.lastDay
        // Holidays are known only some weeks ahead.
        if condition.inputs.contains(.holidays) { return lastDay.map { $0 < world.zone.day(of: now) } ?? false }
        let firstDays = condition.leaves.flatMap { ($0.kind as? any ClockCondition)?.firstDays ?? [] }
        if firstDays.contains(where: { world.zone.start(of: $0) > now + .days(3653) }) { return false }
        // Its last day is the likeliest to have a chance, and is far quicker to look at than all the days up to it.
        let start = max(now, lastDay.map(world.zone.start) ?? now)
        let likely = Interval(from: start, to: start + .days(lastDay == nil ? 8 : 1))
        let timeline = Projector(world: world, now: now).project(condition, over: likely, by: .clock).timeline
        let isSure = start == now || !condition.flattened.contains { if case .forTheLast = $0 { true } else { false } }
        if isSure, !timeline.stretches(where: { $0 != .no }).isEmpty { return false }
        return firstChance(from: now, in: world) == nil
    }

    private var followsClock: Bool { condition.inputs.contains(where: \.needsNoReading) }
}

extension Condition {
    /// The day after which it is never true, if its words name one.
    var lastDay: Day? {
        let ends = children.map(\.lastDay)
        return switch self {
        case .leaf(let leaf): leaf.kind.lastDay
        case .all, .forTheLast, .ahead: ends.compactMap(\.self).min()
        case .any: ends.contains(nil) ? nil : ends.compactMap(\.self).max()
        case .not: nil
        }
    }
}

extension Engine {
    package func isExpired(_ opp: Opp) -> Bool { now.map { opp.isExpired(at: $0, in: world) } ?? false }

    /// When the clock next lets an Opp alert, however far off that is.
    package func firstChance(of tracker: Tracker) -> Instant? {
        guard let now, tracker.isLive else { return nil }
        let start = max(tracker.silentUntil(after: now, in: world) ?? now, tracker.state.turn.doneAhead?.to ?? now)
        guard let first = tracker.opp.firstChance(from: start, in: world) else { return nil }
        guard tracker.state.turn.skipsNext, first.to != .never else { return first.from }
        return tracker.opp.firstChance(from: first.to, in: world)?.from
    }
}
