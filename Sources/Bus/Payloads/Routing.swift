/// Where the user has to be, and when.
package struct Destination: Sendable, Equatable, Payload {
    /// One who is this close is there.
    package static let radius = Distance.metres(200)
    /// The user leaves so much earlier than the trip needs.
    package static let margin = Span.minutes(5)

    package let position: Coordinate
    package let start: Instant

    package init(position: Coordinate, start: Instant) {
        self.position = position
        self.start = start
    }

    package init(data: JSONObject) throws {
        try self.init(position: Coordinate(data: data), start: data.required("start"))
    }

    package var data: JSONObject { position.data + JSONObject(["start": start]) }
}

/// What a routing server has said of one trip.
package struct Route: Sendable, Equatable, Payload {
    package let origin: Coordinate
    /// The one that it was asked for.
    package let destination: Destination
    /// Nil if the server knows no way.
    package let duration: Span?
    package let askedAt: Instant

    package init(from origin: Coordinate, to destination: Destination, duration: Span?, askedAt: Instant) {
        self.origin = origin
        self.destination = destination
        self.duration = duration
        self.askedAt = askedAt
    }

    package init(data: JSONObject) throws {
        try self.init(
            from: data.required("from"), to: data.required("to"), duration: data.optional("duration_s"),
            askedAt: data.required("asked_at"))
    }

    package var data: JSONObject {
        JSONObject(["from": origin, "to": destination, "duration_s": duration, "asked_at": askedAt])
    }

    /// Whether it is near enough to a trip to stand for it.
    package func serves(from start: Coordinate, to end: Coordinate) -> Bool {
        guard destination.position.distance(to: end) <= .metres(50) else { return false }
        return origin.distance(to: start).metres <= max(300, origin.distance(to: end).metres / 20)
    }
}

/// The data of `routing`.
package struct Routing: Sendable, Equatable, Payload {
    package let mode: TravelMode
    /// Oldest first.
    package var routes: [Route]
    package let credit: String?

    package init(mode: TravelMode, routes: [Route], credit: String?) {
        self.mode = mode
        self.routes = routes
        self.credit = credit
    }

    package init(data: JSONObject) throws {
        try self.init(mode: data.required("by"), routes: data.required("routes"), credit: data.optional("credit"))
    }

    package var data: JSONObject { JSONObject(["by": mode, "routes": routes, "credit": credit]) }

    package func route(from start: Coordinate, to end: Coordinate) -> Route? {
        routes.last { $0.serves(from: start, to: end) }
    }
}
