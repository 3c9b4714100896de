import Bus
import SharedChecks
import TestSupport
import Testing

private func page(_ linkedData: String) -> String {
    "<!-- <script type=application/ld+json>{\"@type\":\"Offer\",\"price\":1}</script> --><SCRIPT TYPE='application/ld+json'>\(linkedData)</SCRIPT>"
}

private let sensor = SensorCase(
    name: "shop", settings: ["shop.boots": "URL/boots"], words: [],
    reply: page(
        #"{"@type":"Product","name":"Boots","offers":{"price":"89.90","priceCurrency":"EUR","availability":"https://schema.org/InStock"}}"#
    ),
    when: "shop/boots.in_stock is true and shop/boots.price below 100", says: "Boots, 89.9 EUR, in stock")

struct ShopSensorTests {
    let box: Sandbox

    init() throws { box = try Sandbox() }

    @Test func itFetchesOnDemandAndLeadsToAnAlert() throws { try sensor.expectAlertOnDemand(in: box) }

    @Test func aBadReplyGivesNoReading() throws { try sensor.expectNoReadingFromBadReplies(in: box) }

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

    private static let related = #"{"@type":"Product","name":"Laces","url":"/laces","offers":{"price":2}}"#

    @Test(arguments: [
        page(#"[\#(related),{"@type":"Product","name":"Boots &amp; Co","url":"/x","offers":{"price":50}}]"#),
        "<title>Boots & Co</title>"
            + page(#"[\#(related),{"@type":"Product","name":"Boots & Co","offers":{"price":50}}]"#),
        page(
            #"{"@type":"Product","name":"Boots & Co","offers":[{"url":"/x?size=1","price":9},{"url":"/x?size=2","price":50}]}"#
        ),
        """
        <div itemscope itemtype="https://schema.org/Product"><h1 itemprop="name">Boots &amp; Co</h1>
        <p itemprop="offers" itemscope itemtype="https://schema.org/Offer"><b itemprop="price" content="50">fifty</b></p></div>
        """,
        #"<meta property="og:title" content="Boots & Co"><meta property="product:price:amount" content="50">"#,
    ])
    func itIsThePagesOwnProductAndVariant(html: String) throws {
        let server = try WebServer { $0.target == "/robots.txt" ? .init("", status: 404) : .init(html) }
        let line = try #require(try box.run("sensor-shop", "--once", server.url + "/x?size=2").lines.first)
        #expect(line.data?["price"] == 50 && line.data?["name"] == "Boots & Co")
    }

    @Test(arguments: [
        ("User-agent: *\nDisallow: /", false), ("User-agent: *\nDisallow: /p\nAllow: /p/*.html$", true),
        ("User-agent: other\nDisallow: /", true),
        ("User-agent: *\nDisallow:\nUser-agent: x\nUser-agent: Opportunity\nDisallow: /*boots", false),
        ("User-agent: *\nDisallow: /*.htm$", true),
    ])
    func robotsTxtIsRespected(rules: String, isAllowed: Bool) throws {
        let server = try WebServer { .init($0.target == "/robots.txt" ? rules : sensor.reply) }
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
}
