import Bus
import Opps
import TestSupport
import Testing

/// A forecast line with an hour a letter from `start`: `d` is dry, `r` is rain, and a space is not covered.
private func forecast(at now: String, from start: String, _ hours: String) throws -> String {
    let periods = try hours.enumerated().filter { $1 != " " }.map { hour, letter in
        try Interval(from: time(start) + .hours(hour), to: time(start) + .hours(hour + 1)).data
            + ["precipitation": letter == "d" ? "none" : "rain"]
    }
    return "\(now) forecast \(JSONObject(["periods": periods]).json)"
}

private func dry(_ time: String) -> String { #"\#(time) weather {"precipitation":"none"}"# }

private func engine(_ opps: String, _ log: String...) throws -> Engine {
    var engine = try Engine(
        settings: EngineSettings(zone: .utc), file: OppsFile(parsing: "place home = 48, 0\n" + opps, file: ""))
    for entry in log { try engine.feed(entry) }
    return engine
}

struct LookAheadTests {
    @Test(arguments: [
        ("dry for the next 2h", "ddr", Truth.yes), ("dry for the next 2h1s", "ddr", .no),
        ("dry for the next 3h", "dd", .unknown),
        ("dry for the next 4h", "d r", .no), ("dry for the next 1h", "", .unknown), ("dry for the next 1h", "r", .no),
        ("dry for the next 3h", "  d", .yes), ("raining within the next 3h", "ddr", .yes),
        ("raining within the next 2h", "ddr", .no),
        ("raining within the next 9h", "ddd", .unknown), ("dry within the next 1h", "", .yes),
        ("(dry and before 09:00) for the next 2h", "", .no),
        ("(raining for the next 2h) within the next 3h", "drdrr", .no),
        ("(raining for the next 2h) within the next 4h", "drdrr", .yes),
        ("(near home and door.open is true) for the next 3d", "", .yes),
        ("on mar 7 within the next 6d", "", .yes),
    ])
    func theValueGoesByTheForecast(when: String, hours: String, expected: Truth) throws {
        let engine = try engine(
            "A: \(when)", dry("08:00"), forecast(at: "08:00", from: "08:00", hours),
            #"08:00 location {"lat":48,"lon":0}"#,
            #"08:00 door {"open":true}"#)
        #expect(engine.finding(for: engine.trackers[0])?.truth == expected)
    }

    @Test func itTurnsTrueWithNoLineToPromptIt() throws {
        let fired = try alerts(
            "Umbrella: at 07:30 and raining within the next 10h", forecast(at: "06:00", from: "06:00", "dddddddddddr"),
            "09:00 tick")
        #expect(fired.brief == ["07:30 Umbrella"])
        #expect(fired[0].alert.body.hasPrefix("it is 07:30, rain expected from 17:00"))
    }

    @Test(arguments: [("d", ["09:30 A"]), ("r", [])])
    func itIsLookedAtOnceTheOtherPartsAllow(lastHour: String, expected: [String]) throws {
        let fired = try alerts(
            "A: dry for the next 2h and door.open is true", #"08:00 door {"open":false}"#,
            forecast(at: "08:00", from: "08:00", "ddd" + lastHour), dry("08:00"), dry("09:00"),
            #"09:30 door {"open":true}"#, "09:45 tick")
        #expect(fired.brief == expected)
    }

    @Test func aTimeThatFollowsADayIsSaidAsOne() throws {
        let fired = try alerts("Bins: on mon and at 19:00", "18:00 tick", "20:00 tick")
        #expect(fired[0].alert.body == "Monday 1 March, at 19:00\nNext: Mon 8 March 19:00.")
    }

    @Test func aStaleForecastTellsNothing() throws {
        let engine = try engine(
            "A: raining within the next 20h", forecast(at: "00:00", from: "15:00", "r"), "12:00 tick")
        #expect(engine.finding(for: engine.trackers[0])?.truth == .unknown)
    }

    @Test(arguments: [("d", ["03-04T08:00 Water"]), ("r", []), (" ", [])])
    func pastPeriodsFillWhatWasSleptThrough(night: String, expected: [String]) throws {
        let past = String(repeating: "d", count: 40) + night + String(repeating: "d", count: 40)
        let fired = try alerts(
            "Water: not raining for the last 3d", dry("08:00"),
            #"03-04T08:00 bus/gap {"from":"2027-03-01T08:30:00Z","to":"2027-03-04T08:00:00Z"}"#,
            dry("03-04T08:00"), forecast(at: "03-04T08:00", from: "08:00", past))
        #expect(fired.brief == expected)
    }

    @Test func anOnsetAlertsOnlyAfterItsOppositeAndSaysSinceWhen() throws {
        let rain = #"08:30 weather {"precipitation":"rain"}"#
        let fired = try alerts("A: dry and not (dry for the last 1h)", dry("08:00"), rain, dry("09:00"))
        #expect(fired.map(\.alert.body) == ["dry, since 09:00"])
    }

    @Test func aForecastMadeBeforeADropoutFillsNothing() throws {
        let fired = try alerts(
            "A: dry for the last 3h", dry("08:00"), forecast(at: "08:00", from: "08:00", "dddddd"), dry("11:00"))
        #expect(fired.isEmpty)
    }

    @Test func windowsSayWhatTheyDependOn() throws {
        let engine = try engine(
            "A: dry and near home and after 09:30\nB: on wed and (near home or after 23:00)", dry("08:00"),
            forecast(at: "08:00", from: "08:00", "dddrdd"))
        let words = engine.trackers.compactMap { engine.comingWindows(of: $0) }.map { one in
            one.windows.map { one.words(for: $0, in: .utc) }
        }
        #expect(
            words == [
                ["today 09:30–11:00, if you are near home", "today 12:00–14:00, if you are near home"],
                ["Wed 00:00–24:00, if you are near home"],
            ])
    }

    @Test(arguments: [
        ("dry", "It lasts until 11:00 (3 h). Next: today 12:00."), ("dry; at most every 5h", "Next: today 13:00."),
        ("dry and before 11:00", "This is the last one in sight this week."),
        ("on day 1 and before 09:00", "Next: 1 April."),
        ("on mon and at 08:00", "\nNext: Mon 8 March 08:00."),
    ])
    func anAlertTellsOfItsWindowAndTheNext(when: String, ending: String) throws {
        let fired = try alerts(
            "A: (after 08:00) and \(when)", forecast(at: "07:59", from: "08:00", "dddrdd"), dry("07:59"), "08:00 tick")
        #expect(fired[0].alert.body.hasSuffix(ending))
        #expect(fired[0].alert.actions == ["accept", "snooze", "next-time"])
    }

    @Test(arguments: ["at 17:00; once", "on 2027-03-01 and at 17:00; until accepted"])
    func anAlertPromisesNoNextThatWillNotCome(rule: String) throws {
        let alert = try alerts("A: " + rule, "16:00 tick", "18:00 tick")[0].alert
        #expect(alert.next == nil && !alert.body.contains("Next"))
        #expect(alert.actions.contains("next-time") == rule.hasSuffix("once"))
    }

    @Test func anAlertSaysHowFarOffTheSunsetIs() throws {
        let fired = try alerts("place home = 0, 0\nA: at sunset - 30min", "12:00 tick", "20:00 tick")
        #expect(fired[0].alert.because == ["Sunset is in 30 min, at 18:15."])
    }

    @Test(arguments: ["", "; at most every 3d", "; once", "; repeat every 10min"])
    func nextTimeSkipsThisWindowAndHasTheNextAlert(option: String) throws {
        let fired = try alerts(
            "A: between 09:00 and 10:00 or between 14:00 and 14:05\(option)", "08:00 tick",
            #"09:01 do/answer {"opp":"A","action":"next-time"}"#, "15:00 tick")
        #expect(fired.brief == ["09:00 A", "14:00 A"])
    }

    @Test(arguments: [
        ("dry and raining", "never"), ("temperature above 20 and temperature below 50F", "never"),
        ("after 22:00 and before 06:00", "between 22:00 and 06:00"),
        ("on mon and on tue", "never"), ("on 2020-01-01", "never"), ("busy and free for 1h", "never"),
        ("near home and near 10,10", "never"),
        ("daylight and at 01:00", "never"), ("air.pm above 9 and air.pm below 3", "never"),
        ("on sat for the next 2d", "never"),
        ("on sat and dry", "midnight"), ("before 09:00 and free", "midnight"), ("on day 1", "midnight"),
        ("raining and snowing", nil), ("on feb 29 and on mon and at 09:00", nil), ("on 2033-05-05 and daylight", nil),
        ("dry and raining within the next 2h", nil),
        ("on sat and dry and after 09:00", nil), ("on sat and arriving at home", nil), ("between 22:00 and 06:00", nil),
        ("dark and at 17:00", nil),
    ])
    func aWhenThatCannotBeMeantIsWarnedOf(when: String, warning: String?) throws {
        let engine = try engine("A: \(when)", "08:00 tick")
        let warnings = engine.warnings(about: engine.trackers[0].opp)
        #expect(warnings.map { $0.contains(warning ?? "") } == (warning == nil ? [] : [true]), "\(warnings)")
    }

    @Test func whatHoldsAnOppBackIsNamed() throws {
        var engine = try engine("A: dry", dry("08:00"), "08:10 do/pomodoro/start")
        #expect(engine.diagnosis(of: engine.trackers[0])?.holds.map(\.hold.kind) == ["fired", "quiet", "focus"])
        try engine.feed(#"08:11 do/answer {"opp":"A","action":"snooze"}"#)
        #expect(engine.diagnosis(of: engine.trackers[0])?.holds.map(\.hold.kind) == ["snoozed", "focus"])
    }
}
