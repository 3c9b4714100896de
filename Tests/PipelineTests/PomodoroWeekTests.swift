import Bus
import TestSupport
import Testing
import Text

/// A practised user's week, by the commands and on a clock that the tests move. It starts on Monday 4 March 2097.
struct PomodoroWeekTests {
    let box: Sandbox
    let clock: MovableClock

    init() throws {
        box = try Sandbox()
        clock = try MovableClock(in: box, at: "2097-03-04T09:00:00Z")
    }

    private func go(to time: String, day: Int = 4) throws {
        try clock.move(to: "2097-03-\(day.padded(to: 2))T\(time):00Z")
    }

    private func rows(_ words: String...) throws -> [JSONObject] {
        let run = try box.start(["opp"] + words + ["--json"]).finish()
        try #require(run.status == 0, "\(run.errors)")
        return run.output.jsonObjects
    }

    private func status() throws -> JSONObject { try rows("pomodoro", "status")[0] }

    private func work(on name: String, from times: String...) throws {
        for time in times {
            try go(to: time)
            try box.opp("pomodoro", "start", name)
        }
    }

    private func shares(_ table: String = "activities") throws -> [String] {
        try rows("stats", table).map {
            "\($0["activity"] ?? $0["list"] ?? .null) \($0["pomodoros"] ?? .null) \($0["minutes"] ?? .null)"
        }
    }

    /// The pipeline's evaluator, told that the machine slept between the two times.
    private func sleep(from: String, to: String) throws {
        try go(to: to)
        try box.publish("bus/gap", ["from": "2097-03-04T\(from):00Z".json, "to": "2097-03-04T\(to):00Z".json])
        try box.settle()
    }

