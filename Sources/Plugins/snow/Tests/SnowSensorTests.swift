import Bus
import SharedChecks
import TestSupport
import Testing

private let now = Timestamp.now.instant

private let sensor = SensorCase(
    name: "snow", settings: ["snow.url": "URL", "snow.hill": "50.06,-122.95,1850"], words: [],
    reply: JSONObject([
        "hourly": JSONObject([
            "time": (-25...1).map { now.seconds - 60 + 3600 * $0 },
            "snow_depth": (0...26).map { 1 + Double($0) / 100 }, "snowfall": Array(repeating: 0.5, count: 27),
        ])
    ]).json.description, when: "snow/hill.depth_cm above 80 and snow/hill.fresh_cm above 10",
    says: "12 cm of new snow at Hill, and 125 cm in all")

struct SnowSensorTests {
    let box: Sandbox

    init() throws { box = try Sandbox() }

    @Test func itFetchesOnDemandAndLeadsToAnAlert() throws { try sensor.expectAlertOnDemand(in: box) }

    @Test func itsSummaryIsInTheUsersLanguage() throws {
        let server = try WebServer { _ in .init(sensor.reply) }
        try sensor.setUp(in: box, server)
        try box.opp("config", "set", "language", "sv")
        #expect(try box.run("sensor-snow", "--once").output.contains("12 cm nysnö"))
    }

    @Test func aBadReplyGivesNoReading() throws { try sensor.expectNoReadingFromBadReplies(in: box) }
}
