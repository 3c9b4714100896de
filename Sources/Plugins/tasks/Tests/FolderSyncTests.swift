import Bus
import TestSupport
import Testing

/// The test plays the other program, by changing the files of a folder.
struct FolderSyncTests {
    let box: Sandbox

    init() throws {
        box = try Sandbox()
        try box.write("vdir/Home/displayname", "Home")
        try put("keep", "SUMMARY:Keep")
        try put("a", "SUMMARY:Call\nDUE;VALUE=DATE:20970305\nX-OTHER;A=\"b\":c")
        try box.opp("tasks", "add", "v", box.home + "/vdir")
    }

    private func put(_ uid: String, _ parts: String...) throws {
        try box.write(
            "vdir/Home/\(uid).ics", ics(head: parts.map { "BEGIN:VTODO\nUID:\(uid)\n\($0)\nEND:VTODO\n" }.joined()))
    }

    private func edit(_ old: String, to new: String) throws {
        try box.write("vdir/Home/a.ics", file().replacing(old, with: new))
    }

    private func file(_ uid: String = "a") -> String {
        box.read("vdir/Home/\(uid).ics").replacing("\r\n", with: "\n").replacing("\n ", with: "")
    }

    /// Syncs, and sees that nothing is left to do. It gives the Opps but for the one that is never touched.
    @discardableResult
    private func sync(_ flags: String...) throws -> [String] {
        let run = try box.start(["opp", "tasks", "sync"] + flags).finish()
        #expect(run.status == 0, "\(run.output) \(run.errors)")
        #expect(try box.opp("tasks", "sync").contains("sent 0, received 0"))
        return try box.opp("export").split(separator: "\n").filter { !$0.hasPrefix("Keep") }.map {
            $0.replacing("; list \"Home\"", with: "").description
        }.sorted()
    }

    @Test func whatHappensThereHappensHere() throws {
        #expect(try sync() == ["Call: anytime; by 2097-03-05"])
        try edit("Call\nDUE;VALUE=DATE:20970305", to: "Ring\nDUE;VALUE=DATE:20970309\nDESCRIPTION:Soon\\nwhen: dry")
        #expect(try sync() == [#"Ring: dry; by 2097-03-09; note "Soon""#])
        try edit("SUMMARY", to: "STATUS:COMPLETED\nSUMMARY")
        #expect(try sync() == [])
        #expect(try box.opp("log", "--json").jsonObjects.count == 1)
        try edit("COMPLETED", to: "NEEDS-ACTION")
        #expect(try sync().count == 1)
        #expect(try box.opp("log", "--json").isEmpty)
        try box.shell("rm vdir/Home/a.ics")
        #expect(try sync() == [])
    }

    @Test(arguments: [
        ("DUE;VALUE=DATE:20970118\nRRULE:FREQ=MONTHLY;BYDAY=-2FR", "20970215"),
        (
            "DUE;VALUE=DATE:20200101\nRRULE:FREQ=YEARLY",
            "\(Day(containing: Timestamp.now.instant.seconds).date.year + 1)0101"
        ),
    ])
    func doneMovesARepeatOnByOne(dates: String, next: String) throws {
        try put("r", "SUMMARY:Repeat\n" + dates)
        try sync()
        try box.opp("done", "Repeat")
        #expect(try sync().count == 2)
        #expect(file("r").contains("DUE;VALUE=DATE:" + next) && !file("r").contains("STATUS:COMPLETED"))
    }

    @Test func anEditedNoteKeepsItsLines() throws {
        try edit("SUMMARY", to: "DESCRIPTION:one\\ntwo\nSUMMARY")
        try sync()
        try box.opp("edit", "Call", "anytime; by 2097-03-05; list \"Home\"; note \"one · two · three\"")
        try sync()
        #expect(file().contains("DESCRIPTION:one\\ntwo\\nthree\n"))
    }

