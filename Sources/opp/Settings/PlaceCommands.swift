import Bus
import Daemon
import Notation
import Opps
import Text

extension Subcommand {
    static let placeAdd = Subcommand(
        Usage(
            "opp place add", operands: "NAME LAT,LON...", summary: "Add a place, or move one",
            flags: [.init("--radius DISTANCE", "how far \"near\" reaches (default: 100m)")] + .usual,
            examples: ["opp place add home 48.4284,-123.3656", "opp place add office 48.4634,-123.3117 --radius 150m"])
    ) { arguments in
        let session = Session(arguments)
        let engine = try session.engine()
        let old = engine.places.named(arguments.operands[0].trimmed)
        let centre: Coordinate
        do { centre = try Literal.coordinate(arguments.operands.dropFirst().joined(separator: " ")) } catch {
            throw arguments.wrong("\(error)")
        }
        let radius = try arguments.value("--radius", Literal.distance) ?? old?.radius ?? Place.defaultRadius
        let place = Place(name: old?.name ?? arguments.operands[0].trimmed, centre: centre, radius: radius)
        try session.send(.edit(.setPlace(place)))
        try session.report(
            "\(old == nil ? "Added" : "Moved") \"\(place.name)\": within \(engine.settings.units.length(radius)) of \(centre).",
            place.data)
    }

    static let placeList = Subcommand(Usage("opp place list", summary: "List the places", flags: .usual)) { arguments in
        let session = Session(arguments)
        let engine = try session.engine()
        var table = Table("NAME", "POSITION", "RADIUS")
        for place in engine.places {
            table.add(
                [.init(place.name), "\(place.centre)", .init(engine.settings.units.length(place.radius))], place.data)
        }
        try table.print(in: session, ifEmpty: "No places yet. Try: opp place add home LAT,LON")
    }

    static let placeRemove = Subcommand(
        Usage("opp place rm", operands: "NAME", summary: "Remove a place that no Opp uses", flags: .usual)
    ) { arguments in
        let session = Session(arguments)
        let name = arguments.operands[0]
        let place = try session.engine().places.named(name)
        try session.send(.edit(.removePlace(name: name)))
        try session.report(
            "Removed \"\(name)\"\(place.map { ": \($0.centre)" } ?? "")", JSONObject(["name": name, "removed": true]))
    }
}
