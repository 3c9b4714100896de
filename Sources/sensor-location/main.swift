import Bus
import Daemon
import Notation
import Sensing
import Settings

let usage = Usage(
    "sensor-location",
    summary: "Publishes where you are, from GeoClue, gpsd or a fixed position",
    flags: [.bus, .init("--gpsd HOST:PORT", "read this gpsd"), .init("--at LAT,LON", "stay at this position")],
    details: "With neither flag it follows the setting location.",
    examples: ["sensor-location --gpsd localhost:2947"])

Program.run(usage) { arguments in
    let gpsd = try arguments.value("--gpsd", HostAndPort.init)
    let position = try arguments.value("--at", Literal.coordinate)
    guard gpsd == nil || position == nil else { throw arguments.wrong("give --gpsd or --at, not both") }
    try SensorRunner.run(name: "location", bus: arguments.bus, topics: LocationSensor.topics) {
        service, _ in
        LocationSensor(service: service, gpsd: gpsd, position: position)
    }
}
