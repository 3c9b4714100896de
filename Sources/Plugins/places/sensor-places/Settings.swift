import Notation
import Settings

extension Setting<String> {
    static let overpassURL = Self(declared: "places.url", read: Literal.url)
    static let placesFile = Self(declared: "places.file", read: Literal.path)
}
