import Bus
import TestSupport
import Testing

struct ThingCommandTests {
    private let box: Sandbox
    private let clock: MovableClock

    init() throws {
        box = try Sandbox()
        // It is a Wednesday.
        clock = try MovableClock(in: box, at: "2097-03-06T10:00:00Z")
    }

    private func today(_ flags: String...) throws -> [String] {
        let rows = try box.start(["opp", "today", "--json"] + flags).finish().output.jsonObjects
        return try rows.map { try "\($0.required("state", as: String.self)) \($0.required("opp", as: String.self))" }
    }

    @Test func todayShowsBothListsWithWhatPressesMostFirst() throws {
        let opps = """
            Read: anytime; until done; list "Fun"
            Run: dry and after 09:00; 3 times a week
            Pills: at 20:00; each until done
            Tax: anytime; by 2097-03-01
            Bins: on fri and at 19:00
            Oil: anytime; again 3 months after done
            """
        try box.opp("import", "-", input: opps)
        try box.opp("activity", "add", "Write")
        try box.opp("done", "oil")
        #expect(
            try today() == ["overdue Tax", "timed Pills", "waiting Run", "anytime Read", "anytime Write", "done Oil"])
        #expect(try today("--days", "3").contains("timed Bins"))
        #expect(try today("--list", "fun") == ["anytime Read"])
        #expect(try box.opp("today").contains("It waits until it is dry. 0 of 3 this week."))
        #expect(try box.opp("today", "--count") == "5\n")
        try box.opp("done", "wri")
        try box.opp("postpone", "read", "tomorrow")
        #expect(try box.opp("today", "--count") == "3\n")
    }

    @Test(arguments: ["why", "next", "show"])
    func aNameOfSeveralWordsNeedsNoQuotes(command: String) throws {
        try box.opp("add", "Wash the car", "at 09:00")
        try box.opp("add", "Wash the dog", "at 09:00")
        #expect(try box.opp(command, "wash", "the", "car", "--json").contains("Wash the car"))
    }

    @Test func todayTellsOnceWhatMustComeAnew() throws {
        try box.opp("add", "Walk", "dry and not (dry for the last 1h)")
        #expect(try box.opp("today").contains("It waits until it is dry again, after a time when that was not so."))
    }

    @Test func todayTellsHowLongAStayMustLast() throws {
        try box.opp("place", "add", "home", "10,10")
        try box.opp("add", "Stand up", "near home for the last 2h; until done")
        #expect(try box.opp("today").contains("you are near home, and that has held for the last 2 h."))
    }

    @Test func whatHasAskedIsStillToDoUnlessItIsSkipped() throws {
        try box.write("a.opps", "Gym: at 10:30; once a day\nCall: between 09:00 and 17:00; until done\n")
        let skip = #"{"at":"2027-03-01T10:35:00Z","topic":"do/answer","data":{"opp":"Call","action":"next-time"}}"#
        try box.write("a.jsonl", tick("08:00") + skip + "\n")
        #expect(try today("--opps", "a.opps", "--log", "a.jsonl") == ["timed Gym", "waiting Call"])
    }

    @Test func theViewsKnowOfASkipADoneAheadAndAPostponement() throws {
        try box.opp("add", "Bins out", "on thu and at 19:00; each until done")
        func next() throws -> [JSON?] { try box.opp("next", "--days", "10", "--json").jsonObjects.map { $0["from"] } }
        for deed in ["skip", "done"] {
            try box.opp(deed, "bins")
            #expect(try next() == ["2097-03-14T19:00:00Z"])
            #expect(try box.opp("list").contains("14 March"))
            try box.opp("undo")
        }
        #expect(try box.opp("postpone", "bins", "out", "tonight").contains("before its own time"))
        #expect(try next().first == "2097-03-06T19:00:00Z")
    }

    @Test func aThingWithNoAlertIsSkippedForTheDay() throws {
        try box.opp("add", "Milk", "anytime; until done")
        try box.opp("skip", "milk")
        #expect(try today() == [])
    }

    @Test func aPartOfANameMustBeUnique() throws {
        try box.opp("import", "-", input: "Call mum: anytime; until done\nCall Bo: anytime; until done\n")
        #expect(try box.run("opp", "done", "call").errors.contains(#"could be "Call mum" or "Call Bo""#))
        try box.opp("done", "MUM")
        #expect(try box.opp("done", "call").contains("Call Bo"))
        #expect(try box.run("opp", "done", "mum").errors.contains("done already"))
        try box.opp("add", "Call mum", "anytime; until done")
        #expect(try box.opp("log", "--json").jsonObjects.count == 2)
    }

    @Test(arguments: [false, true])
    func undoGoesBackThroughChangesOfEveryKind(isRunning: Bool) throws {
        if isRunning { try box.startCore() }
        func everything() throws -> String {
            try box.shell("opp export; opp today; opp log; opp activity list; opp calendar list; opp config get snooze")
                .output
        }
        try box.write("a.ics", "BEGIN:VCALENDAR\nEND:VCALENDAR\n")
        let changes = [
            "place add home 1,2", "add Run 'anytime; twice a week'", "config set snooze 5min", "done Run",
            "activity add Write",
            "calendar add a a.ics", "done Write", "edit Run --name Jog", "undo Jog", "postpone Jog 9am", "rm Jog",
            "place rm home",
        ]
        var states: [String] = []
        for change in changes {
            try states.append(everything())
            try box.shell("opp " + change)
        }
        for (change, state) in zip(changes, states).reversed() {
            try box.opp("undo")
            #expect(try everything() == state, "\(change)")
        }
        #expect(try box.run("opp", "undo").errors.contains("nothing to undo"))
    }

    @Test func anUndoneDoneLeavesItsAlertUnanswered() throws {
        let notifier = try box.startCore().notifier
        try box.opp("add", "Call", "after 09:00; until done")
        _ = try eventually("the alert") { notifier.alerts.first }
        func answers() throws -> [JSON?] { try box.opp("alerts", "--json").jsonObjects.map { $0["answer"] } }
        try box.opp("done", "Call")
        #expect(try answers() == ["accept"])
        try box.opp("undo")
        #expect(try answers() == [nil])
    }

    @Test func aSecretIsNotKeptForUndo() throws {
        try box.opp("config", "set", "weather.key", "first-key")
        try box.opp("config", "set", "weather.key", "second-key")
        #expect(!box.read("former-settings.json").contains("first-key"))
        #expect(try box.run("opp", "undo").errors.contains("was secret"))
    }

    @Test func theLogHasAHabitsStreakAndKeepsANameAsText() throws {
        try box.opp("add", "=1+1", "anytime; once a week")
        for day in ["2097-02-20", "2097-02-27", "yesterday"] { try box.opp("done", "=1", "--on", day) }
        #expect(try box.opp("log", "=1").contains("1 of 1 this week. Streak: 3 weeks."))
        #expect(try box.opp("log", "--csv").contains("\"'=1+1\",habit,2097-02-27,12:00,"))
        #expect(try box.run("opp", "done", "=1", "--on", "2097-04-01").errors.contains("has not come yet"))
        try box.opp("rm", "=1+1")
        #expect(try box.opp("log", "=1+1", "--json").jsonObjects.count == 3)
    }

    @Test func theListIsFilteredAndTellsOfDatesFarAway() throws {
        let opps =
            "Old: on 2097-01-01 and at 09:00\nAna: on jun 14 and at 09:00; list Family\nTax: anytime; by 2097-03-01\n"
        try box.opp("import", "-", input: opps)
        func names(_ words: String) throws -> [JSON?] {
            try box.shell("opp list --json " + words).output.jsonObjects.map { $0["name"] }
        }
        #expect(try names("--state expired") == ["Old"])
        #expect(try names("--state overdue") == ["Tax"])
        #expect(try names("--list family") == ["Ana"])
        #expect(try names("JUN") == ["Ana"])
        #expect(try box.opp("list").contains("14 June"))
    }

    @Test func answersTakeATimeAndNeedNoAlert() throws {
        try box.opp("add", "Oil", "anytime; again 2 days after done")
        try box.opp("snooze", "Oil", "next", "week")
        #expect(try box.opp("show", "Oil", "--json").jsonObjects[0]["snoozed_until"] == "2097-03-11T08:00:00Z")
        #expect(try box.opp("accept", "Oil") == "\"Oil\" is done. Open again: Friday.\n")
    }

    @Test func aPomodoroCountsTowardsAnOpp() throws {
        try box.opp("add", "Thesis", "anytime; until done")
        try box.opp("pomodoro", "start", "thesis")
        try clock.move(to: "2097-03-06T10:26:00Z")
        try box.opp("pomodoro", "abort")
        #expect(try box.opp("show", "Thesis", "--json").jsonObjects[0]["pomodoros"] == 1)
        #expect(try box.opp("activity", "list", "--json") == "")
    }

    @Test(arguments: [
        ("not done in the last 14d", "again 14 days after done"),
        ("on sat and between 22:00 and 04:00", "between 22:00 and 04:00 starting on sat"),
        ("arriving at home for the last 10min", "10min after arriving at home"),
        ("at 07:30 and raining", "up to 30min late"),
        ("temperature above 70", #"write "70F""#), ("arriving at home", "never arrives or leaves"),
        ("anytime; by 2097-01-01", "so it is overdue"), ("on holidays and at 09:00", "No calendar is marked"),
    ])
    func addingSaysWhatWasProbablyMeant(rule: String, advice: String) throws {
        try box.write("config", "units = imperial\nlocation = 1,2\n")
        try box.opp("place", "add", "home", "1,2")
        #expect(try box.opp("add", "A", rule).contains(advice))
    }

    @Test func anEditSaysThatOnceIsKept() throws {
        try box.opp("add", "A", "at 17:00; once")
        #expect(try box.opp("edit", "A", "on fri and at 17:00").contains(#"It keeps its option "once""#))
    }

    @Test func aCalendarOfTasksSaysSo() throws {
        try box.write("t.ics", "BEGIN:VCALENDAR\nBEGIN:VTODO\nUID:1\nSUMMARY:Milk\nEND:VTODO\nEND:VCALENDAR\n")
        #expect(try box.run("sensor-calendar", "--once", "t.ics").errors.contains("it holds tasks"))
    }
}
