import Bus
import Linux
import Sensing
import Text

enum GeoJSON {
    /// Tags are a feature's properties, or an object called `tags` among them.
    static func spots(of kind: Kind, in path: String) throws -> [Nearby.Spot] {
        let text = try Files.text(at: path, limit: 64 << 20)
        do {
            return try JSONObject(json: JSON(parsing: text)).required("features", as: [JSONObject].self).compactMap {
                feature in
                guard let properties: JSONObject = try feature.optional("properties"),
                    let geometry: JSONObject = try feature.optional("geometry"),
                    case let corners = try points(in: geometry["coordinates"]), !corners.isEmpty
                else { return nil }
                func middle(_ values: [Double]) -> Double { ((values.min() ?? 0) + (values.max() ?? 0)) / 2 }
                let centre = try Coordinate(lat: middle(corners.map(\.lat)), lon: middle(corners.map(\.lon)))
                return kind.spot(tagged: (try? properties.optional("tags")) ?? properties, at: centre)
            }
        } catch { throw Fault("\(path) is not GeoJSON in degrees: \(error)") }
    }

    private static func points(in value: JSON?) throws -> [Coordinate] {
        guard case .array(let elements) = value else { return [] }
        guard elements.count >= 2, case .number(let lon) = elements[0], case .number(let lat) = elements[1] else {
            return try elements.flatMap(points)
        }
        return try [Coordinate(lat: lat, lon: lon)]
    }
}
