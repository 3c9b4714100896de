/// The data of `nearby/KIND`: all the places of one kind in an area.
package struct Nearby: Sendable, Equatable, Payload {
    package struct Spot: Sendable, Equatable, Payload {
        package let name: String?
        package let position: Coordinate
        /// As OpenStreetMap's `opening_hours`.
        package let hours: String?

        package init(name: String?, position: Coordinate, hours: String?) {
            self.name = name
            self.position = position
            self.hours = hours
        }

        package init(data: JSONObject) throws {
            try self.init(name: data.optional("name"), position: Coordinate(data: data), hours: data.optional("hours"))
        }

        package var data: JSONObject { JSONObject(["name": name, "hours": hours]) + position.data }
    }

    package let centre: Coordinate
    /// The list is whole up to this far from the centre.
    package let reach: Distance
    package let spots: [Spot]
    package let credit: String?

    package init(centre: Coordinate, reach: Distance, spots: [Spot], credit: String?) {
        self.centre = centre
        self.reach = reach
        self.spots = spots
        self.credit = credit
    }

    package init(data: JSONObject) throws {
        try self.init(
            centre: Coordinate(data: data), reach: .metres(data.required("radius_m", in: 0...4e7)),
            spots: data.required("places"),
            credit: data.optional("credit"))
    }

    package var data: JSONObject {
        centre.data + JSONObject(["radius_m": reach.metres, "places": spots, "credit": credit])
    }
}
