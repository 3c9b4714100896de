import Bus
import Notation
import Text

/// A condition that the user is near any of the spots that a reading lists. Each spot acts as a fence.
protocol ProximityCondition: ConditionKind {
    var topic: String { get }
    /// Nil stands for the usual radius of a place.
    var within: Measure<LengthUnit>? { get }

    /// The spots, and how far off their positions may be. Nil while they are not known.
    func spots(at now: Instant, in world: World) -> (list: Nearby, accuracy: Distance)?

    /// Whether being near this spot will do.
    func counts(_ spot: Nearby.Spot, at now: Instant, in world: World) -> Verdict
}

extension ProximityCondition {
    /// Without a list the user is looked for again after this, which is about the size of the area that one covers.
    private static var roomWithoutList: Distance { .metres(5000) }

    var inputs: [Input] { [.position, .reading(topic: topic)] }
    var memoryKey: String? { description }
    var radius: Distance { within.map { .metres($0.standard) } ?? Place.defaultRadius }

    /// Its first words, which are `near` or `within 300m of`.
    var reachText: String { within.map { "within \($0) of" } ?? "near" }

    /// Between inside and outside, it keeps the value that it had.
    func verdict(_ context: JudgingContext, in world: World) -> Verdict {
        let now = context.now
        guard let fix = world.fix(at: now), let (list, spotAccuracy) = spots(at: now, in: world) else {
            return Verdict(.unknown)
        }
        let accuracy = (fix.accuracy?.metres ?? 0) + spotAccuracy.metres
        let outer = radius.metres + max(accuracy, Fence.margin.metres)
        let isListWhole = fix.position.distance(to: list.centre).metres + outer <= list.reach.metres
        var verdict = Verdict(isListWhole ? .no : .unknown)
        for spot in list.spots {
            let distance = fix.position.distance(to: spot.position).metres
            guard distance <= outer else { continue }
            let counts = counts(spot, at: now, in: world)
            let isInside = distance <= radius.metres && accuracy <= 2 * radius.metres
            let near = isInside ? .yes : Truth(context.lastValue)
            verdict = Verdict(max(verdict.truth, min(near, counts.truth)), until: min(verdict.until, counts.until))
        }
        return verdict
    }

    func room(at now: Instant, in world: World) -> Distance {
        guard let fix = world.fix(at: now), let list = spots(at: now, in: world)?.list else {
            return Self.roomWithoutList
        }
        var room = abs(list.reach.metres - fix.position.distance(to: list.centre).metres)
        for spot in list.spots {
            room = min(room, abs(fix.position.distance(to: spot.position).metres - radius.metres))
        }
        return .metres(room)
    }

    /// The nearest spots, nearest first.
    func nearest(at now: Instant, in world: World) -> [(spot: Nearby.Spot, distance: Distance)] {
        guard let fix = world.fix(at: now), let list = spots(at: now, in: world)?.list else { return [] }
        let all = list.spots.map { (spot: $0, distance: fix.position.distance(to: $0.position)) }
        return Array(all.sorted { $0.distance < $1.distance }.prefix(50))
    }
}

extension Scanner {
    /// Takes `near` or `within 300m of`. The radius is nil for the first.
    mutating func takeReach() throws(Mistake) -> (isThere: Bool, radius: Measure<LengthUnit>?) {
        guard take("within") else { return (take("near"), nil) }
        let radius = try reach()
        return (take("of"), radius)
    }

    /// The distance after `within`.
    mutating func reach() throws(Mistake) -> Measure<LengthUnit> {
        let start = self
        do { return try distance() } catch {
            var asTime = start
            guard let span = try? asTime.duration() else { throw error }
            throw start.mistake(
                tr("this \"within\" is for a distance"),
                tr(
                    "for time, write \"raining within the next \(span)\", or a deadline such as \"anytime; by 2027-03-14\""
                ))
        }
    }
}
