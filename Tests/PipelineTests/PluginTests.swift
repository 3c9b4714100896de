import Bus
import TestSupport
import Testing
import Text

private let now = Timestamp.now.instant

private func page(_ linkedData: String) -> String {
    "<!-- <script type=application/ld+json>{\"@type\":\"Offer\",\"price\":1}</script> --><SCRIPT TYPE='application/ld+json'>\(linkedData)</SCRIPT>"
}

private func event(_ id: String, in hours: Int, status: String = "onsale") -> String {
    #"{"id":"\#(id)","name":"Jazz \#(id)","dates":{"start":{"dateTime":"\#(now + .hours(hours))"},"status":{"code":"\#(status)"}}}"#
}

/// One plugin with its settings, a good reply, and what comes of that.
struct PluginCase: Sendable, CustomTestStringConvertible {
    let name: String
    let settings: [String: String]
    let words: [String]
    let reply: String
    let when: String
    let says: String

    var testDescription: String { name }

    static let all = [
        PluginCase(
            name: "places", settings: ["places.url": "URL"], words: ["--at", "48.01,2.01", "pharmacy"],
            reply:
                #"{"elements":[{"type":"way","center":{"lat":48.011,"lon":2.01},"tags":{"amenity":"pharmacy","name":"Kronan","opening_hours":"24/7"}}]}"#,
            when: "within 300m of any open pharmacy", says: "Kronan is 111 m away, open"),
        PluginCase(
            name: "snow", settings: ["snow.url": "URL", "snow.hill": "50.06,-122.95,1850"], words: [],
            reply: JSONObject([
                "hourly": JSONObject([
                    "time": (-25...1).map { now.seconds - 60 + 3600 * $0 },
                    "snow_depth": (0...26).map { 1 + Double($0) / 100 }, "snowfall": Array(repeating: 0.5, count: 27),
                ])
            ]).json.description, when: "snow/hill.depth_cm above 80 and snow/hill.fresh_cm above 10",
            says: "hill: 125 cm of snow, 12 cm new"),
        PluginCase(
            name: "shop", settings: ["shop.boots": "URL/boots"], words: [],
            reply: page(
                #"{"@type":"Product","name":"Boots","offers":{"price":"89.90","priceCurrency":"EUR","availability":"https://schema.org/InStock"}}"#
            ),
            when: "shop/boots.in_stock is true and shop/boots.price below 100", says: "Boots, 89.9 EUR, in stock"),
        PluginCase(
            name: "http", settings: ["http.air.url": "URL/?key=hush", "http.air.pm25": "/a~1b/1/v"], words: [],
            reply: #"{"a/b":[0,{"v":"12.5"}]}"#,
            when: "http/air.pm25 below 20", says: "http/air.pm25 is 12.5"),
        PluginCase(
            name: "events", settings: ["events.url": "URL", "events.key": "hush"],
            words: ["--at", "48.01,2.01", "events/find/jazz"],
            reply: #"{"_embedded":{"events":[\#(event("A", in: 30))]},"page":{"totalPages":1}}"#,
            when: "at events/find/jazz.found_at", says: "Jazz A, "),
    ]
}

struct PluginTests {
    let box: Sandbox

    init() throws { box = try Sandbox() }

    private func setUp(_ plugin: PluginCase, _ server: WebServer) throws {
        for (key, value) in plugin.settings {
            try box.opp("config", "set", key, value.replacing("URL", with: server.url))
        }
    }

    private func startAtHome(_ name: String) throws -> (sensor: Child, notifier: Child) {
        try box.opp("place", "add", "home", "48.01,2.01")
        let notifier = try box.startCore().notifier
        try box.publish("location", ["lat": 48.01, "lon": 2.01])
        return try (box.startOnBus("sensor-" + name), notifier)
    }

    @Test(arguments: PluginCase.all) func itFetchesOnDemandAndLeadsToAnAlert(plugin: PluginCase) throws {
        let server = try WebServer { _ in .init(plugin.reply) }
        try setUp(plugin, server)
        let (sensor, notifier) = try startAtHome(plugin.name)
        try eventually("its demand") { try box.retained("demand/" + plugin.name) }
        #expect(server.requests.isEmpty)
        try box.opp("add", "A", plugin.when)
        #expect(try eventually("the alert") { notifier.alerts.first }.body.hasPrefix(plugin.says))
        #expect(try box.opp("why", "A").contains("from sensor-" + plugin.name))
        #expect(!server.requests.contains { ($0.target + $0.body).contains("48.01") })

        // After a restart it works from its cache.
        let count = server.requests.count
        sensor.stop()
        try box.startOnBus("sensor-" + plugin.name)
        try box.awaitStatus(plugin.name, .ok)
        #expect(server.requests.count == count)
    }

