import Bus
import Opps
import Pomodoro
import Testing

/// The timer through the engine, with time moved by lines.
struct TimerTests {
    var engine = Engine(settings: EngineSettings(zone: .utc))

    private mutating func feed(_ entries: String...) throws -> [String] {
        try entries.flatMap { try engine.feed($0) }.brief
    }

    private mutating func set(_ change: (inout Rhythm) -> Void) {
        var settings = engine.settings
        change(&settings.rhythm)
        engine = Engine(settings: settings)
    }

    private mutating func breaks(after starts: [String]) throws -> [String] {
        try (starts.map { "\($0) do/pomodoro/start" } + ["23:00 tick"]).flatMap { try engine.feed($0) }.compactMap(
            \.alert.breakLength)
    }

    @Test mutating func aPomodoroLasts25Minutes() throws {
        _ = try feed("09:00 do/pomodoro/start")
        #expect(try engine.timerState.clock(at: time("09:00")) == "25:00")
        #expect(try engine.timerState.remaining(at: time("09:24:59")) == .seconds(1))
    }

    @Test mutating func theAlarmRingsAtZeroAndAsksAboutTheActivity() throws {
        #expect(try feed(#"09:00 do/pomodoro/start {"activity":"Write"}"#, "09:24:59 tick") == [])
        let alarm = try #require(try engine.feed("09:25 tick").first?.alert)
        #expect(alarm.body == "Is \"Write\" finished?\nTake a short break: 5 min.")
        #expect(alarm.hasSound && alarm.actions == ["done", "next"])
    }

    @Test mutating func theBreakCountsUpPastItsLengthWithOneAlert() throws {
        #expect(try feed("09:00 do/pomodoro/start", "09:27 tick") == ["09:25 pomodoro-done"])
        #expect(try engine.timerState.clock(at: time("09:27")) == "02:00")
        #expect(try feed("10:00 tick") == ["09:30 break-over"])
        #expect(try engine.timerState.clock(at: time("10:00")) == "35:00")
    }

    @Test mutating func everyFourthBreakIsLong() throws {
        #expect(
            try breaks(after: ["09:00", "09:30", "10:00", "10:30", "11:30"]) == [
                "short", "short", "short", "long", "short",
            ])
    }

    @Test mutating func onlyFinishedPomodorosAreExecuted() throws {
        _ = try feed(#"09:00 do/pomodoro/start {"activity":"A"}"#, "09:30 do/pomodoro/start", "09:40 do/pomodoro/abort")
        #expect(engine.pomodoroState.lists[.todo].map(\.executed) == [1])
    }

    @Test mutating func theLengthIsASetting() throws {
        set { $0.work = .minutes(50) }
        #expect(try feed("09:00 do/pomodoro/start", "09:51 tick") == ["09:50 pomodoro-done"])
    }

    @Test mutating func theBreaksAreSettings() throws {
        set { ($0.shortBreak, $0.longBreak, $0.setLength) = (.minutes(3), .minutes(20), 2) }
        let alerts = try feed("09:00 do/pomodoro/start", "09:30 do/pomodoro/start", "11:00 tick")
        #expect(alerts.filter { $0.hasSuffix("over") } == ["09:28 break-over", "10:15 break-over"])
    }

    @Test mutating func theCountToALongBreakIsASetting() throws {
        set { $0.setLength = 2 }
        #expect(try breaks(after: ["09:00", "09:30", "10:30", "11:00"]) == ["short", "long", "short", "long"])
    }

    @Test mutating func theButtonsFinishTheActivityAndStartTheNext() throws {
        _ = try feed(
            #"08:00 do/activity/add {"name":"A"}"#, #"08:00 do/activity/add {"name":"B"}"#, "09:00 do/pomodoro/start")
        let done = try engine.feed("09:26 tick")[0].alert.id
        _ = try feed(#"09:26 do/answer {"alert":"\#(done)","action":"done"}"#)
        let over = try engine.feed("09:31 tick")[0].alert.id
        _ = try feed(#"09:31 do/answer {"alert":"\#(over)","action":"next"}"#)
        #expect(engine.pomodoroState.lists.archive.map(\.name) == ["A"])
        #expect(engine.pomodoroState.timer.running?.activity == "B")
    }

    @Test(arguments: [true, false]) mutating func oneThatWasSleptThroughCountsOnlyIfTheUserSaysSo(says: Bool) throws {
        _ = try feed(#"09:00 do/pomodoro/start {"activity":"A"}"#)
        let alerts = try engine.feed(#"11:00 bus/gap {"from":"2027-03-01T09:05:00Z","to":"2027-03-01T11:00:00Z"}"#)
        #expect(alerts.brief == ["11:00 pomodoro-slept late"])
        _ = try feed(#"11:01 do/answer {"alert":"\#(alerts[0].alert.id)","action":"\#(says ? "count" : "dismiss")"}"#)
        #expect(engine.pomodoroState.lists[.todo].map(\.executed) == [says ? 1 : 0])
    }

    @Test(arguments: [true, false]) mutating func aRecordingOfTheFirstReleaseKeepsItsActivityThroughAPlan(isOld: Bool)
        throws
    {
        var settings = engine.settings
        let released = #"{"dayEnd":14400,"longBreak":900,"setLength":4,"shortBreak":300,"work":1500}"#
        if isOld { settings.rhythm = try Rhythm(decodingText: released) }
        engine = Engine(settings: settings)
        _ = try feed(
            #"08:00 do/activity/add {"name":"B"}"#, #"09:00 do/pomodoro/start {"activity":"A"}"#,
            #"09:26 do/plan {"activities":["B"],"only":true}"#)
        #expect(
            try engine.feed("09:31 tick")[0].alert.body == "Ready for the next Pomodoro, on \"\(isOld ? "A" : "B")\"?")
    }

    @Test mutating func aShortSleepDoesNoHarm() throws {
        let gap = #"09:08 bus/gap {"from":"2027-03-01T09:05:00Z","to":"2027-03-01T09:08:00Z"}"#
        #expect(try feed("09:00 do/pomodoro/start", gap, "09:26 tick") == ["09:25 pomodoro-done"])
    }

    @Test mutating func thePlanGoesIntoTheGapsAndSaysWhatIsLeft() throws {
        let events = [("09:40", "10:30"), ("11:20", "11:40")].map {
            #"{"title":"M","start":"2027-03-01T\#($0):00Z","end":"2027-03-01T\#($1):00Z"}"#
        }
        _ = try feed(
            #"08:00 calendar/w {"from":"2027-03-01T00:00:00Z","to":"2027-03-09T00:00:00Z","events":[\#(events.joined(separator: ","))]}"#,
            #"08:00 do/activity/add {"name":"A","estimate":2}"#, #"09:00 do/activity/add {"name":"B","estimate":4}"#)
        let plan = try DayPlan(engine, workday: Workday(start: .zero, end: .hours(13)), at: time("09:00"))
        let slots = plan.schedule.slots.map {
            "\(engine.settings.zone.time($0.span.from)) \($0.activity ?? "") \($0.breakAfter)"
        }
        #expect(slots == ["09:00 A short", "10:30 A short", "11:40 B short", "12:10 B long"])
        #expect(plan.schedule.unplaced == ["B", "B"] && plan.knowsCalendar)
    }
}
