import Bus
import Glibc
import TestSupport
import Testing

struct WrongClockTests {
    let box: Sandbox
    let clock: MovableClock

    init() throws {
        box = try Sandbox()
        clock = try MovableClock(in: box, at: "2097-03-01T08:50:00Z")
    }

    @Test func anEvaluatorThatWasStoppedGivesNoBurst() throws {
        try box.opp(
            "import", box.write("a.opps", "Nag: at 09:00; repeat every 5min\nChance: between 10:00 and 11:00\n"))
        let (_, evaluator, notifier) = try box.startCore()
        try box.settle()
        kill(evaluator.id, SIGSTOP)
        try clock.move(to: "2097-03-01T17:00:00Z")
        kill(evaluator.id, SIGCONT)
        #expect(try eventually("the alert") { notifier.alerts.first }.due == instant("2097-03-01T09:00:00Z"))
        #expect(try box.firedTitles() == ["Nag"])
    }

    @Test func aClockThatWasAYearAheadCostsNoHistory() throws {
        let evaluator = try box.startCore().evaluator
        for (time, isOpen) in [("2097-03-01T09:00:00Z", true), ("2097-03-03T09:00:00Z", false)] {
            try clock.move(to: time)
            try box.publish("door", JSONObject(["open": isOpen]))
            try box.settle()
        }
        var running = evaluator
        for time in ["2098-03-03T09:00:00Z", "2097-03-03T10:00:00Z"] {
            running.stop()
            try clock.move(to: time)
            running = try box.startOnBus("evaluator")
            try box.settle()
        }
        try box.publish("door", ["open": true])
        try box.settle()
        let days = try box.opp("history", "export").jsonObjects.filter { $0["topic"] == "door" }
        #expect(days.map { $0["at"] } == ["2097-03-01T09:00:00Z", "2097-03-03T09:00:00Z", "2097-03-03T10:00:00Z"])
    }
}
