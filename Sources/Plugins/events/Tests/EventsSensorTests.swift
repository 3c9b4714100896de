import Bus
import SharedChecks
import TestSupport
import Testing

private let now = Timestamp.now.instant

private func event(_ id: String, in hours: Int, status: String = "onsale") -> String {
    #"{"id":"\#(id)","name":"Jazz \#(id)","dates":{"start":{"dateTime":"\#(now + .hours(hours))"},"status":{"code":"\#(status)"}}}"#
}

private let sensor = SensorCase(
    name: "events", settings: ["events.url": "URL", "events.key": "hush"],
    words: ["--at", "48.01,2.01", "events/find/jazz"],
    reply: #"{"_embedded":{"events":[\#(event("A", in: 30))]},"page":{"totalPages":1}}"#,
    when: "at events/find/jazz.found_at", says: "Jazz A, ")

struct EventsSensorTests {
    let box: Sandbox

    init() throws { box = try Sandbox() }

    @Test func itFetchesOnDemandAndLeadsToAnAlert() throws { try sensor.expectAlertOnDemand(in: box) }

    @Test func anEventWithNoNameIsFoundAndOneThatIsGoneIsCalledOff() throws {
        let nameless = event("N", in: 30).replacing(#""name":"Jazz N","#, with: "")
        let server = try WebServer {
            .init(
                $0.target.contains("events/N.json")
                    ? event("N", in: 30) : #"{"_embedded":{"events":[\#(nameless)]},"page":{"totalPages":1}}"#)
        }
        try sensor.setUp(in: box, server)
        _ = try sensor.startAtHome(in: box)
        #expect(try box.opp("events", "jazz", "--json").jsonObjects.count == 1)
        server.answer { _ in .init(#"{"errors":[{"code":"DIS1004"}]}"#, status: 404) }
        #expect(
            try box.run("sensor-events", "--once", "--at", "1,2", "events/tm-G").errors.contains(
                "no such event is listed"))
    }

    @Test func aWatchSearchesTheRadiusThatIsSetNow() throws {
        let server = try WebServer { _ in .init("", status: 500) }
        try sensor.setUp(in: box, server)
        _ = try sensor.startAtHome(in: box)
        try box.opp("add", "A", "at events/find/jazz.found_at")
        try box.awaitStatus("events", .failing)
        try box.opp("config", "set", "events.radius", "77km")
        try eventually("a search of the new radius") {
            // After a gap, a source that has failed is tried again at once.
            try box.publish("bus/gap", Gap(from: Timestamp.now.instant - .minutes(1), to: Timestamp.now.instant).data)
            return server.requests.contains { $0.target.contains("radius=77") }
        }
    }

    @Test func aBadReplyGivesNoReading() throws { try sensor.expectNoReadingFromBadReplies(in: box) }

    @Test func eventsAreSearchedPageByPageAndAChosenOneIsFollowed() throws {
        let feed = ics(
            "UID:1\nSUMMARY:Jazz in the park\nDTSTART:\((now + .hours(50)).compact)",
            "UID:2\nSUMMARY:Chess\nDTSTART:\((now + .hours(9)).compact)")
        let server = try WebServer { request in
            if request.target == "/feed" { return .init(feed) }
            if request.target.contains("events/B.json") { return .init(event("B", in: 30, status: "canceled")) }
            let events =
                request.target.contains("page=0")
                ? event("A", in: 5) + "," + event("X", in: 6, status: "cancelled") : event("B", in: 30)
            return .init(#"{"_embedded":{"events":[\#(events)]},"page":{"totalPages":2}}"#)
        }
        try sensor.setUp(in: box, server)
        try box.opp("config", "set", "events.feed.town", server.url + "/feed")
        let notifier = try sensor.startAtHome(in: box).notifier
        let meeting = Agenda.Event(
            id: nil, title: "", start: now + .hours(6), end: now + .hours(7), isAllDay: false, isBusy: true)
        try box.publish("calendar/a", Agenda(span: Interval(from: now, to: now + .days(2)), events: [meeting]).data)
        let found = try box.opp("events", "jazz", "--json").jsonObjects
        #expect(
            found.map { [$0["title"], $0["fits"]] } == [
                ["Jazz A", false], ["Jazz B", true], ["Jazz in the park", .null],
            ])
        #expect(server.requests.contains { $0.target.contains("geoPoint=u093j&") })

        try box.opp("events", "jazz", "--add", "3", "--before", "2h")
        try eventually("its window") {
            try box.opp("next", "--json").jsonObjects.map { $0["from"] } == [(now + .hours(48)).json]
        }
        try box.opp("events", "jazz", "--add", "tm-B")
        #expect(try eventually("the cancellation") { notifier.alerts.first }.body == "Jazz B, cancelled")
    }
}
