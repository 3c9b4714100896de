import Bus
import Notation
import Opps
import TestSupport
import Testing
import Zones

/// 1 March 2027 is a Monday.
struct ThingTests {
    private let done = #"do/opp/done {"name":"A"}"#

    @Test func aTaskAsksOnceADayInTheWakingHoursUntilItIsDone() throws {
        let fired = try alerts("A: on weekdays; until done", "02:30 tick", "03-03T09:00 \(done)", "03-06T00:00 tick")
        #expect(fired.brief == ["08:00 A", "03-02T08:00 A", "03-03T08:00 A"])
    }

    @Test func aChoreComesAgainOnTheLastDayOfAShorterMonth() throws {
        let fired = try alerts("A: at 10:00; again 1 month after done", "03-31T09:00 \(done)", "05-01T11:00 tick")
        #expect(fired.brief == ["04-30T10:00 A", "05-01T10:00 A"])
    }

    @Test func aHabitRestsOnceItHasReachedItsCount() throws {
        let fired = try alerts(
            "A: at 07:00 or at 18:00; twice a week", "00:00 tick", "07:05 \(done)", "03-02T18:05 \(done)",
            "03-08T08:00 tick")
        #expect(fired.brief == ["07:00 A", "03-02T07:00 A", "03-02T18:00 A", "03-08T07:00 A"])
        #expect(fired[1].alert.body.contains("1 of 2 this week"))
        #expect(fired[0].alert.buttons.map(\.label) == ["Done", "Later", "Skip"])
    }

    @Test func aRepeatingTaskThatIsDoneAheadIsSilentOnce() throws {
        let fired = try alerts("A: on tue and at 19:00; each until done", "18:00 \(done)", "03-10T09:00 tick")
        #expect(fired.brief == ["03-09T19:00 A", "03-10T08:00 briefing"])
    }

    @Test func aDeadlineSpeaksThroughAPostponementAndAPomodoro() throws {
        let fired = try alerts(
            "A: raining; by 2027-03-05; warn 2d before", #"09:00 do/opp/postpone {"name":"A","until":"2027-04-01"}"#,
            "03-05T15:50 do/pomodoro/start", "03-05T16:10 tick")
        #expect(fired.filter { $0.alert.kind == "due" }.brief == ["03-03T16:00 A", "03-05T16:00 A"])
    }

    @Test func anAlertIsOnShowAgainWhenItsDoneIsTakenBack() throws {
        var engine = try Engine(
            settings: EngineSettings(zone: .utc), file: OppsFile(parsing: "A: at 09:00; until done", file: "test"))
        try engine.feed("08:30 tick")
        let fired = try engine.feed("09:05 \(done)")
        #expect(engine.trackers[0].alertsOnShow.isEmpty)
        #expect(try engine.feed(#"09:06 do/opp/undo {"name":"A"}"#).isEmpty)
        #expect(engine.trackers[0].alertsOnShow == fired.map(\.alert.id))
    }

    @Test func aRepeatingTaskWarnsOfEachTime() throws {
        let fired = try alerts(
            "A: on day 10 and at 09:00; each until done; warn 3d before", "00:00 tick", "03-10T09:05 \(done)",
            "04-10T10:00 tick")
        #expect(fired.brief == ["03-07T09:00 A", "03-10T09:00 A", "04-07T09:00 A", "04-10T09:00 A"])
        #expect(fired.map(\.alert.kind) == ["due", "opp", "due", "opp"])
        #expect(fired[0].alert.body == "Coming up: Wednesday 10 March at 09:00.")
        #expect(fired[0].alert.actions == ["snooze", "dismiss"])
    }

