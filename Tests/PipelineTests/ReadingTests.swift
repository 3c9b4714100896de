import Bus
import Glibc
import Linux
import TestSupport
import Testing

/// A command that only looks asks the evaluator once, and leaves the disk alone.
struct ReadingTests {
    let box: Sandbox

    init() throws {
        box = try Sandbox()
        try box.opp("place", "add", "home", "48,2")
        try box.opp("add", "Run", "dry and near home")
    }

    private func databaseFiles() throws -> [[UInt8]] {
        try ["", "-wal"].map { try Files.bytes(at: "\(box.home)/opportunity.db\($0)", limit: 1 << 26) }
    }

    @Test(arguments: [["list"], ["why", "Run"], ["status"], ["place", "list"], ["alerts"], ["plan"], ["stats"]])
    func itAsksOnceAndWritesNothing(command: [String]) throws {
        try box.startCore()
        try box.publish("weather", ["precipitation": "rain"])
        try box.settle()
        // The evaluator keeps a reading that says nothing new in memory, so a save would have something to write.
        try box.publish("weather", ["precipitation": "rain"])
        let before = try databaseFiles()
        let listener = try box.subscribe("do/#")
        #expect(try box.start(["opp"] + command).finish().status == 0)
        #expect(try listener.sync(topics: []).map(\.topic) == ["do/snapshot"])
        #expect(try databaseFiles() == before)
    }

    @Test func aReadingThatIsNotSavedYetIsSeen() throws {
        try box.startCore()
        try box.publish("location", ["lat": 48, "lon": 2.01])
        try box.publish("location", ["lat": 48, "lon": 2.0101])
        try box.opp("place", "add", "here", "--here")
        #expect(try box.opp("place", "list", "--json").jsonObjects.last?["lon"] == 2.0101)
    }

    @Test func aSilentEvaluatorIsToldOfAndItsDatabaseIsRead() throws {
        let evaluator = try box.startCore().evaluator
        kill(evaluator.id, SIGSTOP)
        let list = try box.run("opp", "list")
        #expect(list.status == 0 && list.output.contains("Run"))
        #expect(list.errors == "opp: the evaluator does not answer; this is what it last saved\n")
    }
}
