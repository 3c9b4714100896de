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
        "https://www.google.com/maps/dir/40.1,-100.2/48.5,-123.25/@44,-110,6z",
        "https://www.google.com/maps/dir/?api=1&origin=40.1,-100.2&destination=48.5,-123.25",
        "https://www.openstreetmap.org/directions?route=40.1,-100.2;48.5,-123.25#map=6/44/-110",
        "https://yandex.com/maps/?ll=-123.3,48.4&pt=-123.25,48.5", "https://maps.apple.com/?sll=1,2&daddr=48.5,-123.25",
        "https://waze.com/ul?ll=48.5,-123.25&navigate=yes", "https://osmand.net/map?pin=48.5,-123.25#9/48/-123",
        "om://map?ll=48.5,-123.25&n=Home",
    ])
    func aLinkGivesItsPin(link: String) throws {
        #expect(try MapLink.read(link) == .point(Coordinate(lat: 48.5, lon: -123.25)))
    }

    @Test(arguments: [
        "48.5 -123.25", "48°30'00\"N 123°15'00\"W", "N 48° 30.000' W 123° 15.000'", "123.25°W, 48.5°N", "48,5; -123,25",
        "(48.5, −123.25)", "48,5° N, 123,25° W", "48.5° N, -123.25° W", "48°30'N 123°15'V", "lat: 48.5, lng: -123.25",
        "<www.google.com/maps?q=48.5,-123.25>",
    ])
    func coordinatesAreReadAsPeoplePasteThem(text: String) throws {
        #expect(try MapLink.Content(typed: text) == .point(Coordinate(lat: 48.5, lon: -123.25)))
    }

    @Test func aPlusCodeIsTheMiddleOfItsSquare() throws {
        #expect(try position("8FVC2222+22") == "47.000063,8.000063")
        #expect(try position("2222+22").contains("needs its town"))
    }

    @Test func aStatesLettersGoToTheServiceAndATownOnTheMeridianIsRead() throws {
        let server = try WebServer { _ in .init(#"{"results":[{"name":"Richmond","latitude":37.9}]}"#) }
        try box.opp("config", "set", "weather.towns-url", server.url)
        #expect(try position("Richmond, CA") == "37.9,0")
        #expect(server.requests.map(\.target) == ["/v1/search?name=Richmond,%20CA&count=50&language=en"])
    }

    @Test func whatIsNoPositionIsRefusedByName() throws {
        #expect(try position("https://maps.example/view/48.5/-123.25").contains("no position in it"))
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
            try box.opp("place", "add", "p", "Victoria, british columbia").contains(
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
