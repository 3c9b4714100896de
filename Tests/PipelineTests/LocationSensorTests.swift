import Bus
import TestSupport
import Testing

struct LocationSensorTests {
    let box: Sandbox

    init() throws { box = try Sandbox() }

    @Test func aFixedPlaceIsNoErrorBeforeThePlacesAreKnown() throws {
        try box.opp("place", "add", "home", "1,2")
        try box.opp("config", "set", "location", "home")
        try box.startHub()
        try box.startOnBus("sensor-location")
        try box.startOnBus("evaluator")
        try box.awaitStatus("location", .ok)
        #expect(try box.retained("status/location")?.data?["last_error"] == nil)
    }

    @Test func aFixedPositionNeverGoesStaleAndIsWithdrawnWhenUnset() throws {
        try box.startHub()
        try box.startOnBus("sensor-location")
        try box.awaitStatus("location", .idle, saying: "opp config set location")
        try box.opp("config", "set", "location", "-33.9,151.2")
        let reading = try Reading(eventually("the position") { try box.retained("location") })
        #expect(reading.isFresh(at: reading.time.instant + .days(10_000)))
        try box.opp("config", "unset", "location")
        try eventually("its withdrawal") { try box.retained("location")?.data == nil }
    }

    @Test func onlyRealFixesArePublishedAndSilenceIsReported() throws {
        let (listener, port) = try listenOnLoopback()
        box.environment["OPP_LOCATION_TIMEOUT"] = "1s"
        let sensor = try box.start("sensor-location", "--gpsd", "127.0.0.1:\(port)")
        let client = try #require(acceptClient(listener))
        let reports = [
            #"{"class":"VERSION","proto_major":16}"#, #"{"class":"TPV","mode":1,"lat":5,"lon":5}"#,
            #"{"class":"TPV","mode":3}"#,
            #"{"class":"SKY","cut":"#, #"{"class":"TPV","mode":2,"lat":1.5,"lon":2,"epx":4,"epy":9}"#,
        ]
        try client.write(Array(reports.map { $0 + "\r\n" }.joined().utf8), named: "the sensor")
        try eventually("the silence") { sensor.output.contains("has gone silent") }
        #expect(
            sensor.lines.filter { $0.topic == "location" }.map(\.data) == [["lat": 1.5, "lon": 2, "accuracy_m": 9]])
        withExtendedLifetime(client) {}
    }

    @Test func anAbsentGpsdIsReported() throws {
        try box.startHub()
        try box.startOnBus("sensor-location", "--gpsd", "127.0.0.1:9")
        try box.awaitStatus("location", .failing, saying: "Connection refused")
        #expect(try box.retained("location") == nil)
    }
}

extension LocationSensorTests {
    @Test func gpsdIsOpenOnlyWhileAFixIsDue() throws {
        let (listener, port) = try listenOnLoopback()
        func giveFixAndSeeItClosed() throws {
            let client = try #require(acceptClient(listener))
            try client.write(Array(#"{"class":"TPV","mode":3,"lat":50,"lon":2,"eph":5}\#n"#.utf8), named: "the sensor")
            try eventually("gpsd to be closed") {
                try client.waitForInput(timeout: .zero) && client.read(named: "the sensor") == nil
            }
        }
        try box.startCore()
        try box.startOnBus("sensor-location", "--gpsd", "127.0.0.1:\(port)")
        try box.awaitStatus("location", .idle, saying: "no Opp needs it")
        #expect(!listener.waitForInput(timeout: .zero))

        let here = try box.start("opp", "place", "add", "here", "--here")
        try giveFixAndSeeItClosed()
        #expect(try here.finish().output.contains("50,2"))
        try box.opp("add", "Far", "near 10,10")
        try eventually("the demand") { try box.retained("demand/location")?.data == ["every_s": 14400] }
        #expect(!listener.waitForInput(timeout: .zero))
        try box.opp("add", "Close", "leaving here")
        let client = try #require(acceptClient(listener))
        try box.opp("rm", "Close", "Far")
        try eventually("gpsd to be closed") {
            try client.waitForInput(timeout: .zero) && client.read(named: "the sensor") == nil
        }
    }
}
