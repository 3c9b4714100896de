import Bus
import Client
import Commands
import Daemon
import Notation
import Opps
import Text

extension Subcommand {
    static let placeAdd = Subcommand(
        Usage(
            "opp place add", operands: "NAME [WHERE...]", summary: tr("Add a place, or move one"),
            flags: [
                .init("--radius DISTANCE", tr("how far \"near\" reaches (default: 100m, or 5km for a town)")),
                .init("--hours TEXT", tr("when it is open, as in \"Mo-Fr 10:00-18:00\"")),
                .init("--here", tr("take your present location")),
                .init("--pick N", tr("of several matches, take this one without asking")),
            ] + .usual,
            details: tr(
                """
                WHERE is LAT,LON, a geo: URI, the link of a web map, or a town, which the weather provider
                looks up. A street address needs the setting geocoder.url.
                """),
            examples: [
                "opp place add home 48.4284,-123.3656", "opp place add office --here --radius 150m",
                "opp place add town \"Lund, Sweden\" --radius 3km",
            ])
    ) { arguments in
        let session = Session(arguments)
        let engine = try session.engine()
        let old = engine.places.named(arguments.operands[0].trimmed)
        let wanted = try arguments.value("--radius", Literal.distance)
        let found = try PlaceFinder(session: session, pick: arguments["--pick"]).find(arguments)
        let radius = wanted ?? found.radius(replacing: old?.radius)
        let centre = found.position
        let note = found.note
        let place = Place(
            name: old?.name ?? arguments.operands[0].trimmed, centre: centre, radius: radius,
            hours: arguments["--hours"].map { $0.isEmpty ? nil : $0 } ?? old?.hours)
        try session.send(.edit(.setPlace(place)))
        try session.report(
            tr(
                "\(old == nil ? tr("Added") : tr("Moved")) \"\(place.name)\": within \(engine.settings.units.length(radius)) of \(centre)."
            )
                + (note.map { "\n" + $0 } ?? ""),
            place.data + JSONObject(["match": note?.lines.first.map(String.init)]))
    }

    static let placeList = Subcommand(Usage("opp place list", summary: tr("List the places"), flags: .usual)) {
        arguments in
        let session = Session(arguments)
        let engine = try session.engine()
        var table = Table(tr("NAME"), tr("POSITION"), tr("RADIUS"), tr("HOURS"))
        for place in engine.places {
            table.add(
                [
                    .init(place.name), "\(place.centre)", .init(engine.settings.units.length(place.radius)),
                    .init(place.hours ?? ""),
                ], place.data)
        }
        try table.print(in: session, ifEmpty: tr("No places yet. Try: opp place add home LAT,LON"))
    }

    static let placeRemove = Subcommand(
        Usage("opp place rm", operands: "NAME", summary: tr("Remove a place that no Opp uses"), flags: .usual)
    ) { arguments in
        let session = Session(arguments)
        let name = arguments.operands[0]
        let place = try session.places().named(name)
        try session.send(.edit(.removePlace(name: name)))
        try session.report(
            tr("Removed \"\(name)\"\(place.map { ": \($0.centre)" } ?? "")"),
            JSONObject(["name": name, "removed": true]))
    }
}
