import Bus
import Glibc
import TestSupport
import Testing

struct HubTests {
    let box: Sandbox
    let hub: Child

    init() throws {
        box = try Sandbox()
        hub = try box.startHub()
    }

    @Test func socatIsEnough() throws {
        try box.shell(#"echo '{"topic":"door","data":{"state":"open"},"mine":1}' | socat - UNIX-CONNECT:bus.sock"#)
        let listener = try box.start(
            "socat", "-t", "100", "-", "UNIX-CONNECT:bus.sock",
            input: #"{"topic":"bus/subscribe","data":{"topics":["door","a/#"]}}"#)
        try eventually("the retained line") { listener.lines.count == 2 }
        try box.publish("other", [:])
        try box.publish("a/b", [:])
        try eventually("the new line") { listener.lines.count == 3 }
        #expect(listener.lines.map(\.topic) == ["door", "bus/synced", "a/b"])
        #expect(listener.lines.allSatisfy { $0.at != nil })
        #expect(listener.output.contains(#""mine":1"#))
    }

    @Test func theNewestStateIsRetainedAndEventsAreNot() throws {
        let lines = [("09", "new"), ("08", "old")].map {
            #"{"at":"2020-01-01T\#($0):00:00Z","topic":"door","data":{"is":"\#($1)"}}"#
        }
        try box.opp(
            "bus", "publish",
            input: (lines + [#"{"topic":"do/x"}"#, #"{"topic":"alert","data":{}}"#]).joined(separator: "\n"))
        #expect(try box.opp("bus", "tail", "--once").jsonObjects.map { $0["data"] } == [["is": "new"]])
    }

    @Test func aBadLineIsRefusedToItsSenderAndTheNextIsRead() throws {
        try box.write("in", String(repeating: "x", count: 5 << 20) + "\n{\n" + #"{"topic":"door","data":{}}"# + "\n")
        let run = try box.shell("socat -t 30 - UNIX-CONNECT:bus.sock < in")
        #expect(run.lines.map(\.refusalReason) == ["line 1: longer than the limit of 4 MiB", "line 2: not valid JSON"])
        #expect(try box.retained("door") != nil)
    }

    @Test func theSocketIsPrivateAndHasOneHub() throws {
        #expect(try box.run("stat", "-c", "%a", box.bus).output == "600\n")
        #expect(try box.run("bus-hub", "--bus", box.bus).errors.contains("already serving"))
        hub.stop(SIGKILL)
        try box.startHub()
    }

    @Test func aSubscriberThatDoesNotReadIsCutOffAndTold() throws {
        let (stuck, reader) = try (box.subscribe("do/big"), box.subscribe("do/big"))
        let filler = JSON.string(String(repeating: "x", count: 1 << 20))
        for _ in 1...20 {
            try box.publish("do/big", ["filler": filler])
            #expect(try reader.next().topic == "do/big")
        }
        #expect(try stuck.next().topic == "do/big")
        #expect(try stuck.next().refusalReason.hasPrefix("cut off"))
        #expect(throws: Fault.self) { try stuck.next() }
    }

    @Test func clientsComeBackAndPublishTheirStateAgain() throws {
        try box.startOnBus("sensor-location", "--at", "1,2")
        let before = try box.retained("location")
        hub.stop(SIGKILL)
        try box.startHub()
        try box.awaitStatus("location", .ok)
        #expect(try box.retained("location")?.data == before?.data)
    }

    @Test func aProcessThatDiesIsShownAsStopped() throws {
        try box.startOnBus("sensor-location").stop(SIGKILL)
        #expect(try box.awaitStatus("location", .stopped).detail == nil)
    }
}
