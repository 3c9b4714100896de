import Bus
import Notation
import Text

extension Setting<String> {
    package static let overpassURL = url("places.url", tr("an Overpass server's interpreter, for kinds of places"))
    package static let placesFile = Self("places.file", tr("a GeoJSON extract to use in its place"), read: Literal.path)
    package static let eventsKey = Self("events.key", tr("your Ticketmaster API key"), isSecret: true) { $0 }
    package static let eventsURL = url("events.url", tr("Ticketmaster's base URL, if not its usual one"))
    package static let snowURL = url("snow.url", tr("Open-Meteo's base URL, if not its usual one"))
}

extension Setting<Distance> {
    package static let eventsRadius = Self(
        "events.radius", tr("how far away to look for events"), default: "30km", read: Literal.distance)
}

/// `LAT,LON,METRES`
package struct Resort: Sendable {
    package let position: Coordinate
    package let elevation: Int

    package init(_ text: String) throws {
        let parts = text.split(separator: ",").map(\.trimmed)
        guard parts.count == 3, let height = Int(parts[2].trimmingMetres), (-500...9000).contains(height) else {
            throw text.json.isNot(tr("LAT,LON,METRES, such as 50.06,-122.95,1850"))
        }
        position = try Literal.coordinate(parts[0] + "," + parts[1])
        elevation = height
    }
}

extension String {
    fileprivate var trimmingMetres: String { hasSuffix("m") ? dropLast().trimmed : self }
}
