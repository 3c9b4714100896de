import Bus
import TestSupport
import Testing

struct PlanCommandTests {
    private let box: Sandbox
    private let clock: MovableClock

    init() throws {
        box = try Sandbox()
        // It is a Monday.
        clock = try MovableClock(in: box, at: "2097-03-04T09:00:00Z")
        try box.opp(
            "import", "-",
            input: "Run: after 10:00; takes 45min; 3 times a week\nTax: after 11:00; takes 2h; by 2097-03-08\n")
    }

    private func slots(_ name: String) throws -> [JSONObject] {
        try box.opp("week", "--json").jsonObjects.filter { $0["kind"] == "slot" && $0["opp"] == name.json }
    }

    @Test func aMovedSlotKeepsItsUIDAndUndoBringsItBack() throws {
        let before = try slots("Tax")
        #expect(try box.opp("move", "tax", "wed", "15:00").contains("pinned: Wed 15:00–17:00"))
        #expect(
            try slots("Tax").map { [$0["id"], $0["from"], $0["pinned"]] } == [
                [before[0]["id"], "2097-03-06T15:00:00Z", true]
            ])
        let calendar = try box.opp("week", "--ics")
        #expect(calendar.contains("DTSTART:20970306T150000Z") && calendar.contains("TRANSP:TRANSPARENT"))
        #expect(try box.run("opp", "move", "run", "wed", "16:00").errors.contains("too close"))
        try box.opp("undo")
        #expect(try slots("Tax") == before)
    }

    @Test func nextTellsOfTheSlotsEvenWithNoForecast() throws {
        try box.opp("add", "Mow", "dry; takes 1h; by 2097-03-09")
        #expect(try box.opp("next", "mow").contains("Mow   Planned for "))
    }

    @Test func whatIsDueSoonestLeadsWhatFitsNow() throws {
        try box.opp(
            "import", "-",
            input:
                "Passport: anytime; takes 1h; by 2097-05-01\nMail: anytime; by 2097-03-05\nBooks: anytime; by 2097-03-04\n"
        )
        let fitting: [JSONObject] = try #require(box.opp("now", "--json").jsonObjects.first).required("opps")
        #expect(fitting.map { $0["opp"] } == ["Books", "Mail", "Passport"])
        #expect(try box.opp("now").contains("due tomorrow"))
    }

    @Test func pomodorosAreLaidRoundThePlan() throws {
        let plan = try #require(box.opp("plan", "8", "--json").jsonObjects.first)
        let pomodoros: [Interval] = try plan.required("slots")
        let things = try (slots("Run") + slots("Tax")).map(Interval.init(data:))
        #expect(pomodoros.count == 8 && things.contains { $0.from < pomodoros[7].from })
        #expect(!things.contains { thing in pomodoros.contains { $0.from < thing.to && thing.from < $0.to } })
    }

    @Test func nowAnswersWhatFitsAndWhyNamesTheRunnerUp() throws {
        try box.opp("add", "Tidy", "anytime; takes 20min")
        try box.opp("add", "Bake", "anytime; takes 1h")
        try box.opp("add", "Plain", "after 08:00")
        let open: [JSONObject] = try #require(box.opp("now", "40", "--json").jsonObjects.first).required("opps")
        #expect(open.map { $0["opp"] } == ["Tidy", "Plain"])
        #expect(try box.opp("why", "Run").contains("Why not "))
    }

    @Test func forgettingCanBeUndone() throws {
        try box.opp("done", "run")
        let learnt = try box.opp("learned", "--json")
        try box.opp("forget", "--all")
        #expect(try box.opp("learned", "--json").isEmpty && !learnt.isEmpty)
        try box.opp("undo")
        #expect(try box.opp("learned", "--json") == learnt)
    }

    @Test func theEvaluatorKeepsTheCalendarFile() throws {
        try box.opp("config", "set", "plan-file", "on")
        _ = try box.startCore()
        _ = try eventually("the file") { box.read("plan.ics").contains("SUMMARY:Tax") ? true : nil }
        try box.opp("done", "tax")
        _ = try eventually("the change") { box.read("plan.ics").contains("SUMMARY:Tax") ? nil : true }
        #expect(box.read("plan.ics").contains("SUMMARY:Run"))
    }
}
