import Bus
import SharedChecks
import TestSupport
import Testing

private let sensor = SensorCase(
    name: "places", settings: ["places.url": "URL"], words: ["--at", "48.01,2.01", "pharmacy"],
    reply:
        #"{"elements":[{"type":"way","center":{"lat":48.011,"lon":2.01},"tags":{"amenity":"pharmacy","name":"Kronan","opening_hours":"24/7"}}]}"#,
    when: "within 300m of any open pharmacy", says: "Kronan is 111 m away, open")

struct PlacesSensorTests {
    let box: Sandbox

    init() throws { box = try Sandbox() }

    @Test func itFetchesOnDemandAndLeadsToAnAlert() throws { try sensor.expectAlertOnDemand(in: box) }

    @Test func aBadReplyGivesNoReading() throws { try sensor.expectNoReadingFromBadReplies(in: box) }

    @Test func placesComeFromAnExtractToo() throws {
        let shop =
            #"{"properties":{"shop":"convenience","name":"Öst"},"geometry":{"type":"Polygon","coordinates":[[[2,48],[2.002,48],[2.002,48.002]]]}}"#
        try box.opp(
            "config", "set", "places.file",
            box.write("a.geojson", "\u{FEFF}{\"features\":[\(shop),{\"properties\":null,\"geometry\":null}]}"))
        let lines = try box.run("sensor-places", "--once", "--at", "48,2", "grocery store", "bank").lines
        #expect(
            try lines.map { try Nearby(data: $0.data ?? [:]).spots.map { "\($0.name ?? "") \($0.position.coarse)" } }
                == [["Öst 48,2"], []])
    }

    @Test func aKindOfPlaceIsMocked() throws {
        try box.opp("place", "add", "home", "48,2")
        let notifier = try box.startCore().notifier
        try box.opp("add", "A", "near any open bakery")
        try box.publish("location", ["lat": 48, "lon": 2])
        try box.start("opp", "mock", "nearby/bakery", "name=Bröd", "hours=24/7")
        #expect(try eventually("the alert") { notifier.alerts.first }.body == "Bröd is 0 m away, open")
    }
}