    @Test(arguments: [
        (#"03-05T09:00 do/opp/done {"name":"A"}"#, []),
        (#"03-05T09:00 do/opp/skip {"name":"A"}"#, []),
        (#"03-05T09:00 do/opp/postpone {"name":"A","until":"2027-03-20"}"#, []),
        (#"03-07T09:01 do/answer {"opp":"A","action":"next-time"}"#, ["03-07T09:00 A"]),
        (#"03-07T09:01 do/answer {"opp":"A","action":"dismiss"}"#, ["03-07T09:00 A", "03-10T09:00 A"]),
        (
            #"03-07T09:01 do/answer {"opp":"A","action":"snooze","for_s":3540}"#,
            ["03-07T09:00 A", "03-07T10:00 A", "03-10T09:00 A"]
        ),
        (
            #"03-07T09:01 do/answer {"opp":"A","action":"snooze","for_s":260000}"#,
            ["03-07T09:00 A", "03-10T09:00 A"]
        ),
        (
            #"03-06T09:00 bus/gap {"from":"2027-03-06T09:00:00Z","to":"2027-03-08T12:00:00Z"}"#,
            ["03-08T12:00 A", "03-10T09:00 A"]
        ),
    ])
    func theWarningOfARepeatingTaskFollowsWhatHappens(line: String, expected: [String]) throws {
        let fired = try alerts(
            "A: on day 10 and at 09:00; each until done; warn 3d before", "00:00 tick", line, "03-10T20:00 tick")
        #expect(fired.brief == expected)
    }

    @Test func aWarningAsLongAsTheRepeatTakesNoAlertAway() throws {
        let fired = try alerts("A: at 09:00; each until done; warn 1d before", "08:30 tick", "03-02T10:00 tick")
        #expect(fired.filter { $0.alert.kind == "opp" }.brief == ["09:00 A", "03-02T09:00 A"])
        #expect(fired.filter { $0.alert.kind == "due" }.brief == ["09:00 A", "03-02T09:00 A"])
    }

    @Test(arguments: [
        ("on mar 10, mar 12 and at 09:00; warn 7d before", ["03-03T09:00 A", "03-05T09:00 A"]),
        ("on wed and at 07:00; warn 10min before", ["03-03T06:50 A", "03-10T06:50 A"]),
        ("on wed; warn 1d before", ["03-02T08:00 A", "03-09T08:00 A"]),
        ("on wed and at 09:00; warn 1d before; once", ["03-02T09:00 A"]),
        ("at 12:00; warn 1h before; at most every 6d", ["11:00 A", "03-07T11:00 A"]),
        ("on wed and event begins; warn 1d before", []),
    ])
    func aWarningIsForATimeThatCanCome(rule: String, expected: [String]) throws {
        let fired = try alerts("A: \(rule); each until done", "00:00 tick", "03-12T20:00 tick")
        #expect(fired.filter { $0.alert.kind == "due" }.brief == expected)
    }

    @Test func aWarningOfARepeatingTaskSyncs() throws {
        let opp = try Opp(name: "A", rule: "on day 9 and at 09:00; each until done; warn 3d before", places: [])
        #expect(try Opp(item: opp.item, places: []) == opp)
    }

    @Test func aWarningFollowsTheHolidays() throws {
        let day = #"{"title":"H","start":"2027-03-02T00:00:00Z","end":"2027-03-03T00:00:00Z","all_day":true}"#
        let calendar =
            #"{"from":"2027-03-01T00:00:00Z","to":"2027-04-01T00:00:00Z","holidays":true,"events":[\#(day)]}"#
        let fired = try alerts(
            "A: on workdays and at 12:00; each until done; warn 1h before", "13:00 tick",
            "14:00 calendar/h " + calendar,
            "03-03T11:30 tick")
        #expect(fired.brief == ["03-03T11:00 A"])
    }

    @Test func answeringAWarningLeavesTheRepeatsOfWhatIsOwed() throws {
        let fired = try alerts(
            "A: at 12:00 or at 15:00; each until done; warn 100min before; repeat every 1h", "11:00 tick",
            #"13:21 do/answer {"opp":"A","action":"dismiss"}"#, "14:30 tick")
        #expect(fired.brief == ["12:00 A", "13:00 A", "13:20 A", "14:00 A"])
    }

    @Test func aWarningIsWithdrawnWhenItsTimeComes() throws {
        let opps = "A: on wed and at 09:00 and dry; each until done; warn 1d before"
        var engine = try Engine(settings: EngineSettings(zone: .utc), file: OppsFile(parsing: opps, file: "test"))
        try engine.feed("00:00 tick")
        let warning = try #require(try engine.feed("03-02T10:00 tick").first).alert.id
        let withdrawn = try engine.effects(of: "03-03T10:00 tick").compactMap {
            if case .withdraw(let id) = $0 { id } else { nil }
        }
        #expect(withdrawn == [warning])
        #expect(engine.trackers[0].alertsOnShow.isEmpty)
    }

    @Test func deadlinesOfOneInstantAreOneAlertWithNoDone() throws {
        let fired = try alerts("A: anytime; by 2027-03-01\nB: anytime; by 2027-03-01 17:00", "09:00 tick", "20:00 tick")
        #expect(fired.map(\.alert.opps) == [["A", "B"]])
        #expect(!fired[0].alert.actions.contains("accept"))
    }

    @Test func repeatsEndAtTheirLimit() throws {
        let fired = try alerts("A: at 09:00; repeat every 10min up to 2 times", "08:00 tick", "12:00 tick")
        #expect(fired.brief == ["09:00 A", "09:10 A", "09:20 A"])
    }

    @Test func aMomentWaitsForALateReading() throws {
        let fired = try alerts(
            "A: at 07:30 and raining; up to 30min late", "07:00 tick", #"07:33 weather {"precipitation":"rain"}"#)
        #expect(fired.map(\.at) == [try time("07:33")])
    }

    @Test(arguments: [
        ("on last weekday and at 09:00", ["03-31T09:00 A", "04-30T09:00 A", "05-31T09:00 A"]),
        ("every 2 months from 2026-12-31 and at 09:00", ["04-30T09:00 A"]),
        ("between 22:00 and 04:00 starting on 2027-03-06", ["03-06T22:00 A"]),
        ("on 2027-05-31.. and at 09:00", ["05-31T09:00 A"]),
        ("every 1000h from 2027-03-01 07:00", ["07:00 A", "04-11T23:00 A", "05-23T15:00 A"]),
    ])
    func theClockAlone(when: String, expected: [String]) throws {
        #expect(try alerts("A: " + when, "00:00 tick", "06-01T00:00 tick").brief == expected)
    }

    @Test func holidaysAreTheAllDayEventsOfMarkedCalendars() throws {
        let day = #"{"title":"H","start":"2027-03-02T00:00:00Z","end":"2027-03-03T00:00:00Z","all_day":true}"#
        let calendar =
            #"{"from":"2027-03-01T00:00:00Z","to":"2027-04-01T00:00:00Z","holidays":true,"events":[\#(day)]}"#
        let fired = try alerts(
            "A: on workdays and at 09:00\nB: on holidays and at 09:00", "00:00 calendar/h " + calendar,
            "03-03T10:00 tick")
        #expect(fired.brief == ["09:00 A", "03-02T09:00 B", "03-03T09:00 A"])
    }

    @Test(arguments: [
        ("anytime; by 2027-02-30", 13, "2027-02-30"), ("anytime; until done; twice a week", 22, "already says"),
        ("anytime; by 2027-03-01; from 2027-03-05", 25, "after the deadline"),
        ("dry; warn 2d before", 6, "needs a deadline"),
        ("dry; 9 times a week", 6, "from 1 to 7"), ("until done", 1, "after a WHEN"),
        ("within 10 days", 8, "for a distance"),
    ])
    func aMistakeSaysWhereAndWhatToTry(rule: String, column: Int, words: String) throws {
        let mistake = try #require(throws: Mistake.self) { try Opp(name: "A", rule: rule, places: []) }
        #expect(mistake.column == column)
        #expect(mistake.message.contains(words), "\(mistake)")
    }

    @Test(arguments: [
        ("2h", "12:00"), ("9am", "03-02T09:00"), ("17:30", "17:30"), ("tomorrow", "03-02T08:00"),
        ("Tomorrow at 7pm", "03-02T19:00"), ("9am tomorrow", "03-02T09:00"), ("next week", "03-08T08:00"),
        ("mon", "03-08T08:00"), ("next friday 14:00", "03-05T14:00"), ("2027-04-01", "04-01T08:00"),
    ])
    func aTimeToCome(text: String, expected: String) throws {
        #expect(try FutureTime.read(text, at: time("10:00"), with: EngineSettings(zone: .utc)) == time(expected))
    }

    @Test func theWeekUnderWayDoesNotBreakAStreak() throws {
        let habit = try #require(Opp(name: "A", rule: "dry; twice a week", places: []).goal?.habit)
        let today = Day(year: 2027, month: 3, day: 2)
        func streak(_ daysAgo: Int...) -> Int {
            HabitRecord(habit, doneOn: daysAgo.map { today.advanced(by: -$0) }, today: today).streak
        }
        #expect(streak(2, 3, 9, 10, 16, 23, 24) == 2)
        #expect(streak(0, 1, 2, 3) == 2)
        #expect(streak(9, 10) == 0)
    }
}
