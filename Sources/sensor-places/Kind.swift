import Bus
import Text

/// A square of a fixed grid. A server learns only which one the user is in.
struct Tile {
    private static let degrees = 0.05
    /// From the centre: half the diagonal, and the 2 km that an Opp can ask about, and some for a vague fix.
    static let reach = Distance.metres(6500)

    let centre: Coordinate

    init(around position: Coordinate) throws {
        func middle(_ value: Double, limit: Double) -> Double {
            (((min(value, limit - 0.001) / Self.degrees).rounded(.down) + 0.5) * Self.degrees).rounded(places: 3)
        }
        centre = try Coordinate(lat: middle(position.lat, limit: 90), lon: middle(position.lon, limit: 180))
    }
}

/// A kind of place, as OpenStreetMap's tags.
struct Kind {
    private static let everyday = [
        "grocery": "shop=supermarket convenience greengrocer",
        "grocery_store": "shop=supermarket convenience greengrocer",
        "gas_station": "amenity=fuel", "petrol_station": "amenity=fuel", "clothing_store": "shop=clothes",
        "clothes_shop": "shop=clothes",
        "hardware_store": "shop=hardware doityourself", "bookshop": "shop=books", "bookstore": "shop=books",
        "postbox": "amenity=post_box",
        "gym": "leisure=fitness_centre", "café": "amenity=cafe", "coffee_shop": "amenity=cafe",
        "toilet": "amenity=toilets",
    ]

    let keys: [String]
    let values: [String]

    /// An everyday name, a tag's value such as `pharmacy`, or a whole tag such as `craft=shoemaker`.
    init(_ name: String) throws {
        let word = name.replacing(" ", with: "_")
        let parts = (Self.everyday[word] ?? word).split(separator: "=", maxSplits: 1).map(String.init)
        keys = parts.count == 2 ? [parts[0]] : ["shop", "amenity", "leisure", "tourism"]
        values = (parts.last ?? "").split(separator: " ").map(String.init)
        guard !values.isEmpty,
            (keys + values).joined().allSatisfy({ $0.isASCII && ($0.isLetter || $0.isNumber || "_:-".contains($0)) })
        else {
            throw name.json.isNot("a kind of place; use OpenStreetMap's English word, such as supermarket")
        }
    }

    func spot(tagged tags: JSONObject, at position: Coordinate) -> Nearby.Spot? {
        func text(_ key: String) -> String? { try? tags.optional(key) }
        guard
            keys.contains(where: {
                text($0)?.split(separator: ";").map(\.trimmed).contains(where: values.contains) == true
            })
        else { return nil }
        return Nearby.Spot(
            name: (text("name") ?? text("brand"))?.shortened(to: 100), position: position, hours: text("opening_hours"))
    }
}
