import Bus
import TestSupport
import Testing

@testable import Opps

/// 2027-03-01 is a Monday.
struct PlanTests {
    private func planning(_ opps: String, _ log: String...) throws -> Engine {
        var engine = try Engine(
            settings: EngineSettings(zone: .utc), file: OppsFile(parsing: "place home = 50, 0\n" + opps, file: "test"))
        for line in ["05:00 bus/tick"] + log { try engine.feed(line) }
        return engine
    }

    /// A week that is dry but for these hours, counted from Monday's midnight.
    private func forecast(at clock: String = "05:00", wet: (Int) -> Bool) throws -> String {
        let start = try time("00:00")
        let periods = (0..<168).map {
            Interval(from: start + .hours($0), to: start + .hours($0 + 1)).data
                + JSONObject(["precipitation": wet($0) ? "rain" : "none"])
        }
        return "\(clock) forecast \(JSONObject(["periods": periods]).json)"
    }

    private func calendar(at clock: String, _ events: (String, String)...) throws -> String {
        let all = try events.map { try JSONObject(["title": "Dentist", "start": time($0), "end": time($1)]) }
        return try
            "\(clock) calendar/a \((Interval(from: time("00:00"), to: time("03-20T00:00")).data + JSONObject(["events": all])).json)"
    }

    private func starts(_ engine: Engine, _ name: String? = nil) -> [String] {
        engine.slots.filter { name == nil || $0.name == name }.map {
            String($0.span.from.description.dropFirst(5).prefix(11))
        }
    }

    @Test(arguments: [
        #"do/opp/remove {"name":"Shift"}"#, #"do/opp/disable {"name":"Shift"}"#,
        #"do/opp/edit {"name":"Shift","when":"on sun and at 08:00; each until done; takes 1h"}"#,
    ])
    func timeThatIsFreedGoesToWhatLackedRoom(edit: String) throws {
        var engine = try planning(
            "Shift: on mon..fri and at 08:00; each until done; takes 13h\nGuitar: anytime; 4 times a week; takes 30min")
        func thisWeek() -> Int { starts(engine, "Guitar").count { $0 < "03-08" } }
        #expect(thisWeek() == 2)
        try engine.feed("05:10 " + edit)
        #expect(thisWeek() == 4)
    }

    @Test(arguments: ["takes 100min; priority low", "takes 15min; priority high"])
    func aThingThatIsEditedMakesWay(options: String) throws {
        let hours = "between 17:00 and 19:30"
        var engine = try planning(
            "Swim: \(hours); takes 90min; 3 times a week\nHog: \(hours); takes 100min; priority high")
        #expect(starts(engine, "Swim").isEmpty)
        try engine.feed(#"05:10 do/opp/edit {"name":"Hog","when":"\#(hours); \#(options)"}"#)
        #expect(starts(engine, "Swim").count { $0 < "03-08" } == 3)
    }

    private func suggestions(_ alerts: [(at: Instant, alert: Alert)]) -> [String] {
        alerts.filter { $0.alert.length != nil }.brief
    }

    @Test func aHabitGetsItsCountOnDifferentDays() throws {
        let engine = try planning(
            "Run: dry and daylight; takes 45min; 3 times a week", forecast { (24..<72).contains($0) })
        let days = starts(engine).map { $0.prefix(5) }.filter { $0 < "03-08" }
        #expect(Set(days).count == 3)
        #expect(!days.contains("03-02") && !days.contains("03-03"))
    }

    @Test func aSuggestionSaysWhyNow() throws {
        var engine = try planning(
            "Run: dry and after 14:00; takes 45min; 3 times a week", forecast { (15..<100).contains($0) })
        try engine.feed(#"13:50 weather {"precipitation":"none"}"#)
        let alert = try #require(engine.feed("15:00 bus/tick").first { $0.alert.kind == "opp" }?.alert)
        #expect(alert.body == "Dry until 15:00, then rain until Friday. 0 of 3 this week.")
        #expect(alert.length == .minutes(45))
    }

    @Test func whatWillNotFitIsSaidOnceAndEarly() throws {
        var engine = try planning("Paint: dry; takes 90min; by 2027-03-07", forecast { $0 % 2 == 0 })
        let briefing = try engine.feed("09:00 bus/tick")
        #expect(
            briefing.map(\.alert.body) == ["Paint: Due Sunday. No dry 90 minutes are forecast before Sunday is over."])
        try engine.feed(forecast(at: "03-02T05:00") { $0 % 2 == 0 })
        #expect(try engine.feed("03-02T09:00 bus/tick").isEmpty)
    }

    @Test func aFlexibleDeadlineMakesWayForWhatHasOneWindow() throws {
        var engine = try planning("Tax: between 10:00 and 11:00; takes 1h; by 2027-03-05")
        #expect(starts(engine) == ["03-01T10:00"])
        try engine.feed(
            #"05:01 do/opp/add {"name":"Swim","when":"on 2027-03-01 and between 10:00 and 11:00; takes 1h; once a week"}"#
        )
        #expect(starts(engine) == ["03-01T10:00", "03-02T10:00"])
        #expect(starts(engine, "Swim") == ["03-01T10:00"])
    }

    @Test func aPreferenceIsWaitedForButNotPastTheDeadline() throws {
        #expect(try starts(planning("Read: anytime; takes 30min; prefer after 18:00")).first == "03-01T18:00")
        #expect(
            try starts(planning("Tax: anytime; takes 30min; by 2027-03-02; prefer on sat")).first?.hasPrefix("03-01")
                == true)
    }

