import Bus
import SharedChecks
import TestSupport
import Testing

private func reply(birch: String) -> String {
    let times = (-1...2).map { Timestamp.now.instant.seconds - 60 + 3600 * $0 }
    return """
        {"hourly":{"time":\(times),"european_aqi":[10,65,null,20],"grass_pollen":[null,null,null,null],
        "birch_pollen":[null,\(birch),null,null]}}
        """
}

private let sensor = SensorCase(
    name: "air-quality", settings: ["air-quality.url": "URL", "air-quality.index": "european"],
    words: ["--at", "48,2"],
    reply: reply(birch: "80"), when: "aqi above 60 and pollen above 50 and birch pollen above 50",
    says: "air quality index 65")

struct AirQualitySensorTests {
    let box: Sandbox

    init() throws { box = try Sandbox() }

    @Test func itFetchesOnDemandAndLeadsToAnAlert() throws { try sensor.expectAlertOnDemand(in: box) }

    @Test func aBadReplyGivesNoReading() throws { try sensor.expectNoReadingFromBadReplies(in: box) }

    @Test func itForeseesTheHoursThatHaveValues() throws {
        let server = try WebServer { _ in .init(sensor.reply) }
        try sensor.setUp(in: box, server)
        let data = try #require(box.run("sensor-air-quality", "--once", "--at", "48,2").lines.first?.data)
        #expect(try data.required("foreseen", as: [JSONObject].self).map { $0["aqi"] } == [65, 20])
    }

    @Test func withoutPollenItIsUnknownAndWhySaysSo() throws {
        let server = try WebServer { _ in .init(reply(birch: "null")) }
        try sensor.setUp(in: box, server)
        try box.opp("add", "Air the flat", "pollen below 10")
        _ = try sensor.startAtHome(in: box)
        try box.awaitStatus("air-quality", .ok)
        try box.settle()
        #expect(try box.opp("why", "Air the flat").contains("only in Europe"))
        #expect(try box.firedTitles().isEmpty)
    }

    @Test func aServersErrorShowsInTheStatus() throws {
        let server = try WebServer { _ in .init("", status: 500) }
        try sensor.setUp(in: box, server)
        try box.opp("add", "Run", "not aqi above 60")
        _ = try sensor.startAtHome(in: box)
        try box.awaitStatus("air-quality", .failing, saying: "500")
        #expect(try box.firedTitles().isEmpty)
    }
}
