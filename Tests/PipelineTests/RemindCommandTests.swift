import Bus
import Synchronization
import TestSupport
import Testing

struct RemindCommandTests {
    let box: Sandbox

    init() throws { box = try Sandbox() }

    /// Runs it on a terminal, on which `keys` are typed.
    private func remind(_ sentence: String, typing keys: String) throws -> String {
        try box.run("script", "-qec", "opp remind \(sentence)", "/dev/null", input: keys).output
    }

    @Test func itSaysBackWhatItUnderstoodAndCanBeUndone() throws {
        let said = try box.opp("remind", "me", "to", "call", "mum", "tomorrow", "at", "5")
        #expect(said.hasPrefix("Added \"Call mum\".\nTomorrow at 17:00.\n") && said.contains("Next: "), "\(said)")
        #expect(try box.opp("remind", "call mum every friday").contains("\"Call mum (2)\".\nEvery Friday at 09:00."))
        try box.opp("undo")
        #expect(try box.opp("list", "--json").jsonObjects.map { $0["name"] } == ["Call mum"])
    }

    @Test func aDryRunSavesNothingAndPrintsOneObject() throws {
        let flags = ["opp", "remind", "--dry-run", "--json", "--now", "2027-03-03T10:00:00Z", "--"]
        #expect(
            try box.start(flags + ["vote in 2 hours"]).finish().output
                == #"{"name":"Vote","when":"on 2027-03-03 and at 12:00; until done"}"# + "\n")
        #expect(try box.start(flags + ["vote"]).finish().output.hasPrefix(#"{"name":"Vote","when":null,"ask":"When"#))
        #expect(try box.opp("export").isEmpty)
    }

    @Test func aDryRunWarnsOfWhatCannotBeMeant() throws {
        let said = try box.opp("remind", "--dry-run", "rest on holidays at 10am")
        #expect(said.contains("No calendar is marked as holidays"), "\(said)")
    }

    @Test func aFetchThatIsUnderWayIsWaitedFor() throws {
        let isAnswering = Mutex(false)
        let server = try WebServer { _ in
            _ = try? eventually("the command to ask") { isAnswering.withLock { $0 } }
            return WebServer.Reply(WeatherReplies.openMeteo)
        }
        try box.startHub()
        try box.startOnBus("evaluator")
        try box.startOnBus("sensor-weather", "--provider", "open-meteo", "--url", server.url, "--at", "1,2")
        try box.publish("do/opp/add", ["name": "Walk", "when": "dry"])
        try eventually("the fetch") { !server.requests.isEmpty }
        try box.awaitStatus("weather", .waiting)
        let requests = try box.subscribe(Topic.refresh)
        let command = try box.start("opp", "remind", "mow when it is dry")
        #expect(try requests.next().data?["sensor"] == "weather")
        isAnswering.withLock { $0 = true }
        #expect(try command.finish().status == 0)
    }

    @Test func withNobodyToAskNothingIsAdded() throws {
        let run = try box.run("opp", "remind", "vote tomorrow at 8")
        #expect(run.status == 1 && run.errors.contains("08:00 or 20:00"))
        #expect(try box.opp("export").isEmpty)
        #expect(try box.opp("remind", "--yes", "vote tomorrow at 8").contains("Tomorrow at 08:00"))
    }

    @Test func aTerminalIsAskedForTheTimeTheReadingAndThePlace() throws {
        #expect(try remind("vote", typing: "tomorrow at 8\n2\nk").contains("Tomorrow at 20:00"))
        #expect(try remind("floss when I get to the dentist", typing: "1,2\nk").contains("Added"))
        #expect(try box.opp("export").contains("Floss: arriving at dentist; until done"))
    }

    @Test func oneKeyTakesItBack() throws {
        let keys = #"until grep -qs Removed screen; do grep -qs Ctrl-Z screen && printf '\032'; sleep 0.2; done"#
        let run = try box.run(
            "sh", "-c", "cd \"$OPP_HOME\"; (\(keys)) | script -qefc 'exec opp remind vote tomorrow' screen")
        #expect(run.output.contains("Removed \"Vote\""))
        #expect(try box.opp("export").isEmpty)
    }

    @Test func whatIsTypedNextIsLeftForTheNextProgram() throws {
        #expect(try remind("vote tomorrow; head -c 5 | tr a-z A-Z", typing: "uname\n").contains("UNAME"))
        #expect(try box.opp("export").contains("Vote"))
    }

    @Test func aRefusedWhenIsOfferedAsASentence() throws {
        let offer = "As a sentence, it reads: on mon and at 17:00; each until done"
        #expect(try box.run("opp", "add", "A", "every monday at 5pm").errors.contains(offer))
        #expect(try box.run("opp", "backtest", "every monday at 5pm").errors.contains(offer))
        #expect(try box.run("opp", "check", box.write("a.opps", "A: every monday at 5pm\n")).errors.contains(offer))
        #expect(try !box.run("opp", "add", "A", "dry and nere home").errors.contains("As a sentence"))
    }
}
