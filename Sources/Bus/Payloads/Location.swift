import Glibc
import Text

package struct Distance: Sendable, Hashable, Comparable, Codable {
    package var metres: Double

    /// The mean one.
    package static var earthRadius: Distance { .metres(6_371_008.8) }

    package static func metres(_ count: Double) -> Distance { Distance(metres: count) }
    package static func < (left: Self, right: Self) -> Bool { left.metres < right.metres }
}

/// A point on Earth, in degrees.
package struct Coordinate: Sendable, Hashable, Codable, Payload, CustomStringConvertible {
    package let lat: Double
    package let lon: Double

    package init(lat: Double, lon: Double) throws {
        guard abs(lat) <= 90 else {
            let looksSwapped = abs(lon) <= 90 && abs(lat) <= 180
            throw Fault(
                looksSwapped
                    ? tr("latitude \(lat.shortText) is not between -90 and 90; latitude comes first")
                    : tr("latitude \(lat.shortText) is not between -90 and 90"))
        }
        guard abs(lon) <= 180 else { throw Fault(tr("longitude \(lon.shortText) is not between -180 and 180")) }
        self.init(unchecked: lat, lon)
    }

    private init(unchecked lat: Double, _ lon: Double) {
        self.lat = lat
        self.lon = lon
    }

    package init(data: JSONObject) throws { try self.init(lat: data.required("lat"), lon: data.required("lon")) }
    package var data: JSONObject { JSONObject(["lat": lat, "lon": lon]) }
    package var description: String { "\(lat.shortText),\(lon.shortText)" }

    /// The point to about a kilometre, which is all that an outside service is told.
    package var coarse: Coordinate { Coordinate(unchecked: lat.rounded(places: 2), lon.rounded(places: 2)) }

    /// Along the great circle of a sphere with Earth's mean radius.
    package func distance(to other: Coordinate) -> Distance {
        let radians = Double.pi / 180
        let north = sin((other.lat - lat) * radians / 2)
        let east = sin((other.lon - lon) * radians / 2)
        let haversine = north * north + cos(lat * radians) * cos(other.lat * radians) * east * east
        return .metres(2 * Distance.earthRadius.metres * asin(min(1, haversine.squareRoot())))
    }
}

/// The data of `location`.
package struct Fix: Sendable, Equatable, Payload {
    static var accuracies: ClosedRange<Double> { 0...1e9 }
    static var speeds: ClosedRange<Double> { 0...1e5 }

    package var position: Coordinate
    package var accuracy: Distance?
    package var metresPerSecond: Double?
    /// The phone has itself seen the user leave a region. It reports that once, from close to the edge, and may then be
    /// silent for long.
    package var hasLeftRegion = false

    package init(position: Coordinate, accuracy: Distance? = nil, metresPerSecond: Double? = nil) {
        self.position = position
        self.accuracy = accuracy
        self.metresPerSecond = metresPerSecond
    }

    package init(data: JSONObject) throws {
        position = try Coordinate(data: data)
        accuracy = try data.optional("accuracy_m", in: Self.accuracies).map(Distance.metres)
        metresPerSecond = try data.optional("speed_mps", in: Self.speeds)
        hasLeftRegion = data["left_region"] == true
    }

    package var data: JSONObject {
        JSONObject([
            "lat": position.lat, "lon": position.lon, "accuracy_m": accuracy?.metres, "speed_mps": metresPerSecond,
            "left_region": hasLeftRegion ? true : nil,
        ])
    }
}
