import Bus
import Notation
import Text

/// A `geo:` URI or the address of a web map, taken apart. Nothing is fetched.
package struct MapLink {
    package enum Content: Equatable {
        case point(Coordinate)
        /// The link names a place without saying where it is.
        case search(String)
    }

    let scheme: String
    /// The parts of the host's name.
    let labels: [String]
    /// The segments of the path, decoded.
    let path: [String]
    let fragment: String
    private let fields: [(name: String, value: String)]

    /// Nil if the text is no link at all. Throws for one that is not understood, since a guess could be a sea away.
    package static func read(_ text: String) throws -> Content? {
        // A link is often pasted in brackets, or without its scheme.
        let bare = String(text.trimmed.drop { "<‹".contains($0) }.prefix { !">›".contains($0) })
        let lacksScheme = ["www.", "maps."].contains(where: bare.lowercased().hasPrefix)
        guard let link = MapLink(lacksScheme ? "https://" + bare : bare) else { return nil }
        guard let content = try link.candidates.lazy.compactMap(\.self).first?.content() else {
            throw Fault(
                tr(
                    "this link has no position in it that can be read; open it, and paste its coordinates or the longer address that the browser then shows"
                ))
        }
        return content
    }

    private init?(_ text: String) {
        guard let scheme = text.lowercased().hasPrefix("geo:") ? "geo" : text.urlScheme else { return nil }
        self.scheme = scheme
        let isWeb = scheme.hasPrefix("http")
        labels = isWeb ? text.urlHost.lowercased().split { ".:".contains($0) }.map(String.init) : []
        let rest = isWeb ? text.urlPath : text.dropFirst(scheme.count + 1)
        let beforeFragment = rest.prefix { $0 != "#" }
        let pathText = beforeFragment.prefix { $0 != "?" }
        fragment = String(rest[beforeFragment.endIndex...].dropFirst()).percentDecoded
        path = pathText.split(separator: "/").map { String($0).percentDecoded }
        fields = rest[pathText.endIndex...].split { "?&#".contains($0) }.map { field in
            let name = field.prefix { $0 != "=" }
            return (String(name).percentDecoded, String(field[name.endIndex...].dropFirst()).percentDecoded)
        }
    }

    /// The first of these fields that the query or the fragment has.
    subscript(names: String...) -> String? {
        names.lazy.compactMap { name in fields.last { $0.name == name && !$0.value.isEmpty }?.value }.first
    }

    /// The segment of the path that follows this one.
    func segment(after name: String) -> String? { path.drop { $0 != name }.dropFirst().first }
}

/// Something in a link that may say where its place is.
enum LinkPart {
    case position(lat: Double, lon: Double)
    /// Coordinates, a plus code or a name, as the user typed it into the map.
    case typed(String)

    /// Two numbers at the start of a text.
    init?(_ text: (some StringProtocol)?, longitudeFirst: Bool = false) {
        let parts = text?.split { ",~_;".contains($0) }.prefix(2) ?? []
        let numbers = parts.compactMap { Double($0.drop { "+ ".contains($0) }.prefix { !" (".contains($0) }) }
        // Android writes geo:0,0 before a query.
        guard numbers.count == 2, numbers != [0, 0], numbers.allSatisfy(\.isFinite) else { return nil }
        self = .position(lat: numbers[longitudeFirst ? 1 : 0], lon: numbers[longitudeFirst ? 0 : 1])
    }

    init?(lat: (some StringProtocol)?, lon: (some StringProtocol)?) {
        guard let lat, let lon else { return nil }
        self.init("\(lat),\(lon)")
    }

    /// A position if the text is one, and else the text.
    static func any(_ text: String?) -> LinkPart? {
        guard let text = text?.trimmed, !text.isEmpty else { return nil }
        return exact(text) ?? .typed(text.replacing("+", with: " ").trimmed)
    }

    /// Nil unless the text is a position, as against a name that starts with numbers.
    static func exact(_ text: String?) -> LinkPart? {
        guard let text = text.map({ String($0.trimmingPrefix("loc:").prefix { $0 != "(" }) }) else { return nil }
        let code = PlusCode(text.replacing(" ", with: "+")).flatMap { $0.isFull ? try? $0.position(near: nil) : nil }
        if let point = code ?? (try? PastedCoordinates.read(text.replacing("+", with: " "))) {
            return .position(lat: point.lat, lon: point.lon)
        }
        return text.contains(where: \.isLetter) ? nil : LinkPart(text)
    }

    fileprivate func content() throws -> MapLink.Content {
        switch self {
        case .position(let lat, let lon): try .point(Coordinate(lat: lat, lon: lon))
        case .typed(let words): .search(words)
        }
    }
}

extension MapLink.Content {
    /// Coordinates, a plus code, a link, or else words to look up.
    package init(typed text: String) throws {
        if let content = try MapLink.read(text) {
            self = content
        } else if let code = PlusCode(text.prefix { !$0.isWhitespace && $0 != "," }), code.isFull {
            self = try .point(code.position(near: nil))
        } else if let point = try PastedCoordinates.read(text) {
            self = .point(point)
        } else if text.contains(where: ".,°".contains),
            !text.contains(where: { $0.isLetter && !"NSEWnsew".contains($0) })
        {
            // It is meant as coordinates, so the reader of those says what is wrong with it.
            self = try .point(Literal.coordinate(text))
        } else {
            self = .search(text)
        }
    }
}