    @Test func aMistypedNameIsToldOfAndCanBeMerged() throws {
        try box.opp("activity", "add", "Report", "--estimate", "2")
        try box.opp("activity", "add", "Email")
        let told = try box.run("opp", "pomodoro", "start", "Reprot").errors
        #expect(told.contains(#""Reprot" is added as a new activity. The nearest name is "Report"."#))
        try work(on: "2", from: "09:30")
        #expect(try status()["activity"] == "Email")
        try go(to: "10:00")
        #expect(
            try box.run("opp", "activity", "edit", "Reprot", "--name", "Report").errors.contains("opp activity merge"))
        try box.opp("activity", "merge", "Reprot", "Report")
        #expect(try shares() == [#""Email" 1 25"#, #""Report" 1 25"#])
        #expect(try rows("activity", "list").map { $0["executed"] } == [1, 1])
        #expect(try box.opp("undo").hasPrefix("Undone: merging"))
        #expect(try shares() == [#""Email" 1 25"#, #""Reprot" 1 25"#])
        #expect(try rows("activity", "list").map { $0["executed"] } == [0, 1, 1])
    }

    @Test func onATerminalAStartAsksBeforeItMakesAnActivity() throws {
        try box.opp("activity", "add", "Report")
        try box.shell("printf '1\\n' | script -qec 'opp pomodoro start Reprot' /dev/null")
        #expect(try rows("activity", "list").map { $0["name"] } == ["Report"] && status()["activity"] == "Report")
    }

    @Test func nextIsTheActivityInHandUntilAPlanSaysOtherwise() throws {
        for name in ["Email", "Slides"] { try box.opp("activity", "add", name) }
        try work(on: "Slides", from: "09:00")
        try go(to: "09:27")
        #expect(try rows("plan")[0].required("slots", as: [JSONObject].self).first?["activity"] == "Slides")
        #expect(try box.run("opp", "pomodoro", "start").errors.contains(#"You had "Slides" in hand."#))
        try box.opp("pomodoro", "abort")
        try work(on: "Slides", from: "09:30")
        try go(to: "10:00")
        #expect(try rows("pomodoro", "toggle")[0]["activity"] == "Slides")
        try go(to: "10:30")
        try box.opp("plan", "Email", "--only")
        #expect(try rows("pomodoro", "toggle")[0]["activity"] == "Email")
    }

    @Test func anEstimateIsJudgedAsItWasWhenWorkBegan() throws {
        try box.opp("activity", "add", "Report", "--estimate", "5")
        try box.opp("activity", "edit", "Report", "--estimate", "2")
        try work(on: "Report", from: "09:00", "09:30", "10:00")
        try go(to: "10:30")
        try box.opp("activity", "edit", "Report", "--estimate", "3")
        try box.opp("activity", "done", "Report")
        let row = try rows("stats", "estimates")[0]
        #expect([row["first_estimate"], row["estimate"], row["executed"]] == [2, 3, 3])
        #expect(
            try box.opp("stats", "estimates").contains(
                "2 estimated, 3 taken (150%). Activities: 0 as estimated, 1 took longer"))
        try box.opp("activity", "add", "Slip", "--estimate", "8")
        try box.opp("activity", "done", "Slip")
        try box.opp("activity", "rm", "Slip", "--yes")
        #expect(try box.opp("stats", "estimates").contains("(150%)"))
    }

    @Test func aBarTellsWorkFromBreaksAndIsIdleTwoHoursAfterOne() throws {
        try box.startCore()
        try box.opp("plan", "8")
        func bar(at time: String) throws -> String {
            try go(to: time)
            return try box.opp("pomodoro", "status", "--bar", "tmux")
        }
        try work(on: "Slides", from: "09:00")
        #expect(try bar(at: "09:01") == "#[fg=red]🍅 24:00 Slides · 0/8#[default]\n")
        #expect(try bar(at: "09:26") == "#[fg=green]☕ 01:00 Slides · 1/8#[default]\n")
        #expect(try [status()["today"], status()["planned"], status()["in_set"]] == [1, 8, 1])
        #expect(try bar(at: "11:29").hasPrefix("#[fg=yellow]⏰ 124:00"))
        #expect(try bar(at: "11:30") == "\n")
        try eventually("the topic") { try box.retained("pomodoro")?.data?["state"] == "idle" }
        try go(to: "09:00", day: 5)
        #expect(try [status()["today"], status()["planned"], status()["in_set"]] == [0, .null, 0])
    }

    @Test func watchAsksAboutASleepAndADismissedQuestionIsGone() throws {
        try box.startCore()
        box.environment["LANG"] = "C.UTF-8"
        func tmux(_ words: String...) throws -> String {
            try box.start(["tmux", "-S", box.home + "/tmux"] + words).finish().output
        }
        try work(on: "A", from: "09:00")
        try sleep(from: "09:05", to: "09:40")
        // The server keeps the real clock, since it draws by timers.
        let preload = box.environment.removeValue(forKey: "LD_PRELOAD") ?? ""
        _ = try tmux("new-session", "-d", "-x", "80", "-y", "24", "LD_PRELOAD=\(preload) opp pomodoro watch")
        defer { _ = try? tmux("kill-server") }
        for (key, text) in [("", "Does it count?"), ("s", "Say first"), ("y", "It is counted.")] {
            _ = try tmux("send-keys", "-l", key)
            try eventually(text) { try tmux("capture-pane", "-p").contains(text) }
        }
        box.environment["LD_PRELOAD"] = preload
        try work(on: "A", from: "10:00")
        try sleep(from: "10:05", to: "10:40")
        #expect(try box.opp("pomodoro", "status").contains("slept through"))
        try box.opp("dismiss")
        #expect(try !box.opp("pomodoro", "status").contains("slept through") && status()["today"] == 1)
    }

    @Test func aFourthThatIsCountedGetsTheLongBreak() throws {
        try box.startCore()
        try work(on: "A", from: "09:00", "09:30", "10:00", "10:30")
        try sleep(from: "10:35", to: "11:00")
        #expect(try box.opp("pomodoro", "count") == "It is counted. Take a long break: 15 min.\n")
        try work(on: "A", from: "11:15")
        try go(to: "11:41")
        #expect(try status()["break"] == "short" && status()["in_set"] == 1)
    }

    @Test(arguments: [("2h", 3), ("1h", 1)]) func theRestThatStartsANewSetIsASetting(rest: String, place: Int) throws {
        try box.opp("config", "set", "pomodoro.new-set-after", rest)
        try work(on: "A", from: "11:00", "11:35", "13:30")
        try go(to: "13:56")
        #expect(try status()["in_set"] == place.json)
    }

    @Test func aRenameReachesAllRowsEvenOnceTheActivityIsGone() throws {
        try work(on: "Draft", from: "09:00")
        try go(to: "09:30")
        try box.opp("activity", "edit", "Draft", "--name", "Report")
        try work(on: "Report", from: "09:30")
        try go(to: "10:00")
        try box.opp("activity", "edit", "Rep", "--name", "Annual report")
        try box.opp("activity", "rm", "Annual report", "--yes")
        let all = try rows("stats", "pomodoros")
        #expect(all.map { $0["activity"] } == ["Annual report", "Annual report"])
        #expect(all[0]["activity_id"] == all[1]["activity_id"] && all[0]["id"] != all[1]["id"])
    }

    @Test func aBreakThatEndsInAMeetingIsToldOfAfterIt() throws {
        let (_, _, notifier) = try box.startCore()
        let lines = try box.subscribe("alert")
        let event = try Agenda.Event(
            id: nil, title: "Standup", start: instant("2097-03-04T09:28:00Z"), end: instant("2097-03-04T10:00:00Z"),
            isAllDay: false, isBusy: true)
        let span = try Interval(from: instant("2097-03-04T00:00:00Z"), to: instant("2097-03-06T00:00:00Z"))
        try box.publish("calendar/work", Agenda(span: span, events: [event]).data)
        try work(on: "A", from: "09:00")
        for (time, kind) in [("09:25", "pomodoro-done"), ("09:30", "break-over")] {
            try go(to: time)
            try box.settle()
            #expect(try lines.next().data?["kind"] == kind.json)
        }
        // The notifier takes lines in order, so it has met the alarm by the time it shows this.
        try box.publish("alert", ["id": "later", "kind": "test", "title": "Later"])
        try eventually("the later alert") { notifier.alerts.last?.kind == "test" }
        #expect(notifier.alerts.map(\.kind) == ["pomodoro-done", "test"])
        try go(to: "10:00")
        try box.settle()
        try eventually("the held alarm") { notifier.alerts.last?.body == "Ready for the next Pomodoro, on \"A\"?" }
    }

    @Test func acceptSaysYesToTheAlarm() throws {
        try box.startCore()
        try work(on: "A", from: "09:00")
        try go(to: "09:26")
        try box.settle()
        #expect(try box.opp("accept") == "Pomodoro done: Finished.\n")
        #expect(try rows("activity", "list", "--list", "done").count == 1)
    }

    @Test func aPomodoroIsAddedVoidedAndMovedAndEachIsUndone() throws {
        try work(on: "A", from: "09:00")
        try go(to: "12:00")
        #expect(
            try box.run("opp", "pomodoro", "log", "B", "--at", "09:20").errors.contains(
                #"overlaps the Pomodoro on "A", 09:00–09:25"#))
        #expect(try box.run("opp", "pomodoro", "log", "B", "--at", "11:50").errors.contains("in the future, at 12:15"))
        #expect(try box.run("opp", "pomodoro", "log", "B", "--at", "15:00").errors.contains("in the future"))
        let id: String = try rows("pomodoro", "log", "B", "--at", "09:25", "--length", "50min")[0].required("id")
        let logged = [#""B" 1 50"#, #""A" 1 25"#]
        #expect(try shares() == logged && status()["today"] == 2)
        try box.opp("pomodoro", "move", id, "A")
        #expect(try shares() == [#""A" 2 75"#])
        let shown = try box.opp("stats", "pomodoros").lines[1].prefix(7)
        #expect(try box.opp("pomodoro", "void", String(shown)).contains("09:00–09:25, no longer counts"))
        try box.opp("pomodoro", "void")
        #expect(try shares() == [] && rows("stats", "pomodoros").map { $0["outcome"] } == ["void", "void"])
        for _ in 1...3 { try box.opp("undo") }
        #expect(try shares() == logged && rows("activity", "list").map { $0["executed"] } == [1, 1])
        #expect(try box.opp("undo") == "Undone: adding a Pomodoro on \"B\".\n")
        #expect(try rows("stats", "pomodoros").count == 1 && rows("activity", "list").count == 1)
    }

    @Test func everyTableTakesARangeAndTimeIsToldByList() throws {
        try box.opp("activity", "add", "Report", "--list", "Work")
        try box.opp("plan", "6")
        try go(to: "12:00", day: 6)
        for (name, time) in [
            ("Report", "mon 09:00"), ("Report", "tue 09:00"), ("Guitar", "tue 19:00"), ("Report", "09:00"),
        ] {
            try box.opp("pomodoro", "log", name, "--at", time)
        }
        #expect(try shares("lists") == [#""Work" 3 75"#, "null 1 25"])
        #expect(try rows("stats", "activities", "--by", "list") == rows("stats", "lists"))
        for table in ["days", "hours", "weekdays", "activities", "lists"] {
            let counts: [Int] = try rows("stats", table, "--from", "mon", "--to", "2097-03-05").map {
                try $0.required("pomodoros")
            }
            #expect(counts.reduce(0, +) == 3, "\(table)")
        }
        #expect(
            try box.opp("stats", "days", "--from", "mon", "--days", "2", "--csv")
                == "day,pomodoros,activities_done,internal,external,planned,minutes\r\n2097-03-04,1,0,0,0,6,25\r\n2097-03-05,2,0,0,0,,50\r\n"
        )
        #expect(try box.run("opp", "stats", "--from", "tue", "--to", "mon").status == 2)
    }

    @Test(arguments: [true, false]) func tomorrowIsPlannedRoundLunch(isRunning: Bool) throws {
        if isRunning { try box.startCore() }
        try box.opp("activity", "add", "Email")
        try work(on: "Email", from: "09:00")
        try box.opp("config", "set", "pomodoro.lunch", "12:00-13:00")
        let plan = try rows("plan", "7", "Slides", "Taxes", "--add", "--day", "tomorrow")[0]
        let starts = try plan.required("slots", as: [JSONObject].self).map {
            try $0.required("from", as: String.self).dropFirst(11).prefix(5)
        }
        #expect(starts == ["09:00", "09:30", "10:00", "10:30", "11:10", "13:00", "13:30"])
        #expect(try rows("activity", "list", "--list", "todo").count == 1 && rows("plan")[0]["planned"] == .null)
        try go(to: "08:00", day: 5)
        #expect(try rows("activity", "list", "--list", "todo").map { $0["name"] } == ["Slides", "Taxes", "Email"])
        let state = try rows("pomodoro", "toggle")[0]
        #expect(state["activity"] == "Slides" && state["planned"] == 7)
    }

    @Test func anActivitysDeadlineIsNotSilent() throws {
        let (_, _, notifier) = try box.startCore()
        try box.opp("activity", "add", "Report", "--by", "2097-03-04", "--note", "For Kim", "--list", "Work")
        try box.opp("activity", "edit", "Report", "--name", "Annual report")
        #expect(try box.opp("export") == "Annual report: anytime; by 2097-03-04; list \"Work\"; note \"For Kim\"\n")
        #expect(try rows("today").map { $0["opp"] } == ["Annual report"])
        try go(to: "16:00")
        try box.settle()
        try eventually("the deadline's alert") { notifier.alerts.last?.kind == "due" }
        try box.opp("accept")
        #expect(try rows("activity", "list", "--list", "done").count == 1 && rows("log").count == 1)
        try box.opp("undo")
        try box.opp("activity", "done", "1")
        #expect(try box.opp("export").isEmpty)
        try box.opp("activity", "move", "Annual report", "todo")
        try box.opp("activity", "rm", "Annual report", "--yes")
        #expect(try rows("list").isEmpty)
    }

    @Test(arguments: [("every monday", 11), ("again 3 days after done", 7), ("varje dag", 5)])
    func anActivityThatRepeatsComesBackToToDo(words: String, day: Int) throws {
        try box.opp("activity", "add", "Review", "--estimate", "2", "--repeat", words)
        try work(on: "Review", from: "09:30")
        try go(to: "10:00")
        try box.opp("activity", "done", "Review")
        try go(to: "12:00", day: day - 1)
        #expect(try rows("activity", "list", "--list", "todo").isEmpty)
        try go(to: "12:00", day: day)
        let round = try #require(try rows("activity", "list", "--list", "todo").first)
        #expect(round["executed"] == 0 && round["estimate"] == 2)
        try box.opp("done", "Review")
        #expect(try rows("stats", "estimates").map { $0["executed"] } == [1, 0])
    }

    @Test func undoTakesBackAMistypedStartAndAMergeInTheMiddleOfOne() throws {
        try box.opp("activity", "add", "Report")
        try work(on: "Reprot", from: "09:00")
        #expect(try box.opp("undo") == "Undone: adding \"Reprot\".\n" && status()["state"] == "idle")
        try work(on: "Slides", from: "09:05")
        try box.opp("activity", "merge", "Slides", "Report")
        try go(to: "09:31")
        try box.opp("undo")
        #expect(try shares() == [#""Slides" 1 25"#] && rows("activity", "list").map { $0["executed"] } == [0, 1])
        try box.opp("pomodoro", "move", rows("stats", "pomodoros")[1].required("id"), "Report")
        #expect(try rows("pomodoro", "toggle")[0]["activity"] == "Report")
    }

    @Test func theRoundsOfARepeatAreOneActivityInTheRecord() throws {
        try box.opp("config", "set", "language", "sv")
        try box.opp("activity", "add", "Standup", "--repeat", "varje dag", "--estimate", "1")
        for (day, time) in [(4, "måndag 09:00"), (5, "idag 09:00")] {
            try go(to: "14:00", day: day)
            try box.opp("activity", "done", "Standup")
            #expect(try box.run("opp", "activity", "done", "Standup").status == 1)
            try box.opp("pomodoro", "log", "Standup", "--at", time)
        }
        try box.opp("activity", "edit", "Standup", "--name", "Daily")
        #expect(try shares() == [#""Daily" 2 50"#] && rows("stats", "estimates").map { $0["executed"] } == [1, 1])
    }

    @Test func aToggleStartsAndStopsAndPausesOnlyBehindTheSetting() throws {
        #expect(try rows("pomodoro", "start", "A", "--length", "50min")[0]["remaining_s"] == 3000)
        #expect(try box.run("opp", "pomodoro", "pause").errors.contains("pomodoro.pause"))
        #expect(try rows("pomodoro", "toggle")[0]["state"] == "idle")
        try box.opp("config", "set", "pomodoro.pause", "on")
        for (time, state) in [("09:00", "focusing"), ("09:10", "paused"), ("10:00", "focusing")] {
            try go(to: time)
            #expect(try rows("pomodoro", "toggle")[0]["state"] == state.json)
            if state == "paused" { #expect(try rows("pomodoro", "pause")[0]["state"] == "paused") }
        }
        #expect(try status()["remaining_s"] == 900)
        try go(to: "10:16")
        #expect(try shares() == [#""A" 1 25"#])
    }
}
