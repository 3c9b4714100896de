import Bus
import Linux
import SQLite
import TestSupport
import Testing

struct StoredTroubleTests {
    let box: Sandbox

    init() throws { box = try Sandbox() }

    @Test func anUnusableOppIsSetAsideByNameAndTheRestRun() throws {
        try box.opp("import", box.write("a.opps", "Bad: dry\nWorse: dry\nGood: door.open is true\n"))
        try Database(path: box.home + "/opportunity.db", creating: false).script(
            "UPDATE opps SET rule = 'near nowhere' WHERE name != 'Good'; UPDATE opps SET state = '?' WHERE name = 'Good'"
        )
        let notifier = try box.startCore().notifier
        try box.publish("door", ["open": true])
        try eventually("both alerts") { notifier.alerts.map(\.title) == ["An Opp is set aside", "Good"] }
        #expect(try box.run("opp", "list").errors.contains("\"Worse\" is set aside"))
        #expect(try box.opp("export").contains("# Bad: near nowhere\n"))
        try box.opp("edit", "Bad", "dry")
        try box.opp("rm", "Worse")
        try box.awaitStatus("evaluator", .ok)
        #expect(try box.opp("export") == "Good: door.open is true\nBad: dry\n")
    }

    @Test func anOppAtTheLimitCanGrowAndBeReadBack() throws {
        try box.opp("add", "Long", "at 10:00; note \"\(String(repeating: "x", count: 9980))\"")
        try box.opp("disable", "Long")
        try box.opp("import", box.write("a.opps", box.opp("export")))
        #expect(try box.opp("list", "--json").jsonObjects.count == 1)
    }

    @Test func aRuleThatWouldTakeForEverIsRefused() throws {
        let when = "(daylight or on sat)" + String(repeating: " within the next 366d", count: 30)
        #expect(try box.run("opp", "add", "Deep", when).errors.contains("looks ahead too far"))
        try box.opp("add", "Far", "(daylight and on sat) within the next 366d")
    }

    @Test func aBackupHoldsTheUsersOwnFilesAndPluginData() throws {
        try Files.makeExecutable(box.write("sensors/battery", "#!/bin/sh\n"))
        try box.write("plugin-data/tide/.last", "high")
        try box.shell("mkfifo plugin-data/tide/pipe")
        #expect(try box.opp("backup", "saved").contains("Left out: \(box.home)/plugin-data/tide/pipe"))
        let other = try Sandbox()
        try other.opp("restore", box.home + "/saved")
        #expect(Programs.isExecutable(other.home + "/sensors/battery"))
        #expect(other.read("plugin-data/tide/.last") == "high")
        try box.write("plugin-data/tide/.last", "low")
        #expect(try box.opp("restore", "saved").contains("plugin-data/tide stays as it is"))
        #expect(box.read("plugin-data/tide/.last") == "low")
    }

    @Test func aRestoreSendsNoKeyToAnotherServer() throws {
        try box.opp("config", "set", "google.url", "https://old.example")
        try box.opp("backup", "saved")
        try box.opp("config", "set", "google.url", "https://new.example")
        try box.opp("config", "set", "google.client-secret", "hush")
        #expect(try box.opp("restore", "saved").contains("google.url"))
        #expect(try box.opp("config", "get", "google.url") == "https://new.example\n")
    }

    @Test func aChannelRemembersAnAlertHoweverManyOthersTheRestHaveShown() throws {
        func record(_ channel: String, _ alert: String) -> String {
            "\(JSONObject(["channel": channel, "alert": alert, "subject": alert, "receipt": ""]).json)\n"
        }
        try box.write(
            "notifier/shown.jsonl", record("stdout", "old") + (0..<12_000).map { record("journal", "\($0)") }.joined())
        try box.startHub()
        let notifier = try box.startOnBus("notifier")
        for id in ["old", "new"] { try box.publish("alert", JSONObject(["id": id, "title": id])) }
        #expect(try eventually("an alert") { notifier.alerts.first }.id == "new")
    }
}
