import Bus
import Glibc
import TestSupport
import Testing
import Text

struct PomodoroTests {
    let box: Sandbox

    init() throws { box = try Sandbox() }

    private func stats(_ words: String...) throws -> String {
        let log = ["--log", projectRoot + "/examples/working-day.jsonl", "--tz", "Europe/Stockholm"]
        return try box.start(["opp", "stats"] + words + log).finish().output
    }

    /// The figures are counted from the log's lines, not taken from the program.
    @Test func aWorkingDayGivesItsFigures() throws {
        #expect(
            try stats("--csv").replacing("2027-03-0", with: "").columns(6) == """
                activity,start,end,outcome,internal,external
                "Report",1 08:00:00,1 08:25:00,finished,1,0
                "Report",1 08:30:00,1 08:55:00,finished,1,1
                "Report",1 09:00:00,1 09:12:00,aborted,0,1
                "Report",1 09:30:00,1 09:55:00,finished,0,0
                "Report",1 10:00:00,1 10:25:00,finished,0,0
                "Review",1 10:45:00,1 11:10:00,finished,2,0
                "Review",1 11:15:00,1 11:40:00,finished,0,0
                "Call back",1 12:00:00,1 12:25:00,slept,0,0
                "Call back",1 14:00:00,1 14:25:00,finished,0,1
                "'=1+1",2 00:30:00,2 00:55:00,finished,1,0

                """)
        // What was done after midnight belongs to the Monday.
        #expect(
            try stats("days", "--days", "2", "--csv").columns(5).hasSuffix("2027-02-28,0,0,0,0\n2027-03-01,8,4,5,3\n"))
        #expect(try stats("weekdays", "--csv").contains("Monday,5,3,8\r\nTuesday,0,0,0"))
        let hours = try stats("hours", "--csv").split(separator: "\r\n").dropFirst().filter { !$0.hasSuffix(",0,0,0") }
        #expect(hours == ["0,1,1,0", "8,2,2,1", "9,1,0,1", "10,2,1,0", "11,1,1,0", "14,1,0,1"])
        let all = try stats("--json").jsonObjects[0]
        #expect(try all["total"] == 8 && all.required("days", as: [JSON].self).count == 30)
        #expect(all["accuracy"] == ["estimated": 7, "executed": 7, "exact": 1, "took_longer": 1, "took_less": 1])
    }

    @Test func theSummaryDrawsTheGraphs() throws {
        let summary = try stats()
        #expect(summary.contains("Internal interruptions by hour\n  2 ┤" + String(repeating: " ", count: 16) + "█"))
        #expect(summary.contains("Interruptions by weekday\n  8 ┤█████ "))
        #expect(
            summary.contains("External interruptions by hour\n  1 ┤") && summary.contains("Interruptions by day\n  8 ┤")
        )
    }

    @Test func theTimerSurvivesAKillAndFollowsItsSettings() throws {
        let (_, evaluator, notifier) = try box.startCore()
        for (key, value) in [("length", "3s"), ("short-break", "1h"), ("long-break", "1s"), ("long-break-every", "1")] {
            try box.opp("config", "set", "pomodoro." + key, value)
        }
        let bar = try box.start("opp", "pomodoro", "status", "--follow", "--format", "{state} {activity}")
        try box.opp("pomodoro", "start", "A")
        evaluator.stop(SIGKILL)
        try box.startOnBus("evaluator")
        try eventually("the bar") { bar.output.hasSuffix("break-over A\n") }
        try eventually("both alarms") { notifier.alerts.count == 2 }
        #expect(
            notifier.alerts.map(\.kind) == ["pomodoro-done", "break-over"] && notifier.alerts[0].breakLength == "long")
        #expect(try box.retained("pomodoro")?.data?["executed"] == 1)
        #expect(try box.opp("stats", "--json").jsonObjects[0]["total"] == 1)
    }

    @Test func aStartWarnsOfAMeeting() throws {
        try box.startCore()
        let now = Timestamp.now.instant
        let event = Agenda.Event(
            id: nil, title: "Standup", start: now + .minutes(20), end: now + .hours(1), isAllDay: false, isBusy: true)
        try box.publish("calendar/work", Agenda(span: Interval(from: now, to: now + .days(2)), events: [event]).data)
        try box.settle()
        let start = try box.run("opp", "pomodoro", "start", "A")
        #expect(start.status == 0 && start.errors.hasPrefix("Your calendar has \"Standup\" at "))
    }

    @Test func aNameStaysTextInEachBar() throws {
        try box.opp("pomodoro", "start", "<b>#(id) {state}")
        func line(_ bar: String) throws -> String {
            try box.opp("pomodoro", "status", "--bar", bar, "--format", "{activity}")
        }
        #expect(try line("tmux") == "#[fg=red]<b>##(id) {state}#[default]\n")
        #expect(try line("waybar").jsonObjects[0]["text"] == "&lt;b&gt;#(id) {state}")
        #expect(try line("i3blocks").jsonObjects[0]["full_text"] == "<b>#(id) {state}")
        #expect(try box.run("opp", "pomodoro", "status", "--format", "{activty}").errors.contains("did you mean"))
    }

    @Test func watchIsWorkedByKeysInATerminal() throws {
        try box.startCore()
        try box.opp("activity", "add", "Write", "--estimate", "2")
        box.environment["LANG"] = "C.UTF-8"
        func tmux(_ words: String...) throws -> String {
            try box.start(["tmux", "-S", box.home + "/tmux"] + words).finish().output
        }
        func press(_ keys: String, toSee text: String) throws {
            _ = try tmux("send-keys", "-l", keys)
            try eventually("\(text) in \((try? tmux("capture-pane", "-ep")) ?? "")") {
                try tmux("capture-pane", "-ep").contains(text)
            }
        }
        _ = try tmux("new-session", "-d", "-x", "80", "-y", "24", "opp pomodoro watch; echo Left with $?; cat")
        defer { _ = try? tmux("kill-server") }
        try press("", toSee: "s start")
        try press("s", toSee: "\u{1B}[31mFocus")
        try press("iie", toSee: "2 internal, 1 external")
        try press("ERing Åsx\u{7F}a", toSee: "For Unplanned: Ring Åsa_")
        try press("\r", toSee: "2 internal, 2 external")
        #expect(try box.opp("activity", "list", "--list", "unplanned").contains("Ring Åsa"))
        try press("a", toSee: "Press a again")
        try press("a", toSee: "Ready")
        try box.opp("config", "set", "pomodoro.length", "1s")
        try press("s", toSee: "\u{1B}[32mShort break")
        try press("d", toSee: "\"Write\" is done.")
        _ = try tmux("resize-window", "-x", "30", "-y", "12")
        try press("", toSee: "00:")
        try press("q", toSee: "Left with 0")
    }
}

extension String {
    /// The first columns of a CSV text that has no comma in a cell.
    fileprivate func columns(_ count: Int) -> String {
        split(separator: "\r\n").map { $0.split(separator: ",").prefix(count).joined(separator: ",") + "\n" }.joined()
    }
}
