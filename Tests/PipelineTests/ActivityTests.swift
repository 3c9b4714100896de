import Bus
import TestSupport
import Testing

struct ActivityTests {
    let box: Sandbox

    init() throws { box = try Sandbox() }

    private func add(_ name: String, _ list: String = "todo", estimate: Int = 0) throws {
        try box.opp("activity", "add", name, "--list", list, "--estimate", "\(estimate)")
    }

    private func names(_ list: String, sortedBy column: String = "position") throws -> [String] {
        try box.opp("activity", "list", "--list", list, "--sort", column, "--json").jsonObjects.map {
            try $0.required("name")
        }
    }

    private func timer() throws -> JSONObject { try box.opp("pomodoro", "status", "--json").jsonObjects[0] }

    @Test func aPomodoroIsForTheNamedActivityOrTheTopOfToDo() throws {
        #expect(try box.run("opp", "pomodoro", "start").errors.contains("To Do is empty"))
        try add("First")
        try box.opp("pomodoro", "start", "Second")
        #expect(try timer()["activity"] == "Second")
        try box.opp("pomodoro", "abort")
        try box.opp("pomodoro", "start")
        #expect(try timer()["activity"] == "First")
    }

    @Test func anActivityIsMarkedDone() throws {
        try add("A")
        #expect(try box.opp("activity", "done", "a", "--json").jsonObjects[0]["done"] == true)
        #expect(try box.run("opp", "activity", "done", "A").errors.contains("already done"))
    }

    @Test func whatIsDoneIsArchivedUntilItIsCleared() throws {
        try add("A")
        try box.opp("activity", "done", "A")
        #expect(try (names("todo"), names("done")) == ([], ["A"]))
        #expect(try box.run("opp", "activity", "clear-done").status == 1)
        #expect(try names("done") == ["A"])
        try box.opp("activity", "clear-done", "--yes")
        #expect(try names("done") == [])
        #expect(try box.opp("stats", "--json").jsonObjects[0]["activities_done"] == 1)
    }

    @Test(arguments: ["todo", "inventory", "unplanned"]) func eachListIsAddedToChangedAndRemovedFrom(list: String)
        throws
    {
        try add("Läsa 本", list)
        try box.opp("activity", "edit", "läsa 本", "--name", "Write")
        #expect(try box.run("opp", "activity", "rm", "Write", input: "n\n").status == 1)
        #expect(try names(list) == ["Write"])
        try box.opp("activity", "rm", "Write", input: "y\n")
        #expect(try names(list) == [])
    }

    @Test(arguments: ["todo", "inventory", "unplanned"]) func eachListIsShownByItself(list: String) throws {
        for other in ["todo", "inventory", "unplanned"] { try add("in \(other)", other) }
        #expect(try names(list) == ["in \(list)"])
        #expect(try box.opp("activity", "list", "--list", list).hasSuffix("  in \(list)\n"))
    }

    @Test(arguments: [("todo", "inventory"), ("inventory", "todo"), ("unplanned", "todo"), ("unplanned", "inventory")])
    func anActivityMovesBetweenLists(from: String, to: String) throws {
        try add("A", from)
        try box.opp("activity", "move", "A", to)
        #expect(try (names(from), names(to)) == ([], ["A"]))
    }

    @Test func aListIsReordered() throws {
        for name in ["A", "B", "C"] { try add(name) }
        for (name, place, order) in [
            ("C", "top", "CAB"), ("C", "down", "ACB"), ("B", "2", "ABC"), ("A", "bottom", "BCA"),
        ] {
            try box.opp("activity", "move", name, place)
            #expect(try names("todo").joined() == order)
        }
    }

    @Test(arguments: ["todo", "inventory"]) func aListIsSortedOnItsColumns(list: String) throws {
        for (name, estimate) in [("b", 10), ("C", 2), ("a", 0)] { try add(name, list, estimate: estimate) }
        #expect(try names(list, sortedBy: "name") == ["a", "b", "C"])
        #expect(try names(list, sortedBy: "estimate") == ["C", "b", "a"])
    }

    @Test func anEstimateIsSetAndChanged() throws {
        try add("A", estimate: 3)
        #expect(try box.opp("activity", "list").contains("0/3"))
        #expect(try box.opp("activity", "edit", "A", "--estimate", "5") == "Changed \"A\": 0 of 5 Pomodoros.\n")
        #expect(try box.run("opp", "activity", "edit", "A", "--estimate", "-1").status == 2)
    }

    @Test(arguments: [("internal", "external"), ("external", "internal")])
    func anInterruptionIsCountedOnThePomodoro(kind: String, other: String) throws {
        #expect(try box.run("opp", "pomodoro", "interrupt", kind).errors.contains("no Pomodoro is running"))
        try box.opp("pomodoro", "start", "A")
        for _ in 1...2 { try box.opp("pomodoro", "interrupt", kind) }
        #expect(try timer()[kind] == 2 && timer()[other] == 0)
    }

    @Test func anInterruptionAddsToUnplannedOrInventoryButNeverToDo() throws {
        try box.opp("pomodoro", "start", "A")
        try box.opp("pomodoro", "interrupt", "external", "--add", "Call")
        try box.opp("pomodoro", "interrupt", "internal", "--add", "Idea", "--list", "inventory")
        #expect(try box.run("opp", "pomodoro", "interrupt", "internal", "--add", "No", "--list", "todo").status == 2)
        #expect(try (names("todo"), names("unplanned"), names("inventory")) == (["A"], ["Call"], ["Idea"]))
    }

    @Test func theDayGetsItsNumber() throws {
        try box.opp("plan", "8")
        #expect(try box.opp("plan", "--json").jsonObjects[0]["planned"] == 8)
    }

    @Test func thePlanPicksFromAnyListInOrder() throws {
        for (name, list) in [("A", "todo"), ("B", "inventory"), ("C", "unplanned")] { try add(name, list) }
        #expect(try box.run("opp", "plan", "B", "Nothing").status == 1)
        #expect(try names("todo") == ["A"])
        try box.opp("plan", "C", "B")
        #expect(try names("todo") == ["C", "B", "A"])
        try box.opp("plan", "B", "--only")
        #expect(try (names("todo"), names("inventory")) == (["B"], ["C", "A"]))
    }

    @Test func thePlanIsHeldAgainstTheEstimates() throws {
        try add("A", estimate: 5)
        #expect(try box.opp("plan", "3").contains("Planned 3 · estimated 5 · done 0\nTo Do needs 2 Pomodoros more"))
        #expect(try box.opp("plan", "6").contains("room for 1 Pomodoro more"))
    }
}
