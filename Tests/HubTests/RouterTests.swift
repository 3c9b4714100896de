import Bus
import Testing

@testable import bus_hub

/// The hub's decisions, with no socket and no clock.
struct RouterTests {
    private var router = Router()
    private var now = Timestamp(Instant(seconds: 1_800_000_000))

    /// Returns what each client is sent, as "CLIENT TOPIC DATA".
    @discardableResult
    private mutating func send(_ topic: String, _ data: String, from client: ClientID, more: String = "") throws
        -> [String]
    {
        var framer = LineFramer()
        for frame in framer.push(Array(#"{"topic":"\#(topic)","data":\#(data)\#(more)}"#.utf8) + [10]) {
            try router.receive(frame, from: client, now: now)
        }
        return try deliveries()
    }

    private mutating func deliveries() throws -> [String] {
        try router.takeDeliveries().map { delivery in
            let line = try Line(json: JSON(parsing: delivery.bytes[...]))
            return "\(delivery.client) \(line.topic) \(line.data?.json ?? .null)"
        }
    }

    @discardableResult
    private mutating func subscribe(_ client: ClientID, to filter: String) throws -> [String] {
        try send("bus/subscribe", #"{"topics":["\#(filter)"]}"#, from: client)
    }

    @Test mutating func aSubscriberGetsTheNewestStateAndNoPastEvents() throws {
        try send("door/a", #"{"n":1}"#, from: 1)
        try send("door/a", #"{"n":2}"#, from: 1)
        try send("door/a", #"{"n":0}"#, from: 1, more: #","at":"2020-01-01T00:00:00Z""#)
        try send("do/door", "{}", from: 1)
        #expect(try subscribe(2, to: "#") == [#"2 door/a {"n":2}"#, "2 bus/synced {}"])
    }

    @Test mutating func aLineGoesOnlyToThoseWhoseFiltersMatch() throws {
        try subscribe(2, to: "door/+")
        try subscribe(3, to: "window/#")
        #expect(try send("door/a", "{}", from: 1) == ["2 door/a {}"])
        #expect(try send("door/a/b", "{}", from: 1) == [])
    }

    @Test mutating func aMockHoldsTheSensorBackAndItsLastWordReturns() throws {
        try subscribe(9, to: "door")
        try send("door", #"{"n":1}"#, from: 1)
        #expect(try send("bus/claim", #"{"topics":["door"]}"#, from: 2) == ["9 door null", "2 bus/claimed {}"])
        #expect(try send("door", #"{"n":2}"#, from: 1) == [])
        #expect(try send("door", #"{"n":7}"#, from: 2) == [#"9 door {"n":7}"#])
        #expect(throws: Fault("bus/claim: another mock already has #")) {
            try send("bus/claim", ##"{"topics":["#"]}"##, from: 3)
        }
        router.disconnect(2, now: now)
        #expect(try deliveries() == ["9 door null", #"9 door {"n":2}"#])
    }

    @Test mutating func aWillIsPublishedOnlyWhenTheLastWhoMadeItGoes() throws {
        try subscribe(9, to: "gone")
        for client in [1, 2] { try send("bus/will", #"{"line":{"topic":"gone","data":{}}}"#, from: client) }
        router.disconnect(1, now: now)
        #expect(try deliveries() == [])
        router.disconnect(2, now: now)
        #expect(try deliveries() == ["9 gone {}"])
    }

    @Test mutating func aGapForgetsTheLocationAndABadReadingIsNotKept() throws {
        try send("location", #"{"lat":1,"lon":2}"#, from: 1)
        router.announce(Gap(from: now.instant - .hours(1), to: now.instant), now: now)
        #expect(throws: Fault.self) { try send("location", #"{"lat":100,"lon":2}"#, from: 1) }
        #expect(try subscribe(2, to: "location") == ["2 bus/synced {}"])
    }
}
