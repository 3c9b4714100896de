import Bus
import Text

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
