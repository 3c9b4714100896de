import Bus
import TestSupport
import Testing

struct EventPositionTests {
    let box: Sandbox

    init() throws { box = try Sandbox() }

    private func addCalendar(_ places: String...) throws {
        let events = places.enumerated().map { index, place in
            let start = (Timestamp.now.instant + .hours(20 + index)).compact
            return "BEGIN:VEVENT\nUID:\(index)\nSUMMARY:E\nDTSTART:\(start)\nDURATION:PT1H\n\(place)\nEND:VEVENT\n"
        }
        try box.opp("calendar", "add", "work", box.write("work.ics", ics(head: events.joined())))
    }

    private func latitudes() throws -> [Double?]? {
        try box.retained("calendar/work")?.data.map { try Agenda(data: $0).events.map(\.position?.lat) }
    }

    @Test func aPositionComesFromGEOOrApplesLocationOrAMapLink() throws {
        try addCalendar(
            "GEO:55.5;13.25", #"X-APPLE-STRUCTURED-LOCATION;VALUE=URI;X-TITLE="A: b":geo:56.5,13.25"#,
            "LOCATION:geo:57.5\\,13.25", "GEO:north", "LOCATION:2.14\\, 2.16")
        try box.startHub()
        try box.startOnBus("sensor-calendar")
        try eventually("the calendar") { try latitudes() == [55.5, 56.5, 57.5, nil, nil] }
    }

    @Test func whyTellsOfAnAddressThatNothingLooksUp() throws {
        try addCalendar("LOCATION:12 High Street\\, Leeds")
        try box.opp("add", "Go", "time to leave")
        try box.startCore()
        try box.startOnBus("sensor-calendar")
        try eventually("the hint") { try box.opp("why", "Go").contains("geocoder.url") }
    }

    @Test func theGeocoderGetsEachAddressOnceAndOnlyWhileAnOppNeedsIt() throws {
        let server = try WebServer { _ in .init(#"[{"lat":"53.8","lon":"-1.5","display_name":"High Street"}]"#) }
        try box.opp("config", "set", "geocoder.url", server.url)
        let address = "LOCATION:12 High Street\\, Leeds"
        try addCalendar(address, address, "LOCATION:https://zoom.example/j/1?pwd=hush", "LOCATION:Room 4")
        try box.startCore()
        let sensor = try box.startOnBus("sensor-calendar")
        try eventually("the calendar") { try latitudes() == [nil, nil, nil, nil] }
        #expect(server.requests.isEmpty)
        try box.opp("add", "Go", "time to leave")
        try eventually("the positions") { try latitudes() == [53.8, 53.8, nil, nil] }
        sensor.stop()
        try box.startOnBus("sensor-calendar")
        try box.awaitStatus("calendar", .ok)
        #expect(server.requests.count == 1)
    }

    @Test(arguments: [WebServer.Reply(""), .init("", status: 429), .init("", status: 500)])
    func aFailingGeocoderShowsAndTheEventsStay(reply: WebServer.Reply) throws {
        let server = try WebServer { _ in reply }
        try box.opp("config", "set", "geocoder.url", server.url)
        try box.opp("add", "Go", "time to leave")
        try addCalendar("LOCATION:12 High Street\\, Leeds")
        try box.startCore()
        try box.startOnBus("sensor-calendar")
        try box.awaitStatus("calendar", .failing, saying: "addresses")
        #expect(try latitudes() == [nil])
    }
}
