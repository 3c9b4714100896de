import Bus
import TestSupport
import Testing

/// The event is 5 km away, so that the estimate is 16 min, and it begins in two hours.
struct RoutingSensorTests {
    let box: Sandbox
    let notifier: Child

    init() throws {
        box = try Sandbox()
        notifier = try box.startCore().notifier
        let now = Timestamp.now.instant
        let event = JSONObject([
            "title": "Teeth", "start": now + .hours(2), "end": now + .hours(3), "lat": 50.0449, "lon": 1,
        ])
        try box.publish("location", ["lat": 50.000123, "lon": 1])
        try box.publish("calendar/a", Interval(from: now, to: now + .days(2)).data + JSONObject(["events": [event]]))
    }

    @discardableResult
    private func start(_ kind: String, _ server: WebServer) throws -> Child {
        try box.opp("config", "set", "routing." + kind, server.url)
        let sensor = try box.startOnBus("sensor-routing")
        try box.awaitStatus("routing", .idle)
        #expect(server.requests.isEmpty)
        try box.opp("add", "Go", "time to leave")
        return sensor
    }

    @Test(arguments: [
        ("osrm", #"{"code":"Ok","routes":[{"duration":7019.5}]}"#, "/route/v1/driving/1,50;1,50.045?overview=false"),
        (
            "valhalla", #"{"trip":{"summary":{"time":7019.5}}}"#,
            #"[{"lat":50,"lon":1},{"lat":50.045,"lon":1}],"costing":"auto""#
        ),
    ])
    func aLongRouteBringsTheAlertForwardAndIsAskedForOnce(kind: String, reply: String, question: String) throws {
        let server = try WebServer { _ in .init(reply) }
        let sensor = try start(kind, server)
        let alert = try eventually("the alert") { notifier.alerts.first }
        #expect(alert.body.contains("1 h 57 min") && !alert.body.contains("estimate"), "\(alert.body)")
        sensor.stop()
        try box.startOnBus("sensor-routing")
        try box.settle()
        #expect(server.requests.map { ($0.target + $0.body).contains(question) } == [true], "\(server.requests)")
    }

    @Test func withNoRouteTheEstimateStands() throws {
        let server = try WebServer { _ in .init(#"{"code":"NoRoute"}"#, status: 400) }
        try start("osrm", server)
        try eventually("the answer") { try box.retained("routing") }
        try box.awaitStatus("routing", .ok)
        #expect(try box.opp("why", "Go").contains("estimate"))
    }

    @Test(arguments: [
        (WebServer.Reply(""), "garbled"), (WebServer.Reply(#"{"code":"Ok","routes":[{"duration":null}]}"#), "garbled"),
        (WebServer.Reply("", status: 429), "rate limit"), (WebServer.Reply("", status: 500), "HTTP 500"),
    ])
    func aFailureShowsAndTheEstimateStands(reply: WebServer.Reply, cause: String) throws {
        let server = try WebServer { _ in reply }
        try start("osrm", server)
        try box.awaitStatus("routing", .failing, saying: cause)
        #expect(try box.opp("why", "Go").contains("estimate"))
        #expect(try box.firedTitles().isEmpty)
    }
}