    @Test func aNearSlotMovesOnlyWhenItCannotBeUsed() throws {
        var engine = try planning("Tax: after 12:00; takes 1h; by 2027-03-05", "11:00 bus/tick")
        #expect(starts(engine) == ["03-01T12:00"])
        try engine.feed(calendar(at: "11:01", ("11:30", "12:00"), ("13:00", "14:00")))
        #expect(starts(engine) == ["03-01T12:00"])
        try engine.feed(calendar(at: "11:02", ("11:30", "12:15")))
        #expect(starts(engine) == ["03-01T12:15"])
    }

    @Test func aPinNeverMovesAndDoesNotPassInSilence() throws {
        var engine = try planning(
            "Tax: anytime; takes 1h; until done", #"05:01 do/opp/pin {"name":"Tax","at":"2027-03-01T22:00:00Z"}"#)
        var blocked = engine
        #expect(try suggestions(engine.feed("22:30 bus/tick")) == ["22:00 Tax"])
        try blocked.feed(calendar(at: "09:00", ("22:30", "23:00")))
        #expect(starts(blocked) == ["03-01T22:00"])
        let notice = try blocked.feed("22:30 bus/tick")
        #expect(notice.map(\.alert.kind) == ["plan"])
        #expect(notice.first?.alert.because == [#"Your calendar has "Dentist" from 22:30."#])
        #expect(starts(blocked).first?.hasPrefix("03-02") == true)
    }

    @Test func aPinLeavesAPostponementInForce() throws {
        let engine = try planning(
            "Read: anytime; takes 30min", #"05:01 do/opp/postpone {"name":"Read","until":"2027-03-05"}"#,
            #"05:02 do/opp/pin {"name":"Read","at":"2027-03-04T15:00:00Z"}"#)
        #expect(starts(engine).filter { $0 < "03-05" } == ["03-04T15:00"])
    }

    @Test func aMissingReadingIsToldOf() throws {
        var engine = try planning("Run: dry; takes 45min; 3 times a week")
        let alerts = try engine.feed("03-02T08:30 bus/tick")
        #expect(alerts.map { $0.alert.body.contains("was missing") } == [false, true])
    }

    @Test(arguments: [("once a day", 0), ("3 times a week", 0), ("by 2027-03-01", 1)])
    func skipHoldsForTheDayUnlessTimePresses(goal: String, later: Int) throws {
        var engine = try planning(
            "X: anytime; takes 30min; \(goal)", #"05:01 do/opp/pin {"name":"X","at":"2027-03-01T09:00:00Z"}"#)
        try engine.feed(#"09:01 do/answer {"opp":"X","action":"next-time"}"#)
        #expect(try suggestions(engine.feed("23:00 bus/tick")).count == later)
    }

    @Test func aRepeatComesAsWritten() throws {
        var engine = try planning("X: between 12:00 and 15:00; takes 10min; repeat every 1h up to 2 times")
        #expect(try suggestions(engine.feed("23:00 bus/tick")) == ["12:00 X", "13:00 X", "14:00 X"])
    }

    @Test func severalADayAreSpreadOut() throws {
        let engine = try planning("Water: anytime; takes 5min; 4 times a day")
        let times = engine.slots.prefix(4).map(\.span.from)
        #expect(zip(times, times.dropFirst()).allSatisfy { $1 - $0 >= .hours(2) })
    }

    @Test func oneIgnoredSuggestionDoesNotOverruleAPreference() throws {
        let engine = try planning("Read: anytime; takes 20min; prefer after 18:00", "03-02T08:30 bus/tick")
        #expect(try #require(starts(engine).first) >= "03-02T18:00")
    }

    @Test(arguments: [
        ("anytime; takes 14h; until done", "It does not fit in your waking hours, outside any quiet hours."),
        ("between 12:00 and 12:30; takes 1h; until done", "Its times are never as long as 60 minutes."),
        ("before 09:00; takes 90min", "Its times are never as long as 90 minutes."),
        ("on 2027-06-01; takes 1h; until done", nil),
    ])
    func whatCanNeverFitIsToldOf(rule: String, words: String?) throws {
        var engine = try planning("X: " + rule)
        #expect(engine.unfitThings.first?.words == words)
        #expect(try engine.feed("03-03T09:00 bus/tick").count == (words == nil ? 0 : 1))
    }

    @Test func laterSkipAndNotToday() throws {
        var engine = try planning("Tax: after 12:00; takes 1h; by 2027-03-09", "12:00 bus/tick")
        try engine.feed(#"12:01 do/answer {"opp":"Tax","action":"snooze","for_s":1200}"#)
        #expect(try suggestions(engine.feed("12:30 bus/tick")) == ["12:21 Tax"])
        try engine.feed(#"12:31 do/opp/not-today {"name":"Tax"}"#)
        #expect(starts(engine).first?.hasPrefix("03-02") == true)
        try engine.feed(#"12:32 do/opp/skip {"name":"Tax"}"#)
        #expect(try suggestions(engine.feed("03-03T00:00 bus/tick")).isEmpty)
        #expect(starts(engine).count == 1)
    }

    @Test func aSuggestionWaitsForAPomodoroAndAMomentKeepsItsTime() throws {
        var engine = try planning("Tax: after 12:00; takes 1h; by 2027-03-09", "11:50 do/pomodoro/start")
        #expect(try suggestions(engine.feed("13:00 bus/tick")) == ["12:15 Tax"])
        var busy = try planning(
            "Call: at 12:00; takes 1h; until done\nTax: between 12:00 and 15:00; takes 1h; by 2027-03-01")
        let alerts = try busy.feed("13:30 bus/tick").filter { $0.alert.kind == "opp" }
        #expect(alerts.brief == ["12:00 Call", "13:10 Tax"])
        #expect(alerts.first?.alert.length == nil)
    }

    @Test func whatCannotBeForeseenIsTakenAsItComes() throws {
        var engine = try planning("Ring: phone.free is true; takes 10min; until done", #"05:00 phone {"free":false}"#)
        #expect(try starts(engine).isEmpty && suggestions(engine.feed(#"03-02T14:00 phone {"free":true}"#)).isEmpty)
        #expect(try suggestions(engine.feed("03-02T14:10 bus/tick")) == ["03-02T14:01 Ring"])
    }

    @Test func hoursAreLearntBorrowedAndForgotten() throws {
        var engine = try planning("Read: anytime; takes 30min")
        for day in 1...4 {
            try engine.feed(#"03-0\#(day)T07:00 do/opp/not-today {"name":"Read"}"#)
            try engine.feed(#"03-0\#(day)T19:30 do/opp/done {"name":"Read"}"#)
        }
        try engine.feed(#"03-04T22:00 do/opp/add {"name":"Draw","when":"anytime; takes 30min; once a week"}"#)
        #expect(
            engine.beliefs.flatMap(\.sentences) == [#"You usually do "Read" between 19:00 and 20:00 (4 of 4 times)."#])
        for name in ["Read", "Draw"] { #expect(try #require(starts(engine, name).first).suffix(5) >= "17:00") }
        try engine.feed(#"03-04T22:01 do/forget {"opp":"Read"}"#)
        #expect(engine.beliefs.isEmpty)
    }

    @Test(arguments: [true, false])
    func aThingIsNotBegunJustBeforeTheUserUsuallyLeaves(isLearning: Bool) throws {
        var engine = try planning(
            "Iron: near home and between 08:00 and 09:30; takes 1h; by 2027-03-21; from 2027-03-15")
        var settings = engine.settings
        settings.planning.isLearning = isLearning
        engine.change(to: settings, at: try time("05:00"))
        for half in 12..<14 * 48 {
            let now = try time("00:00") + .minutes(30 * half)
            let isOut = half / 48 % 7 < 5 && (17..<36).contains(half % 48)
            try engine.feed(
                #"\#(now.description.dropFirst(5).prefix(11)) location {"lat":\#(isOut ? 51 : 50),"lon":0}"#)
        }
        #expect(try #require(starts(engine).first).hasPrefix("03-20") == isLearning)
        #expect(engine.beliefs.isEmpty != isLearning)
    }

    @Test func sensorsRestBetweenSlots() throws {
        var engine = try planning(
            "Run: dry and near home and after 17:00; takes 45min; once a week", forecast { _ in false })
        engine.planDemand()
        var demands: [String] = []
        for case .demand(let demand?, let sensor, let at) in try engine.advance(to: time("16:55")) {
            demands.append("\(engine.settings.zone.time(at)) \(sensor) \(demand.every)")
        }
        #expect(
            demands == [
                "07:45 calendar 1h", "07:45 location 4h", "07:45 weather 3h", "16:45 location 10s",
                "16:50 calendar 15min",
                "16:50 weather 10min",
            ])
    }

    @Test(arguments: [
        "takes 0min", "takes 25h", "priority soon", "takes 1h; takes 2h", "prefer", "prefer near nowhere",
    ])
    func wrongOptionsAreRefused(option: String) {
        #expect(throws: (any Error).self) { try Opp(name: "X", rule: "dry; " + option, places: []) }
    }

    @Test func theOptionsSurviveTheFormAndASync() throws {
        let opp = try Opp(
            name: "X",
            rule: #"dry; takes 1h; priority low; prefer on sat; prefer not during event "a;b""#,
            places: [])
        #expect(try Opp(item: opp.item, places: []) == opp)
        let form = OptionsForm(OptionsForm.values(of: opp.options), channels: [], today: Day(number: 0))
        #expect(form.texts.sorted() == opp.options.texts.sorted())
    }
}
