import Bus
import Glibc
import TestSupport
import Testing

/// The six core processes, any of which is killed and started again.
private final class Victims {
    static let names = ["bus-hub", "evaluator", "notifier", "sensor-location", "sensor-calendar", "sensor-weather"]
    let box: Sandbox
    private(set) var notifiers: [Child] = []
    private var running: [String: Child] = [:]

    init(in box: Sandbox) throws {
        self.box = box
        for name in Self.names { try restart(name) }
    }

    func restart(_ name: String) throws {
        running[name]?.stop(SIGKILL)
        let child = try box.start(name, "--bus", box.bus)
        running[name] = child
        if name == "notifier" { notifiers.append(child) }
        if name == "bus-hub" { try eventually("the hub") { try? Connection(path: box.bus) } }
    }

    /// The alerts shown, less a repeat of the one that a notifier was showing as it died.
    var shown: [Alert] {
        var all: [Alert] = []
        var excused: Set<String> = []
        for alerts in notifiers.map(\.alerts) {
            all += alerts.filter { excused.remove($0.id) == nil }
            if let last = alerts.last { excused.insert(last.id) }
        }
        return all
    }
}

struct KillTests {
    @Test func noAlertIsLostOrShownTwice() throws {
        let box = try Sandbox()
        var random = SeededRandom(seed: 5)
        let rounds = 100
        let opps = (0..<rounds).map { "R\($0): round.number above \($0)\n" }.joined()
        try box.opp("import", box.write("a.opps", opps + "Flap: round.odd is true; at most every 0s\n"))
        let victims = try Victims(in: box)
        for round in 1...rounds {
            let data = JSONObject(["number": round, "odd": round % 2 == 1])
            try box.publish("round", data)
            // The pauses only spread the kills over the steps of an alert's way.
            for name in [
                random.pick("bus-hub", "evaluator", "notifier"), Victims.names[random.number(0...5)],
                random.pick("evaluator", "notifier"),
            ] {
                usleep(UInt32(random.pick(0, 300, 2000, 8000, 30_000) + random.number(0...2000)))
                try victims.restart(name)
            }
            // A sensor says its state again to a new hub.
            try box.publish("round", data)
            try box.settle()
        }
        let fired = try box.opp("alerts", "--all", "--json").jsonObjects.map(Alert.init(data:))
        #expect(fired.filter { $0.title != "Flap" }.map(\.title) == (0..<rounds).map { "R\($0)" })
        #expect(fired.count { $0.title == "Flap" } == rounds / 2)
        try eventually("every alert") { Set(victims.shown.map(\.id)) == Set(fired.map(\.id)) }
        #expect(victims.shown.count == fired.count)
    }

    @Test func whatIsBeingTimedCarriesOn() throws {
        let box = try Sandbox()
        let opps = """
            Dwell: door.open is true for the last 4s; urgent
            Snoozed: door.open is true; urgent
            Quiet: light.on is true; at most every 4s; urgent
            Waiting: door.open is true
            """
        try box.opp("import", box.write("a.opps", opps))
        let victims = try Victims(in: box)
        try box.settle()
        for (topic, data) in [
            ("do/pomodoro/start", [:]), ("door", ["open": true]), ("light", ["on": true]), ("light", ["on": false]),
            ("light", ["on": true]),
        ] as [(String, JSONObject)] {
            try box.publish(topic, data)
        }
        try box.settle()
        try box.opp("snooze", "Snoozed", "4s")
        var random = SeededRandom(seed: 6)
        try eventually("the timed alerts") {
            try victims.restart(random.pick("bus-hub", "evaluator", "notifier"))
            try box.settle()
            return try box.firedTitles().count >= 5
        }
        let fired = try box.opp("alerts", "--json").jsonObjects
        func times(_ name: String) throws -> [Instant] {
            try fired.filter { $0["title"] == name.json }.map { try $0.required("at") }
        }
        let start = try times("Snoozed")[0]
        #expect(try [times("Dwell"), times("Snoozed"), times("Quiet"), times("Waiting")].map(\.count) == [1, 2, 2, 0])
        #expect(
            try [times("Dwell")[0], times("Snoozed")[1], times("Quiet")[1]].allSatisfy { $0 >= start + .seconds(4) })
        try box.publish("do/pomodoro/abort", [:])
        try eventually("the waiting Opp") { victims.shown.contains { $0.title == "Waiting" } }
    }
}
