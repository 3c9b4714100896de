import Bus
import TestSupport
import Testing

struct NtfyTests {
    @Test func noMessageIsBlankAndAPhoneCanBeSparedDeletions() throws {
        let box = try Sandbox()
        let server = try WebServer { _ in .init("") }
        box.environment["OPP_NOTIFIER_TO"] = "ntfy"
        try box.opp("config", "set", "ntfy.url", server.url + "/topic")
        try box.opp("config", "set", "ntfy.clear", "off")
        try box.startHub()
        try box.startOnBus("notifier")
        for (count, id) in [(1, "a"), (2, "b")] {
            try box.publish("alert", JSONObject(["id": id, "opp": "Pills", "actions": ["accept"]]))
            try eventually("the push") { server.requests.count { $0.method == "POST" } == count }
        }
        #expect(server.requests.first { $0.method == "POST" }?.body.jsonObjects[0]["message"] == "Pills")
        #expect(!server.requests.contains { $0.method == "DELETE" })
    }
}

struct ChannelTests {
    let box: Sandbox

    init() throws { box = try Sandbox() }

    private func setCommand(_ script: String) throws {
        try box.opp("config", "set", "notifier.command", "sh \"\(box.write("my hook", script))\" $HOME;")
    }

    private var handed: [Alert] { box.read("got").lines.compactMap { try? Line(parsing: String($0)) }.alerts }

    @Test func aCommandGetsTheAlertAsJSONAndNoShellSeesIt() throws {
        try setCommand("printf %s \"$1\" > argument; cat >> got")
        let notifier = try box.startCore().notifier
        try box.opp("add", "Usual", "door.open is true")
        try box.opp("add", "$(touch pwned)", "door.open is true; via command")
        try box.opp("add", "Unset", "door.open is true; via ntfy and desktop")
        try box.publish("door", ["open": true])
        try eventually("all three") { notifier.alerts.count == 3 && !handed.isEmpty }
        #expect(handed.map(\.title) == ["$(touch pwned)"] && box.read("argument") == "$HOME;")
        #expect(try box.opp("export").contains("door.open is true; via desktop, ntfy"))
        #expect(
            try box.opp("add", "X", "dry; via destkop").contains(
                "no channel \"destkop\", so no alert will go that way. Did"))
        #expect(try box.run("opp", "add", "Y", "dry; via").errors.contains("a channel is missing"))
    }

    @Test func anOppCanChooseTheDesktopAndFallsBackWhereThereIsNone() throws {
        try setCommand("cat >> got")
        box.environment["OPP_NOTIFIER_TO"] = "command"
        let notifier = try box.startCore().notifier
        let confirmations = try box.subscribe("do/delivered")
        try box.opp("add", "A", "door.open is true; via desktop")
        try box.publish("door", ["open": true])
        _ = try confirmations.next()
        #expect(notifier.errors.contains("desktop: ") && handed.map(\.title) == ["A"])
    }

    @Test func aCommandThatFailsIsTriedAgainAndOneThatHangsDelaysNothing() throws {
        try setCommand("until [ -e go ]; do sleep 0.02; done; [ -e failed ] || { touch failed; exit 3; }; cat >> got")
        let notifier = try box.startCore().notifier
        try box.opp("add", "A", "door.open is true; via command")
        try box.publish("door", ["open": true])
        try eventually("the record") { notifier.alerts.count == 1 }
        try box.write("go", "")
        try eventually("the second try") { !handed.isEmpty }
        try box.awaitStatus("notifier", .ok)
        #expect(notifier.errors.contains("sh ended with status 3") && handed.count == 1 && notifier.alerts.count == 1)
    }

    @Test func theRecordOfWhatWasShownIsCutBackAndKeepsTheLatest() throws {
        let old = (1...22_000).map { #"{"channel":"stdout","alert":"a\#($0)","subject":"A","receipt":""}"# }
        try box.write("notifier/shown.jsonl", old.joined(separator: "\n"))
        try box.startHub()
        for (sent, shown) in [(["a11001", "a22000", "b"], "b"), (["a11002", "b", "c"], "c")] {
            let notifier = try box.startOnBus("notifier", "--to", "stdout")
            try box.awaitStatus("notifier", .ok)
            for id in sent { try box.publish("alert", JSONObject(["id": id, "title": id])) }
            try eventually("the new one") { notifier.alerts.last?.id == shown }
            #expect(notifier.alerts.count == 1)
            notifier.stop()
            try box.awaitStatus("notifier", .stopped)
        }
        #expect(box.read("notifier/shown.jsonl").split(separator: "\n").count == 11_001)
    }
}