    @Test(arguments: PluginCase.all) func aBadReplyGivesNoReading(plugin: PluginCase) throws {
        let server = try WebServer { _ in .never }
        try setUp(plugin, server)
        let replies: [WebServer.Reply] = [
            .init(""), .init("{}"), .init("<html>Sign in"), .init(String(plugin.reply.prefix(plugin.reply.count / 2))),
            .init(plugin.reply, status: 429),
            .init(#"{"elements":[],"remark":"runtime error: Query timed out"}"#),
        ]
        for reply in replies {
            server.answer { _ in reply }
            let run = try box.start(["sensor-" + plugin.name, "--once"] + plugin.words).finish()
            #expect(run.status == 1 && run.output.isEmpty && !run.errors.contains("hush"), "\(run.output)")
        }
    }

    @Test func whyAsksAPluginThatRests() throws {
        let server = try WebServer { _ in .init(PluginCase.all[3].reply) }
        try setUp(PluginCase.all[3], server)
        _ = try startAtHome("http")
        try box.opp("import", box.write("a.opps", "A: http/air.pm25 below 20; disabled"))
        try box.awaitStatus("http", .idle)
        #expect(server.requests.isEmpty)
        for _ in 1...2 { #expect(try box.opp("why", "A").contains("http/air.pm25 is 12.5")) }
        #expect(try server.requests.count == 1 && box.status("http")?.state == .idle)
    }

    @Test func aRateLimitIsWaitedOut() throws {
        let server = try WebServer { _ in .init("", status: 429, headers: ["Retry-After": "7200"]) }
        try setUp(PluginCase.all[3], server)
        _ = try startAtHome("http")
        try box.opp("add", "A", "http/air.pm25 below 20")
        #expect(try box.awaitStatus("http", .failing, saying: "rate limit").retryAt ?? now >= now + .hours(2))
    }

    @Test(arguments: [
        (
            ##"{"@graph":[{"@type":"WebPage"},{"@type":["Product"],"offers":{"@id":"#o"}},{"@id":"#o","price":"1.299,50 kr","availability":"OutOfStock"}]}"##,
            "false 1299.5 false"
        ),
        (
            #"[{"@type":"Product","offers":[{"price":5,"availability":"SoldOut"},{"price":"$1,299","availability":"schema:InStock"}]}];"#,
            "true 1299 false"
        ),
        (
            #"{"@type":"Product","offers":{"@type":"AggregateOffer","lowPrice":"99,95","highPrice":200}}"#,
            "null 99.95 false"
        ),
        (
            "//<![CDATA[\n{\"@type\":\"Product\",\"name\":\"a\nb\",\"offers\":{\"price\":\"0\",\"availability\":\"PreOrder\"}}\n//]]>",
            "false null null"
        ),
        (
            #"{"@type":"ProductGroup","hasVariant":[{"offers":{"priceSpecification":[{"price":80},{"price":100,"priceType":"https://schema.org/ListPrice"}]}}]}"#,
            "null 80 true"
        ),
    ])
    func offersAreReadAsShopsWriteThem(linkedData: String, expected: String) throws {
        let server = try WebServer { $0.target == "/robots.txt" ? .init("", status: 404) : .init(page(linkedData)) }
        let line = try #require(try box.run("sensor-shop", "--once", "--name", "x", server.url + "/x").lines.first)
        #expect(
            line.topic == "shop/x"
                && ["in_stock", "price", "on_sale"].map { "\(line.data?[$0] ?? .null)" }.joined(separator: " ")
                    == expected
        )
    }

    @Test(arguments: [
        ("User-agent: *\nDisallow: /", false), ("User-agent: *\nDisallow: /p\nAllow: /p/*.html$", true),
        ("User-agent: other\nDisallow: /", true),
        ("User-agent: *\nDisallow:\nUser-agent: x\nUser-agent: Opportunity\nDisallow: /*boots", false),
        ("User-agent: *\nDisallow: /*.htm$", true),
    ])
    func robotsTxtIsRespected(rules: String, isAllowed: Bool) throws {
        let server = try WebServer { .init($0.target == "/robots.txt" ? rules : PluginCase.all[2].reply) }
        #expect(try box.run("sensor-shop", "--once", server.url + "/p/boots.html").status == (isAllowed ? 0 : 1))
        #expect(server.requests.count == (isAllowed ? 2 : 1))
    }

    @Test(arguments: [("text/html; charset=ISO-8859-2", ""), ("text/html", "<meta charset='iso-8859-2'>")])
    func aShopsDeclaredCharsetIsObeyed(type: String, head: String) throws {
        let parts = page(#"{"@type":"Product","name":"|","offers":{"price":5}}"#).split(separator: "|")
        let name: [UInt8] = [0xBF, 0xF3, 0xB3, 0x74, 0x65, 0x20, 0xA3, 0xF3, 0x64, 0xBC]
        let bytes = Array((head + parts[0]).utf8) + name + parts[1].utf8
        let server = try WebServer { _ in .init(bytes: bytes, headers: ["Content-Type": type]) }
        #expect(try box.run("sensor-shop", "--once", server.url + "/x").output.contains("żółte Łódź"))
    }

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
        try setUp(PluginCase.all[4], server)
        try box.opp("config", "set", "events.feed.town", server.url + "/feed")
        let notifier = try startAtHome("events").notifier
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

    @Test func aKindOfPlaceIsMocked() throws {
        try box.opp("place", "add", "home", "48,2")
        let notifier = try box.startCore().notifier
        try box.opp("add", "A", "near any open bakery")
        try box.publish("location", ["lat": 48, "lon": 2])
        try box.start("opp", "mock", "nearby/bakery", "name=Bröd", "hours=24/7")
        #expect(try eventually("the alert") { notifier.alerts.first }.body == "Bröd is 0 m away, open")
    }
}
