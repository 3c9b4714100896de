import Text

/// Where each map keeps the position in its links. Each list has a pin or a destination before the middle of the view, and
/// that of a route has no view at all, since the view is somewhere along the way.
extension MapLink {
    var candidates: [LinkPart?] {
        func isFrom(_ names: String...) -> Bool { names.contains(where: labels.contains) }
        if scheme == "geo" { return [.exact(self["q"]), LinkPart(path.first), .any(self["q"])] }
        if ["om", "ge0", "cm"].contains(scheme) || isFrom("omaps", "ge0", "comaps") { return organicMaps }
        if isFrom("google") { return google }
        if isFrom("apple") { return apple }
        if isFrom("openstreetmap", "osm") { return openStreetMap }
        if isFrom("yandex") { return yandex }
        if isFrom("bing") { return bing }
        if isFrom("here") { return here }
        if isFrom("waze") {
            return [LinkPart(self["to"]?.trimmingPrefix("ll.")), LinkPart(self["ll", "latlng"]), .any(self["q"])]
        }
        if isFrom("osmand") { return osmAnd }
        if isFrom("mapy") { return mapy }
        // Fields with these names can be read in only one way, whoever wrote them.
        return [namedFields]
    }

    private var namedFields: LinkPart? {
        LinkPart(lat: self["mlat", "lat", "latitude"], lon: self["mlon", "lon", "lng", "longitude"])
    }

    /// `#16/48.5/-123.25`, also with `map=` before it.
    private var viewInFragment: LinkPart? {
        let parts = fragment.prefix { $0 != "&" }.split(separator: "/").dropFirst()
        return LinkPart(lat: parts.first, lon: parts.dropFirst().first)
    }

    private var google: [LinkPart?] {
        let data = (path.first { $0.hasPrefix("data=") } ?? self["data", "pb"] ?? "").split(separator: "!")
        func last(_ tag: String) -> Substring? { data.last { $0.hasPrefix(tag) }?.dropFirst(tag.count) }
        if let destination = self["destination", "daddr"] {
            return [.any(destination.split(separator: "to:").last.map(String.init))]
        }
        if path.contains("dir") {
            let stops = path.drop { $0 != "dir" }.dropFirst().prefix { !$0.hasPrefix("@") && !$0.contains("=") }
            // A stop with a name has its position in the data, but so have the points that a route was dragged through.
            let located = data.count { $0.hasPrefix("1d") } == stops.count { LinkPart.exact($0) == nil }
            return [.exact(stops.last), located ? LinkPart(lat: last("2d"), lon: last("1d")) : nil, .any(stops.last)]
        }
        let typed = self["q", "query"] ?? segment(after: "place") ?? segment(after: "search")
        let view = path.first { $0.hasPrefix("@") }?.dropFirst()
        let name = self["q", "query"] ?? typed.flatMap { $0.hasPrefix("@") || $0.contains("=") ? nil : $0 }
        return [
            LinkPart(lat: last("3d"), lon: last("4d")), .exact(typed), LinkPart(view),
            LinkPart(self["ll", "center", "viewpoint"]),
            .any(name),
        ]
    }

    private var apple: [LinkPart?] {
        if let destination = self["destination", "daddr"] { return [.any(destination)] }
        return [
            LinkPart(self["coordinate", "ll"]), .exact(self["q", "query"]), .any(self["address", "q", "query"]),
            LinkPart(self["center", "sll"]),
        ]
    }

    private var openStreetMap: [LinkPart?] {
        if path.first == "directions" {
            return [
                LinkPart(self["route"]?.split(separator: ";", omittingEmptySubsequences: false).last), .any(self["to"]),
            ]
        }
        if let code = segment(after: "go") { return [ShortLinks.openStreetMap(code)] }
        return [namedFields, .exact(self["query"]), viewInFragment, .any(self["query"])]
    }

    /// It has the longitude first, except in a route.
    private var yandex: [LinkPart?] {
        if let route = self["rtext"] {
            return [.any(route.split(separator: "~", omittingEmptySubsequences: false).last.map(String.init))]
        }
        return [LinkPart(self["whatshere[point]", "poi[point]", "pt", "ll"], longitudeFirst: true), .any(self["text"])]
    }

    private var bing: [LinkPart?] {
        if let stop = self["rtp"]?.split(separator: "~").last {
            return [stop.hasPrefix("pos.") ? LinkPart(stop.dropFirst(4)) : .any(String(stop.trimmingPrefix("adr.")))]
        }
        return [
            LinkPart(self["sp"]?.trimmingPrefix("point.")), LinkPart(self["ppois"]), .exact(self["q", "where1"]),
            LinkPart(self["cp"]), .any(self["q", "where1"]),
        ]
    }

    private var here: [LinkPart?] {
        if ["r", "directions"].contains(path.first) { return [LinkPart(path.last?.split(separator: ":").last)] }
        return [LinkPart(segment(after: "l")), LinkPart(self["map"])]
    }

    private var osmAnd: [LinkPart?] {
        if self["start"] != nil || self["finish", "end"] != nil { return [LinkPart(self["finish", "end"])] }
        return [LinkPart(self["pin"]), namedFields, viewInFragment]
    }

    private var mapy: [LinkPart?] {
        guard self["rc"] == nil else { return [] }
        return [
            self["source"] == "coor" ? LinkPart(self["id"], longitudeFirst: true) : nil,
            LinkPart(lat: self["y"], lon: self["x"]),
        ]
    }

    private var organicMaps: [LinkPart?] {
        [LinkPart(self["dll", "ll"]), LinkPart(path.first), path.first.flatMap(ShortLinks.organicMaps)]
    }
}

/// Codes in which the bits of a latitude and a longitude take turns, six to a character.
private enum ShortLinks {
    private static let letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"

    /// Its first character is the zoom.
    static func organicMaps(_ code: String) -> LinkPart? {
        guard code.count == 10, let (north, east) = fractions(code.dropFirst(), alphabet: letters + "-_") else {
            return nil
        }
        return position(north: north, east: east)
    }

    static func openStreetMap(_ code: String) -> LinkPart? {
        let digits = code.replacing("@", with: "~").filter { $0 != "-" }
        guard (5...10).contains(digits.count), let (east, north) = fractions(digits[...], alphabet: letters + "_~")
        else { return nil }
        return position(north: north, east: east)
    }

    private static func position(north: Double, east: Double) -> LinkPart {
        .position(lat: (north * 180 - 90).rounded(places: 5), lon: (east * 360 - 180).rounded(places: 5))
    }

    /// The middle of the square that a code names, with each side from 0 to 1.
    private static func fractions(_ code: Substring, alphabet: String) -> (first: Double, second: Double)? {
        let symbols = Array(alphabet)
        var first = 0
        var second = 0
        for character in code {
            guard let bits = symbols.firstIndex(of: character) else { return nil }
            for shift in [4, 2, 0] {
                first = first << 1 | bits >> (shift + 1) & 1
                second = second << 1 | bits >> shift & 1
            }
        }
        let size = Double(1 << (3 * code.count))
        return ((Double(first) + 0.5) / size, (Double(second) + 0.5) / size)
    }
}
