import Bus
import Daemon
import TestSupport
import Testing

struct CommandLineTests {
    let box: Sandbox

    init() throws {
        box = try Sandbox()
        try box.opp("place", "add", "home", "48.4284,-123.3656")
    }

    @Test func aCommandThatOnlyLooksTakesAPartOfAName() throws {
        try box.opp("add", "Pay the tax", "at 09:00")
        for command in ["show", "why", "next"] { #expect(try box.opp(command, "tax").contains("Pay the tax")) }
        #expect(try box.start(["opp", "rm", "tax"]).finish().errors.contains(#"did you mean "Pay the tax"?"#))
    }

    @Test func aSentenceWithADeadlineSaysWhenThatIsToldOf() throws {
        let said = try box.opp("remind", "pay the tax by 2099-03-31")
        #expect(said.contains("The next alert about the deadline: Tue 31 March 2099"))
        #expect(!said.contains("no alert"))
    }

    @Test func addSaysWhatItUnderstoodAndWhatIsMissing() throws {
        #expect(
            try box.opp("add", "Go for a run", "dry and temperature above 10 and near home and free for 45min") == """
                Added "Go for a run".
                It is time when all of this holds:
                  it is dry                                  now: unknown
                  the temperature is above 10 °C             now: unknown
                  you are within 100 m of home               now: unknown
                  your calendar is free for the next 45 min  now: unknown
                It alerts each time that becomes true, at most every 1 h.
                Next window: not known yet

                Your location is not set up. Run "opp config set location home" if this machine stays there, or use geoclue or gpsd.
                No calendar is set up. Run "opp calendar add NAME FILE-OR-URL".
                Nothing is watching yet. Start the pipeline with "systemctl --user start opportunity.target", or "opp up".

                """)
    }

    @Test(arguments: [false, true])
    func editsWorkWhetherOrNotThePipelineRuns(isRunning: Bool) throws {
        if isRunning { try box.startCore() }
        try box.opp("add", "散歩", "dry; once")
        try box.opp("add", "Call: Ana", "near home")
        try box.opp("add", "Gone", "dark and raining")
        try box.opp("edit", "散歩", "sunny")
        try box.opp("disable", "call: ana", "散歩")
        try box.opp("enable", "散歩")
        try box.opp("rm", "Gone")
        #expect(
            try box.opp("export")
                == "place home = 48.4284, -123.3656\n\n散歩: sunny; once\n\"Call: Ana\": near home; disabled\n")
        #expect(
            try box.opp("list") == """
                NAME       NOW      STATE     NEXT           WHEN
                散歩       unknown  waiting   not known yet  sunny; once
                Call: Ana  unknown  disabled  -              near home; disabled

                """)
        for words in [["add", "散歩", "dry"], ["rm", "Nobody"], ["place", "rm", "home"], ["dismiss", "散歩"]] {
            #expect(try box.start(["opp"] + words).finish().status == 1)
        }
    }

    @Test func anImportIsAllOrNothingAndMatchesTheExport() throws {
        try box.write("bad.opps", "A: dry\nB: near hom\n")
        let run = try box.run("opp", "import", "bad.opps")
        #expect((run.status, run.errors.hasPrefix("bad.opps:2:9: ")) == (2, true))
        #expect(try box.opp("list", "--json") == "")
        let text = "place office = 1, 2 radius 150m\n\nA: arriving at office; repeat every 5min; note \"x\"\n"
        try box.opp("import", "--replace", box.write("good.opps", text))
        #expect(try box.opp("export") == text)
        #expect(try box.opp("check", "good.opps") == "good.opps: 1 Opp and 1 place, no mistakes.\n")
    }

    @Test func editOpensTheEditor() throws {
        try box.opp("add", "A", "dry; once")
        box.environment["EDITOR"] = "sed -i 's/A: dry; once/B: dark/'"
        try box.opp("edit", "A")
        #expect(try box.opp("export").hasSuffix("\nB: dark\n"))
    }

    @Test func alertsAreListedWithTheirAnswers() throws {
        try box.startCore()
        try box.publish("door", ["open": true])
        for name in ["A", "B", "C"] { try box.opp("add", name, "door.open is true") }
        #expect(try box.opp("accept") == "\"C\" is accepted.\n")
        try box.opp("snooze", "A", "--for", "1h")
        try box.opp("dismiss", box.opp("alerts", "--json").jsonObjects[1].required("id"))
        #expect(try box.opp("alerts", "--json").jsonObjects.map { $0["answer"] } == ["snooze", "dismiss", "accept"])
        #expect(try box.opp("show", "A", "--json").jsonObjects.first?["state"] == "snoozed")
    }

    @Test func settingsAreCheckedAndSecretsStayHidden() throws {
        try box.write("config", "# Mine\nUNITS = Imperial # for now\n")
        try box.opp("config", "set", "weather.key", input: "hush\n")
        try box.opp("config", "set", "snooze", "5min")
        #expect(box.read("config") == "# Mine\nUNITS = Imperial # for now\nsnooze = 5min\n")
        #expect(try box.opp("place", "list").contains("328 ft"))
        #expect(try !(box.opp("config") + box.opp("config", "get", "weather.key")).contains("hush"))
        #expect(try box.run("stat", "-c", "%a", "secrets", "config", "opportunity.db").output == "600\n600\n600\n")
        #expect(try box.run("opp", "config", "set", "unit", "metric").errors.contains("did you mean \"units\"?"))
        #expect(try box.run("opp", "config", "set", "location", "hom").errors.contains("did you mean \"home\"?"))
    }

    @Test func everyProgramHasHelpAndAVersion() throws {
        for program in [
            "opp", "bus-hub", "evaluator", "notifier", "sensor-weather", "sensor-calendar", "sensor-location",
        ] {
            #expect(try box.run(program, "--help").output.contains("Examples:"))
            #expect(try box.run(program, "--version").output == Program.versionText + "\n")
        }
        #expect(try box.run("opp", "lst").errors.contains("did you mean \"list\"?"))
    }

    @Test func anUnknownCommandRunsAPlugin() throws {
        try box.shell(#"mkdir bin; printf '#!/bin/sh\necho "hello $1"' > bin/opp-greet; chmod +x bin/opp-greet"#)
        box.environment["PATH", default: ""] += ":\(box.home)/bin"
        #expect(try box.opp("greet", "you") == "hello you\n")
    }
}
