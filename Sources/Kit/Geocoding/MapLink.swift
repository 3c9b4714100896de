import Bus
import Notation
import Text

/// Reads the position out of a `geo:` URI or the address of a web map. Nothing is fetched.
package enum MapLink {
    package enum Content: Equatable {
        case point(Coordinate)
        /// The link names a place without saying where it is.
        case search(String)
    }

    /// Nil if the text is no link at all.
    package static func read(_ text: String) throws -> Content? {
        let isGeo = text.lowercased().hasPrefix("geo:")
        guard isGeo || text.urlScheme != nil else { return nil }
        let link = text.percentDecoded
        func after(_ marker: String, last: Bool = false) -> Substring? {
            let ranges = link.ranges(of: marker)
            return (last ? ranges.last : ranges.first).map { link[$0.upperBound...] }
        }
        func field(_ name: String) -> Substring? {
            (after("?\(name)=") ?? after("&\(name)="))?.prefix { !"&#".contains($0) }
        }

        // A pin comes before the middle of the view.
        var pairs: [[Substring?]] = [
            [field("mlat"), field("mlon")], [after("!3d", last: true), after("!4d", last: true)],
        ]
        let lists =
            ["q", "query", "destination", "daddr", "coordinate", "ll"].map(field)
            + ["/place/", "/search/"].map { after($0) } + [
                isGeo ? link.dropFirst(4) : after("/@"), field("cp"), field("center"),
            ]
        pairs += lists.map { $0?.split { ",~".contains($0) }.prefix(2).map { $0 } ?? [] }
        pairs += [[field("lat"), field("lon") ?? field("lng")]]
        pairs += [(after("#map=") ?? after("#"))?.split(separator: "/").dropFirst().prefix(2).map { $0 } ?? []]
        for pair in pairs {
            let numbers = pair.compactMap { $0.flatMap(number) }
            // Android writes geo:0,0 before a query.
            if numbers.count == 2, numbers != [0, 0] {
                return try .point(Coordinate(lat: numbers[0], lon: numbers[1]))
            }
        }
        if let words = field("q") ?? field("query") ?? field("address") {
            return .search(words.replacing("+", with: " ").trimmed)
        }
        throw Fault(
            tr("this link has no position in it; open it, and paste the longer address that the browser then shows"))
    }

    /// The number at the start, if no word follows it.
    private static func number(_ text: Substring) -> Double? {
        let start = text.drop { "+ ".contains($0) }
        let digits = start.prefix { $0.isASCII && ($0.isNumber || "-.".contains($0)) }
        return start[digits.endIndex...].first.map("!;?&/(,#".contains) ?? true ? Double(digits) : nil
    }
}

extension MapLink.Content {
    /// Coordinates, a link, or else words to look up.
    package init(typed text: String) throws {
        let isNumeric =
            text.contains(where: ".,".contains) && !text.contains { $0.isLetter && !"NSEWnsew".contains($0) }
        self = try MapLink.read(text) ?? (isNumeric ? .point(Literal.coordinate(text)) : .search(text))
    }
}
