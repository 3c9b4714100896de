import Bus

/// Whether the user is inside a circle, with a margin so that jitter and vague fixes change nothing.
package struct Fence: Sendable, Equatable {
    struct Circle: Sendable, Hashable {
        var centre: Coordinate
        var radius: Distance
    }

    /// A fix that decided the fence or left it decided.
    struct Sighting: Sendable, Equatable {
        var isInside: Bool
        var at: Instant
    }

    /// The serial number tells apart crossings within one second.
    struct Crossing: Sendable, Equatable {
        var at: Instant
        var serial: Int
    }

    static let margin = Distance.metres(25)
    private static let memory = Span.hours(12)

    let circle: Circle
    /// Nil while unknown.
    private(set) var isInside: Bool?
    /// Set only while the fence is unknown. While it is known, the last sighting is simply the last fix.
    private var lostSighting: Sighting?
    private(set) var arrival: Crossing?
    private(set) var departure: Crossing?

    init(_ circle: Circle) { self.circle = circle }

    /// Takes in a fix from `time`, the one before it being from `previous`. Returns whether anything changed.
    mutating func observe(_ fix: Fix, from time: Instant, previous: Instant, now: Instant) -> Bool {
        let distance = fix.position.distance(to: circle.centre).metres
        let radius = circle.radius.metres
        let accuracy = fix.accuracy?.metres ?? 0
        let isExact = accuracy <= 2 * radius
        let isIn = distance <= radius && isExact
        let margin = fix.hasLeftRegion && isExact ? 0 : max(accuracy, Self.margin.metres)
        guard isIn || distance > radius + margin, isIn != isInside else { return false }
        if let last = isInside.map({ Sighting(isInside: $0, at: previous) }) ?? lostSighting, last.isInside != isIn,
            time - last.at < Self.memory
        {
            let crossing = Crossing(at: now, serial: ((isIn ? arrival : departure)?.serial ?? 0) &+ 1)
            if isIn { arrival = crossing } else { departure = crossing }
        }
        isInside = isIn
        lostSighting = nil
        return true
    }

    mutating func dropCrossings(after now: Instant) {
        if (arrival?.at ?? now) > now { arrival = nil }
        if (departure?.at ?? now) > now { departure = nil }
    }

    /// Makes the fence unknown, the last fix having been at `previous`. Returns whether anything changed.
    mutating func lose(previous: Instant) -> Bool {
        guard let known = isInside else { return false }
        isInside = nil
        lostSighting = Sighting(isInside: known, at: previous)
        return true
    }
}

/// Every command reads all the fences, for which `Codable` is too slow.
extension Fence: Payload {
    package init(data: JSONObject) throws {
        let area: JSONObject = try data.required("circle")
        let radius: JSONObject = try area.required("radius")
        circle = try Circle(centre: area.required("centre"), radius: .metres(radius.required("metres")))
        isInside = try data.optional("isInside")
        lostSighting = try data.optional("lostSighting")
        arrival = try data.optional("arrival")
        departure = try data.optional("departure")
    }

    package var data: JSONObject {
        let area = JSONObject(["centre": circle.centre, "radius": JSONObject(["metres": circle.radius.metres])])
        return JSONObject([
            "arrival": arrival, "circle": area, "departure": departure, "isInside": isInside,
            "lostSighting": lostSighting,
        ])
    }
}

extension Fence.Sighting: Payload {
    init(data: JSONObject) throws { try self.init(isInside: data.required("isInside"), at: data.required("at")) }
    var data: JSONObject { JSONObject(["at": at, "isInside": isInside]) }
}

extension Fence.Crossing: Payload {
    init(data: JSONObject) throws { try self.init(at: data.required("at"), serial: data.required("serial")) }
    var data: JSONObject { JSONObject(["at": at, "serial": serial]) }
}

extension Fence.Circle {
    /// Whether the user can count as inside both at once, given each fence's margin.
    func touches(_ other: Self) -> Bool {
        centre.distance(to: other.centre).metres < radius.metres + other.radius.metres + 2 * Fence.margin.metres
    }
}
