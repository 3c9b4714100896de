import Bus
import Opps
import Testing

struct DemandTests {
    /// "08:50 600", or "12:00 off".
    private func demand(for sensor: String, _ opps: String, _ log: String...) throws -> [String] {
        var engine = try Engine(
            settings: EngineSettings(zone: .utc), file: OppsFile(parsing: "place home = 48, 0\n" + opps, file: ""))
        engine.planDemand()
        return try log.flatMap { try engine.effects(of: $0) }.compactMap {
            guard case .demand(let demand, sensor, let time) = $0 else { return nil }
            return "\(engine.settings.zone.time(time)) \(demand.map { String($0.every.seconds) } ?? "off")"
        }
    }

    private func fix(_ time: String, northOfHome metres: Double) -> String {
        #"\#(time) location {"lat":\#(48 + metres / 111_195),"lon":0}"#
    }

    @Test(arguments: [
        ("weather", "between 09:00 and 12:00 and dry", ["08:50 600", "12:00 off"]),
        ("location", "between 09:00 and 12:00 and dry", ["08:45 900", "12:00 off"]),
        ("weather", "at 12:00 and dry for the last 2h", ["09:50 600", "12:01 off"]),
        ("weather", "at 07:30 and raining within the next 10h", ["07:20 600", "07:31 off"]),
        ("weather", "(on tue and dry) or (after 20:00 and near home)", []),
        ("location", "(on tue and dry) or (after 20:00 and near home)", ["19:45 10"]),
        ("calendar", "after 20:00 and free", ["19:50 900"]), ("weather", "dry; disabled", []),
        ("location", "at 09:00", []),
    ])
    func demandRisesShortlyBeforeAReadingCouldMatter(sensor: String, when: String, expected: [String]) throws {
        #expect(try demand(for: sensor, "A: \(when)", "00:00 tick", "23:00 tick") == ["00:00 off"] + expected)
    }

    @Test func aPluginIsAskedByTheFirstPartOfItsTopic() throws {
        #expect(
            try demand(for: "snow", "A: before 09:00 and snow/hill.cm above 5", "00:00 tick", "23:00 tick") == [
                "00:00 600", "09:00 off",
            ])
    }

    @Test func itGoesOnUntilTheOppIsArmedAgainAndRestsThroughTheQuietTime() throws {
        let log = try demand(
            for: "weather", "A: dry; at most every 12h", #"08:00 weather {"precipitation":"none"}"#,
            #"09:00 weather {"precipitation":"rain"}"#, "23:00 tick")
        #expect(log == ["08:00 600", "09:00 off", "19:50 600"])
    }

    @Test func aRetiredOppNeedsNothing() throws {
        #expect(
            try demand(for: "weather", "A: dry; once", "07:00 tick", #"08:00 weather {"precipitation":"none"}"#) == [
                "07:00 600", "08:00 off",
            ])
    }

    @Test func anAddedOppsNeedsJoinThoseOfTheOthers() throws {
        let log = try demand(
            for: "weather", "A: between 09:00 and 10:00 and dry", "00:00 tick",
            #"01:00 do/opp/add {"name":"B","when":"between 15:00 and 16:00 and sunny"}"#,
            #"12:00 do/opp/add {"name":"C","when":"before 13:00 and raining"}"#, "23:00 tick")
        #expect(log == ["00:00 off", "08:50 600", "10:00 off", "12:00 600", "13:00 off", "14:50 600", "16:00 off"])
    }

    @Test func fiftyOppsAskForWhatOneDoes() throws {
        let opps = (0..<50).map { "O\($0): on mon and between 09:00 and 12:00 and temperature above \($0)" }.joined(
            separator: "\n")
        #expect(
            try demand(for: "weather", opps, "00:00 tick", "03-07T00:00 tick") == [
                "00:00 off", "08:50 600", "12:00 off",
            ])
    }

    @Test func oneWhoStandsStillIsLookedForJustBeforeAWindowOpens() throws {
        let log = try demand(
            for: "location", "A: after 09:00 and near home", fix("08:50", northOfHome: 0), fix("08:53", northOfHome: 0),
            "09:01 tick")
        #expect(log == ["08:50 10", "08:53 300", "08:59 10", "09:00 300"])
    }

    @Test func theGPSSleepsByDistanceAndWhileStandingStill() throws {
        let log = try demand(
            for: "location", "A: arriving at home", fix("08:00", northOfHome: 100_000), fix("08:30", northOfHome: 6000),
            fix("08:35", northOfHome: 300),
            fix("08:36", northOfHome: 305), fix("08:37", northOfHome: 300), fix("08:42", northOfHome: 200))
        #expect(log == ["08:00 10", "08:00 1800", "08:30 120", "08:35 10", "08:37 300", "08:42 10"])
    }
}
