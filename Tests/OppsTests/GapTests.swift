import Bus
import Notation
import Opps
import TestSupport
import Testing
import Zones

func gap(_ from: String, _ to: String) throws -> String {
    try #"\#(to) bus/gap {"from":"\#(time(from))","to":"\#(time(to))"}"#
}

func settings(zone: String = "UTC", _ change: (inout EngineSettings) throws -> Void = { _ in }) throws -> String {
    var settings = try EngineSettings(zone: Zone(named: zone))
    try change(&settings)
    return "do/settings \(settings.encodedText)"
}

private let open = #"door {"open":true}"#
private let shut = #"door {"open":false}"#

struct GapTests {
    @Test func aMissedMomentComesOnceAndLateAndAPassedChanceNotAtAll() throws {
        let opps = "Pills: at 09:00\nPassed: between 09:00 and 10:00\nStill: after 09:00"
        let fired = try alerts(opps, "08:00 tick", gap("08:00", "03-04T12:00"), "03-04T13:00 tick")
        #expect(fired.brief == ["03-04T12:00 Pills late", "03-04T12:00 Still"])
        #expect(try fired[0].alert.due == time("03-04T09:00"))
    }

    @Test func manyMissedMomentsAreOneSummary() throws {
        let opps = (1...5).map { "M\($0): at 09:0\($0)\n" }.joined() + "Pills: at 09:00; urgent"
        let fired = try alerts(opps, "08:00 tick", gap("08:00", "12:00"), "13:00 tick")
        #expect(fired.brief == ["12:00 Pills late", "12:00 missed late"])
        #expect(fired[1].alert.opps == ["M1", "M2", "M3", "M4", "M5"])
        #expect(fired[1].alert.body.hasPrefix("M1 (09:01)\nM2 (09:02)\n"))

        let snooze = #"12:01 do/answer {"alert":"\#(fired[1].alert.id)","action":"snooze"}"#
        let accept = #"12:00:30 do/answer {"opp":"M2","action":"accept"}"#
        let again = try alerts(opps, "08:00 tick", gap("08:00", "12:00"), accept, snooze, "13:00 tick").dropFirst(2)
        #expect(again.map(\.alert.title) == ["M1", "M3", "M4", "M5"])
    }

    @Test func theLocationIsUnknownUntilANewFix() throws {
        let fix = #"location {"lat":1,"lon":1}"#
        let fired = try alerts("A: near 1,1 and after 09:00", "08:00 \(fix)", gap("08:10", "09:30"), "09:45 \(fix)")
        #expect(fired.brief == ["09:45 A"])
    }

    @Test func aClockSetBackRepeatsNoMomentAndKeepsASnoozeItsLength() throws {
        let fired = try alerts(
            "A: at 09:00\nB: door.open is true", "08:59 \(open)", #"09:29 do/answer {"opp":"B","action":"snooze"}"#,
            "09:30 tick", gap("09:30", "08:30"), "03-02T09:30 tick")
        #expect(fired.brief == ["08:59 B", "09:00 A", "08:39 B", "03-02T09:00 A"])
    }

