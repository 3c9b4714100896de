import Bus
import Opps
import TestSupport
import Testing
import Zones

private let dry = #"weather {"temperature_c":12,"precipitation":"none","credit":"By someone"}"#
private let wet = #"weather {"precipitation":"rain"}"#
private func calendar(_ events: (String, String, String)...) throws -> String {
    let list = try events.map { try #"{"title":"\#($0)","start":"\#(time($1))","end":"\#(time($2))"}"# }.joined(
        separator: ",")
    return #"calendar/a {"from":"2027-03-01T00:00:00Z","to":"2027-03-08T00:00:00Z","events":[\#(list)]}"#
}

struct EngineTests {
    @Test func anAlertSaysWhy() throws {
        let fired = try alerts(
            #"Run: (dry or snowing) and temperature above 10 and free for 45min; note "Take keys""#, "08:00 \(dry)",
            "08:00 \(calendar(("Call", "15:30", "16:00")))")
        #expect(fired.map(\.alert.body) == ["Take keys\ndry, 12 °C, free until 15:30"])
        #expect(fired.first?.alert.because == ["It is dry.", "The temperature is 12 °C.", "You are free until 15:30."])
        #expect(fired.first?.alert.credit == "By someone")
    }

    @Test func thresholdsAreStrictInEveryUnit() throws {
        let opps =
            "A: temperature above 53.6F\nB: temperature below 53.6F\nC: wind below 18km/h\nD: temperature above 53.5F"
        #expect(try alerts(opps, #"08:00 weather {"temperature_c":12,"wind_mps":5}"#).brief == ["08:00 D"])
    }

    @Test func aFieldOfAnotherTypeIsUnknown() throws {
        let opps = "A: not door.n above 3\nB: not door.s is \"x\"\nC: not door.b is true\nD: not door.n is \"6\""
        #expect(try alerts(opps, #"08:00 door {"n":"5","s":1,"b":"true"}"#).brief == ["08:00 D"])
    }

    @Test func freeForEndsOneSecondAfterTheGapIsTooShort() throws {
        let fired = try alerts("A: not free for 30min", "08:00 \(calendar(("X", "09:00", "09:10")))", "10:00 tick")
        #expect(fired.brief == ["08:30:01 A"])
    }

    @Test func aStaleCalendarMakesFreeUnknownUntilItIsWithdrawn() throws {
        let old = #"calendar/old {"from":"2027-03-01T00:00:00Z","to":"2027-03-01T07:00:00Z","events":[]}"#
        #expect(
            try alerts("A: free", "08:00 \(old)", "08:00 \(calendar())", "09:00 calendar/old null").brief == ["09:00 A"]
        )
    }

    @Test func aCalendarSentAgainDoesNotRepeatAMoment() throws {
        let line = try calendar(("STRASSE", "09:00", "09:10"))
        #expect(
            try alerts("A: event \"straße\" begins", "08:00 \(line)", "09:00:30 \(line)", "10:00 tick").brief == [
                "09:00 A"
            ])
    }

    @Test func answersFindTheirAlertByID() throws {
        let id = try #require(alerts("A: at 08:00", "08:00 tick").first?.alert.id)
        let snooze = #"do/answer {"alert":"\#(id)","action":"snooze","for_s":120}"#
        #expect(
            try alerts("A: at 08:00", "08:00 tick", "08:05 \(snooze)", "09:00 tick").brief == ["08:00 A", "08:07 A"])
    }

    @Test func twoFiringsInOneSecondHaveTwoIDs() throws {
        let fired = try alerts("A: dry; at most every 0s", "08:00 \(dry)", "08:00 \(wet)", "08:00 \(dry)")
        #expect(Set(fired.map(\.alert.id)).count == 2)
    }

    @Test func aSnoozeBringsBackARetiredOpp() throws {
        let snooze = #"do/answer {"opp":"A","action":"snooze"}"#
        #expect(
            try alerts("A: at 08:00; once", "08:00 tick", "08:01 \(snooze)", "03-03T00:00 tick").brief == [
                "08:00 A", "08:11 A",
            ])
    }

    @Test func theCountToALongBreakLapsesAfterTwoHours() throws {
        func breaks(lastStart: String) throws -> [String] {
            let start = "do/pomodoro/start"
            return try alerts(
                "", "08:00 \(start)", "08:30 \(start)", "09:00 \(start)", "\(lastStart) \(start)", "13:00 tick"
            )
            .compactMap(\.alert.breakLength)
        }
        #expect(try breaks(lastStart: "11:25").last == "long")
        #expect(try breaks(lastStart: "11:25:01").last == "short")
    }

    @Test func aCommandTakesEffectOnceForItsID() throws {
        var engine = Engine(settings: EngineSettings(zone: .utc))
        #expect(try engine.effects(of: "08:00 do/pomodoro/start", id: "a") == [.reply(Reply(), to: "a")])
        #expect(try engine.effects(of: "08:01 do/pomodoro/start", id: "a") == [.reply(Reply(), to: "a")])
        let refusal = try Reply(data: [
            "error": "a Pomodoro is already running; abort it first", "code": "pomodoro-running",
        ])
        #expect(try engine.effects(of: "08:02 do/pomodoro/start", id: "b") == [.reply(refusal, to: "b")])
    }

    @Test func editingOneOppDisturbsNoOther() throws {
        let fired = try alerts(
            "Gone: near 5,5\nFired: dry\nDwell: near 1,1 for the last 30min\nEdited: raining", "08:00 \(dry)",
            #"08:00 location {"lat":1,"lon":1}"#, #"08:10 do/opp/remove {"name":"Gone"}"#,
            #"08:11 do/opp/add {"name":"New","when":"arriving at 1.0001,1"}"#,
            #"08:12 do/opp/edit {"name":"Edited","when":"dry"}"#,
            #"08:13 do/opp/edit {"name":"Fired","new_name":"Renamed"}"#, "09:20 tick")
        #expect(fired.brief == ["08:00 Fired", "08:12 Edited", "08:30 Dwell"])
    }

    @Test func aPlaceInUseCannotBeRemoved() throws {
        var engine = try Engine(
            settings: EngineSettings(zone: .utc), file: OppsFile(parsing: "place p = 1,1\nA: near P", file: ""))
        let words = #""p" is used by "A"; change or remove that first"#
        let refusal = try Reply(data: JSONObject(["error": words, "code": "place-in-use", "arguments": ["p", "A"]]))
        #expect(try engine.effects(of: #"08:00 do/place/remove {"name":"p"}"#, id: "a") == [.reply(refusal, to: "a")])
    }
}

