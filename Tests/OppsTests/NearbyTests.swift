import Bus
import Opps
import Testing

struct NearbyTests {
    /// 2027-03-01 is a Monday, in week 9.
    @Test(arguments: [
        ("24/7", "03:00", Truth.yes), ("Mo-Fr 08:00-18:00; Sa 09:00-13:00", "17:59", .yes),
        ("Mo-Fr 08:00-18:00", "18:00", .no),
        ("Mo-Fr 08:00-18:00", "03-07T12:00", .no), ("08:00-12:00,13:00-17:00", "12:30", .no),
        ("Tu-We,Fr 08:00-18:00", "03-05T09:00", .yes),
        ("Fr-Mo", "09:00", .yes), ("Mo-Sa 09:00-20:00; Mo 12:00-15:00", "10:00", .no),
        ("Mo-Fr 08:00-12:00, Mo 14:00-18:00", "10:00", .yes),
        ("Su 20:00-03:00; Mo off", "02:00", .yes), ("Su 20:00-27:00", "03:00", .no), ("00:00-24:00", "23:59", .yes),
        ("24/7; Mo off", "09:00", .no), ("Mo-Su 08:00-18:00; PH off", "09:00", .yes),
        ("Mo,PH 08:00-18:00", "09:00", .yes),
        ("24/7; Mar 01 closed", "09:00", .no), ("24/7; 12:00-13:00 off", "13:00", .yes),
        ("Apr-Oct Mo-Su 10:00-18:00", "12:00", .no),
        ("Mar 10:00-18:00", "12:00", .yes), ("Mo[1] 08:00-18:00", "09:00", .yes), ("Mo[-1] 08:00-18:00", "09:00", .no),
        ("week 2-10 Mo 08:00-18:00", "09:00", .yes), ("week 10-12", "09:00", .no), ("sunrise-sunset", "12:00", .yes),
        ("sunrise-sunset", "05:00", .no),
        ("18:00+", "17:00", .no), ("18:00+", "19:00", .unknown), ("Mo \"by appointment\"", "09:00", .unknown),
        ("Mo unknown", "09:00", .unknown),
        ("Tu 08:00-12:00 || \"call us\"", "09:00", .unknown), ("Mo 08:00-12:00 || \"call us\"", "09:00", .yes),
        ("10-12", "11:00", .yes),
        ("12.00-16.00", "15:00", .yes), ("Mo-Fr 08:00-18:00; SH off", "09:00", .yes),
        ("Mo-Fr 08:00-18:00; PH Mo-Fr 10:00-12:00", "09:00", .yes),
        ("24/7; 2026 Dec 24 off", "09:00", .yes), ("24/7; 2027 Mar 01 off", "09:00", .no), ("2026 Mo", "09:00", .no),
        ("2026-2028 Mo", "09:00", .yes), ("24/7; easter off", "03-28T09:00", .no),
        ("24/7; easter -2 days off", "03-26T09:00", .no), ("Dec 20-Mar 01", "09:00", .yes),
        ("Mar Su[-1]-Oct Su[-1] 08:00-18:00", "09:00", .no), ("(sunrise+03:00)-sunset", "08:00", .no),
        ("weekdays nine to five", "10:00", .unknown), ("", "10:00", .unknown),
    ])
    func openingHoursAreReadOrElseUnknown(hours: String, at time: String, expected: Truth) throws {
        var engine = try Engine(
            settings: EngineSettings(zone: .utc), file: OppsFile(parsing: "A: near any open pharmacy", file: ""))
        try engine.feed(#"\#(time) location {"lat":48,"lon":0}"#)
        try engine.feed(
            #"\#(time) nearby/pharmacy {"lat":48,"lon":0,"radius_m":5000,"places":[{"lat":48,"lon":0,"hours":\#(hours.json)}]}"#
        )
        #expect(engine.finding(for: engine.trackers[0])?.truth == expected)
    }

    private func fix(_ time: String, _ metres: Double) -> String {
        #"\#(time) location {"lat":\#(48 + metres / 111_195),"lon":0}"#
    }

    @Test func theAlertNamesTheShopAndJitterGivesNoSecondOne() throws {
        let list =
            #"07:00 nearby/pharmacy {"lat":48,"lon":0,"radius_m":5000,"credit":"OSM","places":[{"name":"Shut","lat":48.001,"lon":0,"hours":"off"},{"name":"Kronan","lat":48,"lon":0,"hours":"09:00-21:00"}]}"#
        let fired = try alerts(
            "A: within 300m of any open pharmacy; at most every 0s", list, fix("08:00", 290), fix("10:00", 310),
            fix("10:01", 290), fix("10:02", 9000),
            fix("10:03", 290), fix("10:04", 400), fix("10:05", 200))
        #expect(fired.brief == ["09:00 A", "10:05 A"])
        #expect(fired[0].alert.fullBody == "Kronan is 290 m away, open until 21:00\nOSM")
    }

    @Test func aNamedPlaceHasHoursThatAreForeseen() throws {
        let text = "place city library = 48, 0 hours \"Mo-Fr 10:00-18:00\"\n\nA: city library is open for the next 2h\n"
        let fired = try alerts(text, "00:00 tick", "12:00 tick")
        #expect(fired.brief == ["10:00 A"] && fired[0].alert.body.contains("It lasts until 16:00"))
        #expect(
            try OppsFile(parsing: OppsFile(parsing: text, file: "").text, file: "").places[0].hours
                == "Mo-Fr 10:00-18:00")
        #expect(throws: (any Error).self) { try OppsFile(parsing: "place a = 1, 1 hours \"sometimes\"", file: "") }
    }

    @Test func aMomentFollowsAFieldsTime() throws {
        let fired = try alerts(
            "A: at events/x.start - 1h", #"08:00 events/x {"start":"2027-03-01T12:00:00Z"}"#,
            #"09:00 events/x {"start":"2027-03-01T15:00:00Z"}"#,
            #"14:30 events/x {"start":"2027-03-01T20:00:00Z"}"#, "16:00 events/x {}", "23:00 tick")
        #expect(fired.brief == ["14:00 A"])
    }

    @Test(arguments: [
        "near any gas station and dry", "within 1km of any open shop=florist", "at \"events/find/a b\".found_at + 5min",
        "not \"a b\" is open",
    ])
    func theNewFormsPrintAsTheyAreRead(when: String) throws {
        let places = try OppsFile(parsing: "place a b = 1, 1", file: "").places
        let condition = try Opp(name: "x", rule: when, places: places).condition
        #expect(try Opp(name: "x", rule: condition.description, places: places).condition == condition)
    }
}
