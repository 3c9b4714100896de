import Bus
import SharedChecks
import TestSupport
import Testing

private let now = Timestamp.now.instant

private let sensor = SensorCase(
    name: "http", settings: ["http.air.url": "URL/?key=hush", "http.air.pm25": "/a~1b/1/v"], words: [],
    reply: #"{"a/b":[0,{"v":"12.5"}]}"#,
    when: "http/air.pm25 below 20", says: "http/air.pm25 is 12.5")

struct HTTPSensorTests {
    let box: Sandbox

    init() throws { box = try Sandbox() }

    @Test func itFetchesOnDemandAndLeadsToAnAlert() throws { try sensor.expectAlertOnDemand(in: box) }

    @Test func aBadReplyGivesNoReading() throws { try sensor.expectNoReadingFromBadReplies(in: box) }

    @Test func whyAsksAPluginThatRests() throws {
        let server = try WebServer { _ in .init(sensor.reply) }
        try sensor.setUp(in: box, server)
        _ = try sensor.startAtHome(in: box)
        try box.opp("import", box.write("a.opps", "A: http/air.pm25 below 20; disabled"))
        try box.awaitStatus("http", .idle)
        #expect(server.requests.isEmpty)
        for _ in 1...2 { #expect(try box.opp("why", "A").contains("http/air.pm25 is 12.5")) }
        #expect(try server.requests.count == 1 && box.status("http")?.state == .idle)
    }

    @Test func aFieldWithDigitsInItsNameHasAVariableOfItsOwn() throws {
        for field in ["pm25", "pm10"] { try box.opp("config", "set", "http.air." + field, "/file") }
        box.environment["OPP_HTTP_AIR_PM25"] = "/variable"
        box.environment["OPP_HTTP_AIR_PM__"] = "/wrong"
        #expect(
            try ["pm25", "pm10"].map { try box.opp("config", "get", "http.air." + $0) } == ["/variable\n", "/file\n"])
    }

    @Test func itsProgramJudgesAPointer() throws {
        #expect(try box.run("opp", "config", "set", "http.air.pm25", "pm25").errors.contains("is not a JSON Pointer"))
        #expect(box.read("config") == "")
    }

    @Test func aRateLimitIsWaitedOut() throws {
        let server = try WebServer { _ in .init("", status: 429, headers: ["Retry-After": "7200"]) }
        try sensor.setUp(in: box, server)
        _ = try sensor.startAtHome(in: box)
        let start = now
        try box.opp("add", "A", "http/air.pm25 below 20")
        #expect(try (box.awaitStatus("http", .failing, saying: "rate limit").retryAt ?? start) >= start + .hours(2))
    }
}
