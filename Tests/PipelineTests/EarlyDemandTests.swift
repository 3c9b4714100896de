import TestSupport
import Testing

/// socat stands in for the hub, so that a null demand comes in the same read that starts the sensor.
struct EarlyDemandTests {
    let box: Sandbox

    init() throws { box = try Sandbox() }

    private func awaitStatus(of name: String, saying words: String) throws {
        let lines = [#"{"topic":"bus/synced","data":{}}"#, #"{"topic":"demand/\#(name)","data":null}"#, ""]
        try box.write("said", lines.joined(separator: "\n"))
        let hub = try box.start("socat", "UNIX-LISTEN:bus.sock", "SYSTEM:cat said; cat >heard")
        let sensor = try box.start("sensor-" + name, "--bus", box.bus)
        try eventually(words) { box.read("heard").contains(words) }
        for child in [sensor, hub] { child.stop() }
    }

    @Test func aFeedIsStillReadOnce() throws {
        let server = try WebServer { _ in .init(meeting("Once")) }
        try box.opp("calendar", "add", "web", server.url + "/a.ics")
        try awaitStatus(of: "calendar", saying: "web: 1 event")
        #expect(server.requests.count == 1)
    }

    @Test func weatherThatIsSwitchedOffStillSaysSo() throws {
        try box.opp("config", "set", "weather.provider", "off")
        try awaitStatus(of: "weather", saying: "switched off")
    }
}
