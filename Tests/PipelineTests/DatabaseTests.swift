import Bus
import CSQLite
import Linux
import SQLite
import TestSupport
import Testing

@testable import Store

struct DatabaseTests {
    let box: Sandbox
    var path: String { box.home + "/opportunity.db" }

    init() throws { box = try Sandbox() }

    private func names() throws -> [JSON?] { try box.opp("list", "--json").jsonObjects.map { $0["name"] } }

    @Test(arguments: 1...Schema.ledger.steps.count)
    func aStoredDatabaseOfEachFormatOpensWhole(format: Int) throws {
        let stored = try Files.bytes(at: "\(projectRoot)/Tests/Cases/databases/format-\(format).db", limit: 1 << 20)
        try box.write("opportunity.db", bytes: stored)
        #expect(try Schema.ledger.version(of: Database(path: path, creating: false)) == format)
        for isMigrated in [false, true] {
            if isMigrated { try box.opp("place", "add", "new", "1,2") }
            #expect(
                try box.opp("export").hasSuffix(
                    "Door: door.open is true; note \"Kläder\"\nRun: dry and near home; disabled\n"))
            #expect(try box.opp("place", "list").contains("48.4284,-123.3656  150 m"))
            #expect(
                try box.opp("alerts", "--json").jsonObjects.map { [$0["title"], $0["answer"]] } == [
                    ["Door", "accept"], ["Pomodoro done", nil],
                ])
            #expect(try box.opp("activity", "list", "--json").jsonObjects.map { $0["name"] } == ["Read"])
            #expect(try box.opp("stats", "estimates", "--days", "36500", "--csv").contains("\"Write\",2,1,"))
            let door = try box.opp("show", "Door", "--json").jsonObjects[0]
            #expect(door["value"] == true && door["state"] == "fired" && door["last_accepted"] != nil)
        }
        #expect(try Schema.ledger.version(of: Database(path: path, creating: false)) == Schema.ledger.steps.count)
    }

    @Test(arguments: [
        ("newer", "from a newer Opportunity"), ("noise", "is damaged"), ("holed", "is damaged"),
        ("foreign", "not an Opportunity database"),
    ])
    func anUnusableDatabaseIsNamedAndLeftAsItIs(kind: String, message: String) throws {
        try box.opp("add", "A", "dry")
        var bytes = try Files.bytes(at: path, limit: 1 << 20)
        switch kind {
        case "newer": bytes[63] = 99
        case "foreign": bytes[68] = 1
        case "noise": bytes = bytes.reversed()
        default: bytes.replaceSubrange(8192..<20_000, with: repeatElement(0xAB, count: 20_000 - 8192))
        }
        try box.write("opportunity.db", bytes: bytes)
        try box.startHub()
        let notifier = try box.startOnBus("notifier")
        for words in [["opp", "add", "B", "dry"], ["opp", "backup", "b"], ["evaluator", "--bus", box.bus]] {
            let run = try box.start(words).finish()
            #expect(run.status == 1 && run.errors.contains(message), "\(words): \(run.errors)")
        }
        #expect(try Files.bytes(at: path, limit: 1 << 20) == bytes)
        #expect(try eventually("the warning") { notifier.alerts.first }.body.contains(message))
    }

    @Test func alertsGoOnWhileAnotherProgramHasItLocked() throws {
        let notifier = try box.startCore().notifier
        try box.opp("add", "A", "door.open is true")
        let other = try Database(path: path, creating: false)
        try other.script("BEGIN IMMEDIATE")
        try box.publish("door", ["open": true])
        try eventually("the alert") { notifier.alerts.first?.title == "A" }
        try box.awaitStatus("evaluator", .failing, saying: "locked by another program")
        #expect(try box.run("opp", "add", "B", "dry").errors.contains("nothing is changed"))
        try other.script("ROLLBACK")
        try box.awaitStatus("evaluator", .ok)
        #expect(try box.firedTitles() == ["A"])
        #expect(try names() == ["A"])
    }

    @Test func aBackupIsRestoredWhileThePipelineRuns() throws {
        let notifier = try box.startCore().notifier
        try box.opp("add", "Kept", "door.open is true")
        try box.opp("config", "set", "units", "imperial")
        try box.opp("config", "set", "weather.key", "hush")
        try box.opp("backup", "saved")
        #expect(try box.run("opp", "backup", "saved").errors.contains("--force"))
        #expect(try box.run("grep", "-c", "hush", "saved").output == "0\n")
        try box.opp("rm", "Kept")
        try box.opp("add", "Later", "dry")
        try box.opp("config", "set", "units", "metric")

        let kept: [String] = try box.opp("restore", "saved", "--json").jsonObjects[0].required("kept")
        #expect(try names() == ["Kept"])
        #expect(try box.opp("config", "get", "units") == "imperial\n")
        try box.publish("door", ["open": true])
        try eventually("the alert") { notifier.alerts.map(\.title) == ["Kept"] }

        try box.opp("restore", #require(kept.last))
        #expect(try names() == ["Later"])
    }

    @Test func aRestoreMendsADamagedDatabaseAndRefusesABadBackup() throws {
        try box.opp("add", "A", "dry")
        try box.opp("backup", "saved")
        try box.write("cut", bytes: Array(Files.bytes(at: box.home + "/saved", limit: 1 << 20).prefix(9000)))
        for bad in [
            "cut", try box.write("empty", ""), try box.write("text", "A: dry and free, and more than a header"),
            "absent",
        ] {
            #expect(try box.run("opp", "restore", bad).status == 1)
        }
        #expect(try names() == ["A"])
        try box.write("opportunity.db", String(repeating: "noise", count: 1000))
        try box.opp("restore", "saved")
        #expect(try names() == ["A"])
        #expect(try Files.text(at: Backup.setAside(for: path)[0], limit: 1 << 20).hasPrefix("noise"))
    }
}