    @Test func whatHappensHereHappensThere() throws {
        try box.opp("edit", "Call", "dry and daylight", "--name", "Ring")
        try box.opp("postpone", "Ring", "2097-03-20")
        #expect(try sync() == ["Ring: dry and daylight; by 2097-03-20"])
        for line in [
            "SUMMARY:Ring", "DESCRIPTION:when: dry and daylight", "DUE;VALUE=DATE:20970320", "X-OTHER;A=\"b\":c",
        ] { #expect(file().contains(line + "\n")) }
        try box.opp("done", "Ring")
        try sync()
        #expect(file().contains("STATUS:COMPLETED"))
        try box.opp("undo")
        try sync()
        #expect(file().contains("STATUS:NEEDS-ACTION"))
        try box.opp("rm", "Ring")
        try sync()
        #expect(file().isEmpty)
    }

    @Test func aWhenThatIsTypedAnewClearsNoField() throws {
        try box.opp("edit", "Call", "dry; urgent")
        #expect(try sync() == ["Call: dry; by 2097-03-05; urgent"])
    }

    @Test func fieldsAreMergedAndWhatLosesIsKept() throws {
        try box.opp("edit", "Call", "dry; by 2097-03-07; priority high; list \"Home\"; note \"Mine\"", "--name", "Ring")
        try edit("Call\n", to: "Phone\nDESCRIPTION:Theirs\n")
        #expect(try sync() == [#"Phone: dry; by 2097-03-07; priority high; note "Theirs · Also called: Ring · Mine""#])
    }

    @Test func aChangeBeatsARemoval() throws {
        try box.opp("rm", "Call")
        try edit("Call", to: "Ring")
        #expect(try sync() == ["Ring: anytime; by 2097-03-05"])
        try box.opp("edit", "Ring", "dry")
        try box.shell("rm vdir/Home/a.ics")
        #expect(try sync() == ["Ring: dry; by 2097-03-05"])
        #expect(file().contains("X-OTHER"))
    }

    @Test func aTaskThatIsDoneAndReplacedHereIsDoneThere() throws {
        try box.opp("done", "Call")
        try box.opp("add", "Call", "dry")
        #expect(try sync() == ["Call: dry"])
        #expect(file().contains("STATUS:COMPLETED"))
    }

    @Test func aThingThatNamesTheListGoesThere() throws {
        try box.opp("add", "Sweep", "dry; by 2097-04-01; list \"home\"")
        try box.opp("add", "Other", "dry; until done")
        try sync()
        #expect(try box.shell("cat vdir/Home/opportunity-*").output.contains("SUMMARY:Sweep"))
        #expect(try box.shell("ls vdir/Home/*.ics").output.split(separator: "\n").count == 3)
    }

    @Test func aRepeatIsCompletedOnEitherSide() throws {
        let weekly = "SUMMARY:Bins\nRRULE:FREQ=WEEKLY\nDTSTART:20970305T190000Z"
        func bins() throws -> String? {
            try sync().first { $0.hasPrefix("Bins") }?.replacing(
                "Bins: on tue and at 19:00; each until done; ", with: "")
        }
        try put("b", weekly)
        #expect(try bins() == "from 2097-03-05")
        try put("b", weekly, "RECURRENCE-ID:20970305T190000Z\nSTATUS:COMPLETED")
        #expect(try bins() == "from 2097-03-12")
        try box.opp("done", "Bins")
        #expect(try bins() == "from 2097-03-19")
        #expect(file("b").contains("RECURRENCE-ID:20970312T190000Z"))
        try put("b", weekly.replacing("0305", with: "0326"))
        #expect(try bins() == "from 2097-03-26")
        // todoman closes the task, and makes another.
        try put("b", "SUMMARY:Bins\nSTATUS:COMPLETED\nDTSTART:20970326T190000Z")
        try put("c", weekly.replacing("0305", with: "0402"))
        #expect(try bins() == "from 2097-04-02")
        #expect(try box.opp("log", "--json").jsonObjects.count == 4)
    }

    @Test(arguments: ["--yes", "--keep"]) func anEmptyListRemovesNothingUntilTheUserSaysSo(answer: String) throws {
        try box.shell("rm vdir/Home/*.ics")
        let run = try box.run("opp", "tasks", "sync")
        #expect(run.status == 1 && run.output.contains("2 tasks are gone"))
        #expect(try box.opp("export").contains("Call"))
        #expect(try sync(answer).count == (answer == "--keep" ? 1 : 0))
        #expect(file().contains("X-OTHER") == (answer == "--keep"))
    }

    @Test func manyRemovalsHereWaitToo() throws {
        for number in 0..<12 { try put("n\(number)", "SUMMARY:N\(number)") }
        try sync()
        try box.opp("import", "--replace", box.write("none.opps", ""))
        #expect(try box.run("opp", "tasks", "sync").status == 1)
        #expect(try sync("--keep").count == 13)
    }

    @Test func aBrokenFileOrAMissingFolderRemovesNothing() throws {
        try edit("END:VTODO", to: "")
        #expect(try box.run("opp", "tasks", "sync").output.contains("a.ics is left as it is"))
        try box.shell("mv vdir gone")
        #expect(try box.run("opp", "tasks", "sync").status == 1)
        #expect(try box.opp("export").contains("Call"))
    }

    @Test func withoutItsLinksItAddsNothingTwice() throws {
        try box.shell("find . -path '*/tasks/*.json' -delete")
        #expect(try sync() == ["Call: anytime; by 2097-03-05"])
        #expect(!file().contains("SEQUENCE"))
    }

    @Test func theRunningPipelineSyncsByItself() throws {
        try box.startCore()
        try box.startOnBus("tasks")
        try box.awaitStatus("tasks", .ok)
        try put("b", "SUMMARY:New")
        try eventually("the Opp") { try box.opp("export").contains("New") }
        try box.opp("done", "New")
        try eventually("the file") { file("b").contains("STATUS:COMPLETED") }
    }
}
