import Bus
import Glibc

/// A position as a point in space, in metres. The straight line between two is cheap, and obeys the triangle rule.
struct Point: Sendable {
    private static var earthRadius: Double { Distance.earthRadius.metres }
    private let x, y, z: Double

    init(_ position: Coordinate) {
        let lat = position.lat * .pi / 180
        let lon = position.lon * .pi / 180
        let ring = Self.earthRadius * cos(lat)
        x = ring * cos(lon)
        y = ring * sin(lon)
        z = Self.earthRadius * sin(lat)
    }

    /// The straight line that spans this much of the surface.
    static func chord(of distance: Distance) -> Double {
        2 * earthRadius * sin(min(distance.metres / earthRadius, .pi) / 2)
    }

    func chord(to other: Point) -> Double {
        let dx = x - other.x
        let dy = y - other.y
        let dz = z - other.z
        return (dx * dx + dy * dy + dz * dz).squareRoot()
    }
}

/// Finds the fences that a fix can change. It keeps a short list of those whose edges are close, and looks through
/// all of them only when the user has left the ground that the list covers.
struct FenceIndex: Sendable {
    private struct Entry {
        let centre: Point
        let inner: Double
        let outer: Double
        var isInside: Bool?

        /// How far the user can go from `point` with no change to the fence, less a little for rounding.
        func slack(at point: Point) -> Double {
            guard let isInside else { return -1 }
            let distance = centre.chord(to: point)
            return (isInside ? outer - distance : distance - inner) - 0.01
        }
    }

    private static let reach = 400.0

    private var entries: [Entry]
    private var anchor: Point?
    private var close: [Int] = []
    /// Within this of the last fix that was held against the list, nothing can change.
    private var calm: (point: Point, radius: Double)?

    init(_ fences: [Fence] = []) {
        entries = fences.map {
            Entry(
                centre: Point($0.circle.centre), inner: Point.chord(of: $0.circle.radius),
                outer: Point.chord(of: .metres($0.circle.radius.metres + Fence.margin.metres)), isInside: $0.isInside)
        }
    }

    mutating func candidates(at point: Point) -> [Int] {
        if let calm, calm.point.chord(to: point) < calm.radius { return [] }
        var room = Self.reach - (anchor?.chord(to: point) ?? .infinity)
        if room <= 0 {
            anchor = point
            room = Self.reach
            close.removeAll(keepingCapacity: true)
            for index in entries.indices where entries[index].slack(at: point) <= Self.reach { close.append(index) }
        }
        var found: [Int] = []
        for index in close {
            let slack = entries[index].slack(at: point)
            if slack <= 0 { found.append(index) }
            room = min(room, slack)
        }
        calm = (point, room)
        return found
    }

    /// For a fix that can change a fence from within its margin.
    mutating func everyCandidate() -> [Int] {
        anchor = nil
        calm = nil
        return Array(entries.indices)
    }

    /// For one of the candidates.
    mutating func set(_ index: Int, isInside: Bool?) { entries[index].isInside = isInside }

    mutating func loseAll() {
        for index in entries.indices { entries[index].isInside = nil }
        anchor = nil
        calm = nil
    }

    /// How far it is to the nearest place where one of these fences would change.
    func distanceToEdge(of fences: [Int], from point: Point) -> Distance {
        .metres(max(0, fences.reduce(Double.infinity) { min($0, entries[$1].slack(at: point)) }))
    }
}
