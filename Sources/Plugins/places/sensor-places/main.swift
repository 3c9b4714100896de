import Bus
import Daemon
import Fetching
import Notation
import Settings

let usage = Usage(
    "sensor-places", operands: "[KIND...]",
    summary: "Publishes the places of each kind that are around you, as nearby/KIND",
    flags: Plugin.flags + [.init("--at LAT,LON", "start from this position")],
    details: "They come from the setting places.file or places.url. On the bus, the Opps say which kinds.",
    examples: ["sensor-places --once --at 48.43,-123.37 supermarket"])

Program.run(usage) { arguments in
    let hint = "not set up: it needs a location, and the setting places.url (an Overpass server) or places.file"
    let plugin = Plugin("places", hint: hint) { context in
        let file = try context.config.optional(.placesFile)
        let url = try context.config.optional(.overpassURL)
        guard let position = context.position, let origin = file ?? url else { return [] }
        let tile = try Tile(around: position)
        let timeout = context.timeout
        return context.wanted.compactMap { Topic.name(in: $0, after: Topic.nearbyPrefix) }.map { name in
            var source = Source(
                Topic.nearbyPrefix + name, of: "\(origin) \(tile.centre)", every: .days(file == nil ? 14 : 1),
                lasting: .days(180)
            ) { _ in
                let kind = try Kind(name)
                let spots =
                    try file == nil
                    ? Overpass.spots(of: kind, in: tile, at: origin, timeout: timeout)
                    : GeoJSON.spots(of: kind, in: origin)
                let inside = spots.filter { $0.position.distance(to: tile.centre) <= Tile.reach }
                return Nearby(
                    centre: tile.centre, reach: Tile.reach, spots: inside, credit: "© OpenStreetMap contributors"
                ).data
            }
            source.isLocal = file != nil
            return source
        }
    }
    try plugin.run(
        arguments, wanted: arguments.operands.map { Topic.nearbyPrefix + $0.lowercased() },
        position: arguments.value("--at", Literal.coordinate))
}
