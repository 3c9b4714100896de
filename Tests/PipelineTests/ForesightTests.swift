import Bus
import Glibc
import TestSupport
import Testing
import Text

struct ForesightTests {
    let box: Sandbox
    private let files: [String]

    init() throws {
        box = try Sandbox()
        let periods = try ["none", "none", "rain", "none"].enumerated().map { hour, falls in
            let start = try instant("2027-03-01T09:00:00Z") + .hours(hour)
            return Interval(from: start, to: start + .hours(1)).data + JSONObject(["precipitation": falls])
        }
        let log = """
            {"at":"2027-03-01T05:00:00Z","topic":"weather","data":{"precipitation":"none"}}
            {"at":"2027-03-01T05:00:00Z","topic":"do/activity/add","data":{"name":"Short","estimate":2}}
            {"at":"2027-03-01T05:00:00Z","topic":"do/activity/add","data":{"name":"Long","estimate":3}}
            {"at":"2027-03-01T07:30:00Z","topic":"weather","data":{"precipitation":"rain"}}
            {"at":"2027-03-01T08:50:00Z","topic":"weather","data":{"precipitation":"none"},"source":"Sky"}
            {"at":"2027-03-01T08:50:00Z","topic":"forecast","data":\(JSONObject(["periods": periods]).json)}
            {"at":"2027-03-01T09:00:00Z","topic":"calendar/a","data":{"from":"2027-03-01T00:00:00Z","to":"2027-03-03T00:00:00Z",\
            "events":[{"title":"Call","start":"2027-03-01T10:00:00Z","end":"2027-03-01T10:30:00Z"}]}}
            """
        let opps =
            "place home = 1, 1\nWalk; é, \\ and a name that is long enough to be folded in a calendar: dry\nRun: dry and free and (near home or busy)"
        files = try ["--opps", box.write("a.opps", opps), "--log", box.write("a.jsonl", log)]
    }

    private func opp(_ words: String...) throws -> Child { try box.start(["opp"] + words + files).finish() }

    @Test func nextListsAndDrawsTheWindows() throws {
        let windows = try opp("next", "Run", "--json").output.jsonObjects.map {
            "\($0["from"] ?? "") \($0["to"] ?? "")".replacing("2027-03-01T", with: "")
        }
        #expect(windows == [#""09:00:00Z" "10:00:00Z""#, #""10:30:00Z" "11:00:00Z""#, #""12:00:00Z" "13:00:00Z""#])
        let text = try opp("next", "Run").output
        #expect(text.contains("Run   now–10:00, if you are near home\n      today 10:30–11:00, if you are near home\n"))
        #expect(text.contains("not known from 13:00") && text.contains("Run │   ▒▒???│????????│"))
        let starts = try opp("next", "--json").output.jsonObjects.map { try $0.required("from", as: Instant.self) }
        #expect(starts.count == 5 && starts == starts.sorted())
    }

    @Test func theWindowsAreACalendarThatLibicalReads() throws {
        let path = try box.write("windows.ics", opp("next", "--ics").output)
        let read = try box.run(
            "sensor-calendar", "--once", "--from", "2027-03-01T00:00:00Z", "--to", "2027-03-09T00:00:00Z", path)
        let events = try Agenda(data: read.lines[0].data ?? [:]).events
        #expect(events.count == 5 && !events.contains(where: \.isBusy))
        #expect(
            Set(events.map(\.title)) == [
                "Run", "Walk; é, \\ and a name that is long enough to be folded in a calendar",
            ])
    }

    @Test func whyIsATreeWithReadingsAndRemedies() throws {
        #expect(
            try opp("why", "Run").output == """
                Run, Mon 2027-03-01 09:00: unknown
                ├─ dry: true
                │    It is dry. (weather from Sky, 10 min ago)
                ├─ free: true
                │    You are free until 10:00. (calendar/a, 0 s ago)
                └─ any of: unknown
                   ├─ near home: unknown
                   │    There is no reading of location.
                   │    See whether its sensor works: "opp status".
                   └─ busy: false
                        You are free until 10:00. (calendar/a, 0 s ago)

                Nothing else holds it back.
                Next window: now–10:00, if you are near home

                """)
        #expect(try opp("why", "Run", "--at", "07:00").output.contains("The reading of weather went stale at 06:30."))
        let past = try opp("why", "Run", "--at", "1h ago", "--json").output.jsonObjects[0]
        #expect(try past["value"] == false && past.required("conditions", as: [JSONObject].self)[0]["age_s"] == 1800)
        #expect(try opp("why", "Run", "--at", "teatime").status == 2)
    }

    @Test func aBacktestGivesAlertsAndTheShareOfUnknown() throws {
        #expect(
            try opp("backtest", "dry", "--json").lines.map { $0.at?.description } == [
                "2027-03-01T05:00:00Z", "2027-03-01T08:50:00Z",
            ])
        #expect(
            try opp("backtest", "dry").output.hasSuffix(
                "2 times in 4 h.\nIt was true 42%, false 33% and unknown 25% of that time.\nReadings were unknown: weather 25%.\n"
            ))
        #expect(try opp("backtest", "dry", "--since", "1h", "--json").lines.count == 1)
        #expect(try opp("backtest", "dyr").status == 2 && box.read("opportunity.db").isEmpty)
    }

    @Test func nowOffersWhatIsOpenAndWhatFits() throws {
        let text = try opp("now").output
        #expect(
            text.hasPrefix("You have 1 h before \"Call\" at 10:00.\n\nOpen now:\n  Walk")
                && text.contains("until 11:00"))
        #expect(text.hasSuffix("Activities that fit:\n  Short  2 Pomodoros, To Do\n"))
    }

    @Test func theLiveHistoryReplaysThroughKillsAndLeavesMocksOut() throws {
        var (_, evaluator, notifier) = try box.startCore()
        for round in 1...3 {
            try box.opp("add", "Door \(round)", "door.open is true for the last 1s; at most every 0s")
            try box.publish("door", ["open": false])
            try box.publish("door", ["open": true])
            try eventually("the alerts") { notifier.alerts.count == round * (round + 1) / 2 }
            try box.opp("next-time")
            try box.opp("mock", "air", "pm=77", "--for", "1s")
            try box.settle()
            evaluator.stop(SIGKILL)
            evaluator = try box.startOnBus("evaluator")
        }
        let export = try box.opp("history", "export")
        #expect(try box.run("evaluator", input: export).alerts == notifier.alerts)
        #expect(!export.contains("\"pm\""))
        #expect(try box.opp("backtest", "door.open is true; at most every 0s", "--json").jsonObjects.count == 3)
        #expect(try box.opp("why", "Door 1", "--at", "0s ago", "--json").jsonObjects[0]["value"] == true)
    }

    @Test(arguments: [["history", "clear", "--yes"], ["config", "set", "history", "off"]])
    func theHistoryIsRemoved(command: [String]) throws {
        try box.startCore()
        for word in ["private", "later"] { try box.publish("diary", JSONObject(["word": word])) }
        #expect(try box.opp("history", "export").contains("private"))
        #expect(try box.start(["opp"] + command).finish().status == 0)
        #expect(try !box.opp("history", "export").contains("private"))
        #expect(try box.shell("! grep -q private opportunity.db*").status == 0)
    }
}
