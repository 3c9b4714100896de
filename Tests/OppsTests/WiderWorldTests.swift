import Bus
import Opps
import Testing

struct WiderWorldTests {
    private func hours(from start: String, _ fields: [JSONObject]) throws -> JSON {
        let first = try time(start)
        return fields.enumerated().map { Interval(from: first + .hours($0), to: first + .hours($0 + 1)).data + $1 }.json
    }

    @Test(arguments: [
        ("feels like below 41F", "weather", "feels_like_c", 5.0, 4.9),
        ("gusts above 36km/h", "weather", "gust_mps", 10, 10.1),
        ("humidity above 80", "weather", "humidity_pct", 80, 81),
        ("uv above 6", "weather", "uv_index", 6, 6.5),
        ("uv.index above 6", "uv", "index", 6, 6.5),
        ("wind above 10kn at Lake", "weather-at/lake", "wind_mps", 5.1, 5.2),
        ("aqi above 60", "air-quality", "aqi", 60, 61),
        ("pollen above 50", "air-quality", "pollen", 50, 51),
        ("birch pollen above 50", "air-quality", "birch_pollen", 50, 51),
    ])
    func eachMeasureGoesByItsOwnField(when: String, topic: String, field: String, no: Double, yes: Double) throws {
        let fired = try alerts(
            "place Lake = 50, 0\nA: \(when)\nNot: not \(when)", #"07:00 \#(topic) {"temperature_c":1}"#,
            #"08:00 \#(topic) {"\#(field)":\#(no)}"#, #"09:00 \#(topic) {"\#(field)":\#(yes)}"#)
        #expect(fired.brief == ["08:00 Not", "09:00 A"])
    }

    @Test func aPlacesWeatherIsNotTheUsersOwn() throws {
        let fired = try alerts(
            "place cabin = 60, 10\nThere: temperature below 0 at cabin\nHere: temperature below 0",
            #"08:00 weather {"temperature_c":-3}"#, #"09:00 weather-at/cabin {"temperature_c":-8}"#)
        #expect(fired.brief == ["08:00 Here", "09:00 There"])
        #expect(fired.last?.alert.body.contains("-8 °C at cabin") == true)
    }

    @Test func theChanceOfRainFollowsTheForecastsPeriods() throws {
        let periods = try hours(from: "08:00", [70, 30, 10].map { JSONObject(["precipitation_chance_pct": $0]) })
        let fired = try alerts("A: chance of rain below 30%", #"08:00 forecast {"periods":\#(periods)}"#, "12:00 tick")
        #expect(fired.brief == ["10:00 A"])
    }

    @Test func rainfallIsSummedProRataAndUnknownWhereThePeriodsEnd() throws {
        let periods = try hours(from: "05:00", [4, 0, 0, 0, 0, 0].map { JSONObject(["precipitation_mm": $0]) })
        let fired = try alerts(
            "A: not rainfall above 1mm in the last 3h\nFar: rainfall below 50mm in the last 2d",
            #"08:00 forecast {"periods":\#(periods)}"#, "12:00 tick")
        #expect(fired.brief == ["08:45 A"])
    }

    @Test func aForecastWithoutAPastPromisesNoRainfallWindow() throws {
        let file = try OppsFile(parsing: "A: rainfall below 5mm in the last 2d", file: "test")
        var engine = Engine(settings: EngineSettings(zone: .utc), file: file)
        let periods = try hours(from: "08:00", Array(repeating: ["precipitation_mm": 0], count: 120))
        try engine.feed(#"08:00 forecast {"periods":\#(periods)}"#)
        #expect(engine.comingWindows(of: engine.trackers[0])?.windows.isEmpty == true)
    }

    @Test func aFieldStandsForANumber() throws {
        let fired = try alerts(
            "Air: temperature below indoor.celsius", #"08:00 weather {"temperature_c":22}"#,
            #"08:10 indoor {"celsius":21}"#, #"08:20 indoor {"celsius":24}"#)
        #expect(fired.brief == ["08:20 Air"])
    }

    @Test func whatAPluginForeseesIsLookedAheadIn() throws {
        let periods = try hours(from: "08:00", [1, 1, 1, 3].map { JSONObject(["height_m": $0]) })
        let opps = "Soon: tide.height_m above 2 within the next 1h\nLow: tide.height_m below 2 for the next 4h"
        let foreseen = try alerts(opps, #"08:00 tide {"height_m":1,"foreseen":\#(periods)}"#, "10:30 tick")
        #expect(foreseen.map(\.alert.opp) == ["Soon"])
        #expect(try #require(foreseen.first).at <= time("10:00:01"))
        #expect(try #require(foreseen.first).at >= time("10:00"))
        #expect(try alerts(opps, #"08:00 tide {"height_m":1}"#, "10:30 tick").brief == ["08:00 Low"])
    }

    @Test func thePlanPutsARunInTheCleanHours() throws {
        var engine = try Engine(
            settings: EngineSettings(zone: .utc), file: OppsFile(parsing: "Run: aqi below 40; takes 1h", file: "test"))
        let periods = try hours(from: "05:00", (5..<24).map { JSONObject(["aqi": (15..<17).contains($0) ? 20 : 70]) })
        try engine.feed(#"05:00 air-quality {"aqi":70,"foreseen":\#(periods)}"#)
        let slot = try #require(engine.slots.first).span
        #expect(try slot.from >= time("15:00") && slot.to <= time("17:00"))
    }
}
