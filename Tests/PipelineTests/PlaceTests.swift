import Bus
import Geocoding
import TestSupport
import Testing

struct PlaceTests {
    let box: Sandbox

    init() throws { box = try Sandbox() }

    private func position(_ words: String..., input: String = "") throws -> String {
        let run = try box.start(["opp", "place", "add", "p", "--json"] + words, input: input).finish()
        return try run.output.jsonObjects.first.map { try Coordinate(data: $0).description } ?? run.errors
    }

    @Test(arguments: [
        "geo:48.5,-123.25", "GEO:48.5,-123.25,10;u=35", "geo:0,0?q=48.5,-123.25(Home)",
        "https://www.google.com/maps/@48.5,-123.25,15z", "https://maps.google.com/?q=48.5%2C-123.25",
        "https://www.google.com/maps/place/12+Main+St/@48.4,-123.3,17z/data=!4m6!3d48.5!4d-123.25!16s",
        "https://www.google.com/maps/search/?api=1&query=48.5,-123.25",
        "https://www.google.com/maps/search/48.5,+-123.25?x=1",
        "https://www.openstreetmap.org/?mlat=48.5&mlon=-123.25#map=16/48.4/-123.3",
        "https://www.openstreetmap.org/way/1#map=16/48.5/-123.25&layers=N",
        "https://maps.apple.com/?q=7,11%20Store&ll=48.5,-123.25", "https://www.bing.com/maps?cp=48.5~-123.25&lvl=11",
    ])
    func aLinkGivesItsPin(link: String) throws {
        #expect(try MapLink.read(link) == .point(Coordinate(lat: 48.5, lon: -123.25)))
    }

    @Test func whatIsNoPositionIsRefusedByName() throws {
        #expect(try position("https://maps.app.goo.gl/abc").contains("no position in it"))
        #expect(try position("geo:91,0").contains("latitude 91"))
        #expect(try position("--here").contains("location is not known"))
        #expect(try position().contains("--here"))
    }

    @Test func aTownIsLookedUpAndOneOfSeveralChosen() throws {
        let server = try WebServer {
            $0.target.contains("Nowhere")
                ? .init("{}")
                : .init(
                    """
                    {"results":[{"name":"Victoria","latitude":-4.6,"longitude":55.4,"country":"Seychelles"},
                    {"name":"Victoria","latitude":48.4,"longitude":-123.4,"admin1":"British Columbia","country_code":"CA"}]}
                    """)
        }
        box.environment["OPP_WEATHER_URL"] = server.url
        #expect(try position("Victoria").contains("2  Victoria, British Columbia, CA"))
        #expect(try box.opp("place", "--json") == "")
        #expect(try position("Victoria", input: "2\n") == "48.4,-123.4")
        #expect(try position("Victoria", "--pick", "1") == "-4.6,55.4")
        #expect(
            try box.opp("place", "add", "p", "Victoria, BC").contains(
                "Victoria, British Columbia, CA\nLocation data by"))
        #expect(try position("Nowhere").contains("no town is called"))
    }

    @Test func aStreetAddressGoesOnlyToAServerThatTheUserNamed() throws {
        let server = try WebServer { _ in
            .init(#"[{"lat":"59.3","lon":"18.1","display_name":"5, Storgatan\u001b[2J"}]"#)
        }
        box.environment["OPP_WEATHER_URL"] = server.url
        #expect(try position("Storgatan 5, Stockholm").contains("operations.osmfoundation.org/policies/nominatim"))
        #expect(server.requests.isEmpty)
        try box.opp("config", "set", "geocoder.url", server.url)
        let said = try box.opp("place", "add", "p", "Storgatan 5 & 7")
        #expect(said.contains("59.3,18.1") && said.contains("OpenStreetMap") && !said.contains("\u{1B}"))
        #expect(server.requests.map(\.target) == ["/search?q=Storgatan%205%20%26%207&format=jsonv2"])
        #expect(server.requests[0].headers["user-agent"]?.hasPrefix("Opportunity/") == true)
    }
}
