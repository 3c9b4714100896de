import Bus
import Linux
import TestSupport
import Testing
import Zones

struct ZoneTests {
    @Test(arguments: [
        "America/Vancouver", "Europe/Stockholm", "Europe/Dublin", "Australia/Lord_Howe", "Asia/Kathmandu",
        "Africa/Casablanca",
        "America/Nuuk", "America/Santiago", "Pacific/Apia", "CET-1CEST,M3.5.0,M10.5.0/3", "<-03>3<-02>,J60/0,300/25",
    ])
    func offsetsAgreeWithTheCLibrary(name: String) throws {
        let box = try Sandbox()
        box.environment["TZ"] = name
        let times = Array(stride(from: 1_262_304_000, to: 2_400_000_000, by: 190_800))
        let clocks = try box.run("date", "-f", "-", "+%FT%TZ", input: times.map { "@\($0)\n" }.joined()).output.lines
        let zone = try Zone(named: name)
        try #require(clocks.count > times.count)
        #expect(
            try zip(times, clocks).filter { try zone.clock(at: Instant(seconds: $0)) != instant(String($1)).seconds }
                .isEmpty)
    }

    @Test(arguments: [
        ("2027-03-28T02:30:00Z", "2027-03-28T01:00:00Z"), ("2027-10-31T02:30:00Z", "2027-10-31T00:30:00Z"),
        ("2027-10-31T03:00:00Z", "2027-10-31T02:00:00Z"),
    ])
    func skippedTimesEndTheGapAndRepeatedOnesAreTheFirst(clock: String, expected: String) throws {
        #expect(try Zone(named: "Europe/Stockholm").instant(reading: instant(clock).seconds) == instant(expected))
    }

    @Test func aMisspeltZoneGetsASuggestion() {
        #expect(
            #expect(throws: Fault.self) { try Zone(named: "stockholm") }?.description.contains("\"Europe/Stockholm\"")
                == true)
    }

    @Test func noPrefixOfAZoneFileCrashes() throws {
        let bytes = try Files.bytes(at: "/usr/share/zoneinfo/Asia/Kathmandu", limit: 1 << 20)
        #expect((0..<100).allSatisfy { (try? Zone(name: "cut", tzif: Array(bytes.prefix($0)))) == nil })
    }
}
