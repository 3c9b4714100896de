import Bus
import Notation
import Text

/// `near any supermarket`, `within 300m of any open pharmacy`; and `near friend sam`, where the one place moves.
package struct NearbyTest: Sendable, Equatable, CustomStringConvertible {
    /// The areas that sensor-places publishes reach this far from anywhere in their tile.
    static let largestRadius = Distance.metres(2000)

    /// In lower case. Or the friend's name.
    let kind: String
    let within: Measure<LengthUnit>?
    let mustBeOpen: Bool
    var isFriend = false

    var topic: String { (isFriend ? Topic.friendPrefix : Topic.nearbyPrefix) + kind }
    var radius: Distance { within.map { .metres($0.standard) } ?? Place.defaultRadius }

    package var description: String {
        if isFriend { return "\(within.map { "within \($0) of" } ?? "near") friend \(kind)" }
        let isPlain =
            kind.allSatisfy { $0.isLetter || "_=".contains($0) }
            && !(ConditionParser.wordsAfterPlace + ["open"]).contains(kind)
        return
            "\(within.map { "within \($0) of" } ?? "near") any \(mustBeOpen ? "open " : "")\(isPlain ? kind : kind.quoted)"
    }

    func list(at now: Instant, in world: World) -> Nearby? {
        if case .nearby(let nearby) = world.reading(topic, freshAt: now)?.content { return nearby }
        return friend(at: now, in: world).map {
            Nearby(
                centre: $0.position, reach: .metres(.infinity),
                spots: [Nearby.Spot(name: kind, position: $0.position, hours: nil)], credit: nil)
        }
    }

    private func friend(at now: Instant, in world: World) -> Fix? {
        isFriend ? try? world.reading(topic, freshAt: now)?.line.data.map(Fix.init(data:)) : nil
    }

    /// Each place is a fence. Between inside and outside, it stays as it `was`.
    func verdict(at now: Instant, was: Bool?, in world: World) -> Verdict {
        guard let fix = world.fix(at: now), let nearby = list(at: now, in: world) else { return Verdict(.unknown) }
        let accuracy = (fix.accuracy?.metres ?? 0) + (friend(at: now, in: world)?.accuracy?.metres ?? 0)
        let outer = radius.metres + max(accuracy, Fence.margin.metres)
        var verdict = Verdict(
            fix.position.distance(to: nearby.centre).metres + outer <= nearby.reach.metres ? .no : .unknown)
        for spot in nearby.spots {
            let distance = fix.position.distance(to: spot.position).metres
            guard distance <= outer else { continue }
            let open = mustBeOpen ? OpeningHours.verdict(of: spot.hours, at: now, by: world.almanac) : Verdict(.yes)
            let near = distance <= radius.metres && accuracy <= 2 * radius.metres ? .yes : Truth(was)
            verdict = Verdict(max(verdict.truth, min(near, open.truth)), until: min(verdict.until, open.until))
        }
        return verdict
    }

    /// The nearest that will do, or with `evenIfClosed` the nearest of all.
    func nearest(at now: Instant, evenIfClosed: Bool = false, in world: World) -> (
        spot: Nearby.Spot, distance: Distance
    )? {
        guard let fix = world.fix(at: now) else { return nil }
        let all = (list(at: now, in: world)?.spots ?? []).map { ($0, fix.position.distance(to: $0.position)) }.sorted {
            $0.1 < $1.1
        }
        return all.prefix(50).first {
            evenIfClosed || !mustBeOpen
                || OpeningHours.verdict(of: $0.0.hours, at: now, by: world.almanac).truth == .yes
        }
    }

    /// How far the user can go with no change to it. Without a list, that is about the size of a tile.
    func room(at now: Instant, in world: World) -> Distance {
        guard let fix = world.fix(at: now), let nearby = list(at: now, in: world) else { return .metres(5000) }
        let edge = abs(nearby.reach.metres - fix.position.distance(to: nearby.centre).metres)
        return .metres(
            nearby.spots.reduce(edge) { min($0, abs(fix.position.distance(to: $1.position).metres - radius.metres)) })
    }
}