struct SunTests {
    private let victoria = "place home = 48.4284, -123.3656\n"
    private let tromso = "place home = 69.6492, 18.9553\n"

    /// The right answers are the almanac's, to the minute.
    @Test(arguments: [
        ("dawn", "01-01T15:28:32"), ("sunrise", "01-01T16:05:06"), ("sunset", "01-02T00:29:13"),
        ("dusk", "01-02T01:05:47"),
    ])
    func theSunIsOnTime(event: String, expected: String) throws {
        let fired = try alerts(victoria + "A: at \(event)", zone: "Etc/GMT+8", "01-01T08:00 tick", "01-02T08:00 tick")
        #expect(try fired.map { try abs(($0.at - time(expected)).seconds) < 30 } == [true])
    }

    @Test(arguments: [
        ("between 17:00 and sunset", false), ("between sunrise and 07:00", false),
        ("between sunset + 1h and dusk", false),
        ("between sunset and sunrise", true), ("between 22:00 and sunrise", true), ("between sunset and 02:00", true),
        ("between sunrise and midnight", true), ("between dusk and sunset", true),
    ])
    func endsThatCrossOnlyByTheSunAreEmpty(when: String, happens: Bool) throws {
        #expect(
            try alerts(victoria + "A: \(when)", zone: "Etc/GMT+8", "12-10T08:00 tick", "12-12T08:00 tick").isEmpty
                != happens)
    }

    @Test func polarDaysAndNightsHaveNoMomentsAndNoBreaks() throws {
        let opps =
            tromso
            + ["daylight", "dark", "at sunset", "before sunset", "after sunrise"].map {
                "\($0): \($0); at most every 0s\n"
            }.joined()
        #expect(
            try alerts(opps, zone: "Europe/Oslo", "12-10T00:00 tick", "12-14T00:00 tick").map(\.alert.title) == ["dark"]
        )
        let summer = try alerts(opps, zone: "Europe/Oslo", "06-20T12:00 tick", "06-24T00:00 tick").map(\.alert.title)
        #expect(summer.filter { $0 != "after sunrise" } == ["daylight", "before sunset"])
    }

    @Test func theLastKnownLocationComesBeforeHome() throws {
        #expect(try alerts("A: daylight\nB: dark", "12:00 tick").isEmpty)
        let fired = try alerts(
            victoria + "A: daylight", #"00:00 location {"lat":0,"lon":0}"#, "00:01 location null", "12:00 tick")
        #expect(fired.brief.last?.hasPrefix("06:0") == true)
    }
}

@Test func anOppThatASnoozeFiresWhileItIsFalseIsStillArmed() throws {
    let fired = try alerts(
        "A: at 08:00 or door.open is true", #"07:00 door {"open":false}"#,
        #"08:05 do/answer {"opp":"A","action":"snooze"}"#, #"09:00 door {"open":true}"#)
    #expect(fired.brief == ["08:00 A", "08:15 A", "09:00 A"])
}
