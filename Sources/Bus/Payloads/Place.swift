import Text

/// A named circle. The `places` topic lists them.
package struct Place: Sendable, Equatable, Codable, Payload {
    package static let defaultRadius = Distance.metres(100)
    /// The place that stands in for the user's position where only a rough one is needed.
    package static let homeName = "home"

    package var name: String
    package var centre: Coordinate
    package var radius: Distance
    /// As OpenStreetMap's `opening_hours`.
    package var hours: String?

    package init(name: String, centre: Coordinate, radius: Distance = defaultRadius, hours: String? = nil) {
        self.hours = hours
        self.name = name
        self.centre = centre
        self.radius = radius
    }

    package init(data: JSONObject) throws {
        let radius = try data.optional("radius_m", in: 0.001...4e7).map(Distance.metres)
        try self.init(
            name: data.required("name"), centre: Coordinate(data: data), radius: radius ?? Self.defaultRadius,
            hours: data.optional("hours"))
    }

    package var data: JSONObject {
        JSONObject(["name": name, "lat": centre.lat, "lon": centre.lon, "radius_m": radius.metres, "hours": hours])
    }
}