    @Test func aClockThatWasYearsAheadFreezesNothing() throws {
        var engine = try Engine(
            settings: EngineSettings(zone: .utc), file: OppsFile(parsing: "A: at 09:00\nB: door.open is true", file: "")
        )
        try engine.feed("08:00 tick")
        let (now, future) = try (time("08:00"), instant("2099-01-01T00:00:00Z"))
        for line in [
            Line(at: Timestamp(future), topic: "bus/gap", data: Gap(from: now, to: future).data),
            Line(at: Timestamp(future), topic: "door", data: ["open": false]),
            Line(at: Timestamp(now), topic: "bus/gap", data: Gap(from: future, to: now).data),
        ] { _ = try engine.handle(#require(try Message(line))) }
        #expect(try (engine.feed("08:30 \(open)") + engine.feed("09:30 tick")).brief == ["08:30 B", "09:00 A"])
    }

    @Test(arguments: ["15:00", "03-03T08:50", "12-24T08:50"])
    func aClockThatWasAheadLosesNoAlert(wrong: String) throws {
        let opps = "Pills: at 09:00; at most every 20h\nFlight: on 2027-03-01 and at 12:00; once"
        let later = try time(wrong) + .minutes(15)
        let back = try #"09:05 bus/gap {"from":"\#(later)","to":"\#(time("09:05"))"}"#
        let wait = "\(later.description.dropFirst(5).dropLast()) tick"
        let fired = try alerts(opps, "08:50 tick", gap("08:50", wrong), wait, back, "03-03T10:00 tick")
        #expect(Array(fired.suffix(3)).brief == ["12:00 Flight", "03-02T09:00 Pills", "03-03T09:00 Pills"])
        #expect(Set(fired.map(\.alert.id)).count == fired.count)
    }

    @Test func aWarningByAClockThatWasAheadSilencesNoOther() throws {
        let fired = try alerts(
            "A: on day 10 and at 09:00; each until done; warn 3d before", "12-01T08:00 tick", "12-08T08:00 tick",
            gap("12-08T08:00", "08:00"), "03-09T08:00 tick")
        #expect(fired.brief == ["12-07T09:00 A", "03-07T09:00 A"])
    }

    @Test func aRepeatAndASnoozeOutliveALeapThatIsTakenBack() throws {
        let fired = try alerts(
            "Pill: at 08:20; repeat every 30min\nCall: at 08:25", "08:00 tick",
            #"08:26 do/answer {"opp":"Call","action":"snooze","for_s":2940}"#, gap("08:30", "10:30"),
            gap("10:31", "08:31"),
            "09:30 tick")
        #expect(Array(fired.suffix(3)).brief == ["08:50 Pill", "09:15 Call", "09:20 Pill"])
    }

    @Test func aClockThatWasBehindRepeatsNothingAndForgetsNothing() throws {
        let opps = "Pills: at 09:00\nCall: on 2027-03-01 and at 09:40\nWater: after 09:00 and not done in the last 3d"
        let fired = try alerts(
            opps, "08:00 tick", #"09:10 do/answer {"opp":"Water","action":"accept"}"#, "09:30 do/pomodoro/start",
            gap("09:30", "01-05T03:00"), gap("01-05T03:20", "09:50"), "09:58 tick")
        #expect(fired.brief == ["09:00 Pills", "09:00 Water", "09:50 Call late", "09:55 pomodoro-done"])
    }

    @Test func aClockSetBackWhileNothingHappensKeepsAPomodorosLength() throws {
        #expect(
            try alerts("", "10:00 do/pomodoro/start", gap("10:20", "10:10"), "10:16 tick").brief == [
                "10:15 pomodoro-done"
            ])
    }

    @Test func aGapFromTheFutureCarriesNothingThere() throws {
        let bogus = #"08:55 bus/gap {"from":"9999-12-31T00:00:00Z","to":"2027-03-01T08:00:00Z"}"#
        #expect(try alerts("A: at 09:00", "08:50 tick", bogus, "09:30 tick").brief == ["09:00 A"])
        #expect(try Instant(json: Instant.never.json).description == "9999-12-31T23:59:59Z")
    }

    @Test func travelSkipsNoMomentAndRepeatsNone() throws {
        let east = try alerts("A: at 09:00", "08:00 tick", "08:30 \(settings(zone: "Etc/GMT-2"))", "12:00 tick")
        #expect(east.brief == ["08:30 A late"])
        let west = try alerts("A: at 09:00", "08:00 tick", "09:30 \(settings(zone: "Etc/GMT+2"))", "03-02T12:00 tick")
        #expect(west.brief == ["09:00 A", "03-02T11:00 A"])
    }
}

struct HoldingTests {
    @Test func quietHoursMakeOppsWaitAsAPomodoroDoes() throws {
        let opps =
            "Waits: door.open is true\nUrgent: door.open is true; urgent\nMoment: at 23:30\nPasses: between 23:00 and 23:59"
        let quiet = try settings { $0.quietHours = try Literal.hours("22:00-07:00") }
        let fired = try alerts(opps, "12:00 \(quiet)", "23:00 \(open)", "03-02T12:00 tick")
        #expect(fired.brief == ["23:00 Urgent", "23:30 Moment", "03-02T07:00 Waits"])
    }

    @Test func anAlertIsWithdrawnWhenItsOppTurnsFalseUnlessItIsAMoment() throws {
        let opps = try OppsFile(parsing: "A: door.open is true; once\nB: at 08:00", file: "")
        var engine = Engine(settings: EngineSettings(zone: .utc), file: opps)
        let ids = try engine.feed("08:00 \(open)").map(\.alert.id)
        #expect(try engine.effects(of: "08:10 door null") == [])
        #expect(try engine.effects(of: "08:20 \(shut)") == [.withdraw(alert: ids[1])])
        #expect(try engine.effects(of: "08:30 \(shut)") == [])
        let answer = try engine.effects(of: #"08:40 do/answer {"opp":"B","action":"dismiss"}"#)
        #expect(answer.last == .withdraw(alert: ids[0]))
    }

    @Test func aCalendarThatIsSetUpAndUnreadMakesFreeUnknown() throws {
        let empty = #"{"from":"2027-03-01T00:00:00Z","to":"2027-03-08T00:00:00Z","events":[]}"#
        let two = try settings { $0.calendars = ["calendar/a", "calendar/b"] }
        #expect(
            try alerts("A: free", "08:00 \(two)", "08:01 calendar/a \(empty)", "08:02 calendar/b \(empty)").brief == [
                "08:02 A"
            ])
    }
}
