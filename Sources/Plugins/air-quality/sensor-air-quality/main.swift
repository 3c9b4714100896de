import Bus
import Daemon
import Fetching
import HTTP
import Notation
import Settings
import Text

extension Setting<AirIndex> {
    static let airIndex = Self(declared: "air-quality.index", read: AirIndex.init(typed:))
}

extension Setting<String> {
    static let airURL = Self(declared: "air-quality.url", read: Literal.url)
}

let usage = Usage(
    "sensor-air-quality", summary: "Publishes the air quality index and the pollen for where you are, as air-quality",
    flags: Plugin.flags + [.init("--at LAT,LON", "start from this position")],
    details:
        "The setting air-quality.index chooses the scale. Positions are rounded to about 10 km before they are sent.",
    examples: ["sensor-air-quality --once --at 55.7,13.2"])

Program.run(usage) { arguments in
    let hint = "not set up: it needs a location, and \"opp config set air-quality.index european\" (or us)"
    let plugin = Plugin("air-quality", hint: hint) { context in
        guard let index = try context.config.optional(.airIndex), let exact = try context.weatherPosition else {
            return []
        }
        // The model's grid is no finer than this.
        let position = try Coordinate(lat: exact.lat.rounded(places: 1), lon: exact.lon.rounded(places: 1))
        let base = try context.config.optional(.airURL) ?? "https://air-quality-api.open-meteo.com"
        let request = Request(
            base + "/v1/air-quality", query: AirReport.query(for: index, at: position), timeout: context.timeout)
        var source = Source(Topic.airQuality, of: request.url, every: .hours(1), lasting: .minutes(90)) { _ in
            try request.json { try AirReport($0, index: index).reading(at: Timestamp.now.instant) }
        }
        source.isOnTheClock = true
        return [source]
    }
    try plugin.run(arguments, position: arguments.value("--at", Literal.coordinate))
}
