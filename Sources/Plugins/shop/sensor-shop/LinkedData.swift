import Bus
import HTML

/// What a web page says of itself for machines: its JSON-LD, its microdata and its Open Graph tags.
struct LinkedData {
    /// What the page is about. Things that these only mention, such as related products, are not among them.
    private(set) var subjects: [JSONObject] = []
    private var byID: [String: JSONObject] = [:]

    /// The content of its `meta` elements by their names, and its canonical address as `canonical`.
    private(set) var tags: [String: String] = [:]
    private(set) var title = ""

    init(page: String) {
        let pieces = HTML.pieces(of: page)
        for (piece, next) in zip(pieces, pieces.dropFirst()) { noteTags(in: piece, before: next) }
        defer {
            for item in Microdata.items(in: pieces) { collect(item.json) }
        }
        for script in Self.scripts(in: pieces) {
            // Shops wrap it in comments, end it with a semicolon, and leave line breaks inside its strings.
            let bytes = Array(script.replacing("<![CDATA[", with: "").replacing("]]>", with: "").utf8).map {
                max($0, 0x20)
            }
            guard let start = bytes.firstIndex(where: "{[".utf8.contains),
                let end = bytes.lastIndex(where: "}]".utf8.contains), start < end,
                let json = try? JSON(parsing: bytes[start...end])
            else { continue }
            collect(json)
        }
    }

    /// One object or several, each looked up if it is only a reference.
    func objects(_ value: JSON?) -> [JSONObject] {
        switch value {
        case .array(let elements): elements.flatMap(objects)
        case .object(let object):
            [object.keys.count <= 2 ? (try? object.optional("@id")).flatMap { byID[$0] } ?? object : object]
        case .string(let id): [byID[id]].compactMap { $0 }
        default: []
        }
    }

    private mutating func collect(_ json: JSON?) {
        if case .array(let elements) = json { for element in elements { collect(element) } }
        guard case .object(let object) = json else { return }
        subjects.append(object)
        if object.keys.count > 2, let id = try? object.optional("@id", as: String.self) { byID[id] = object }
        for key in ["@graph", "mainEntity"] { collect(object[key]) }
    }

    /// The product that the Open Graph tags describe, in the form that JSON-LD would give it.
    var openGraphProduct: JSONObject {
        func tag(_ name: String) -> String? { tags["product:" + name] ?? tags["og:" + name] }
        let former = tag("sale_price:amount") == nil ? tag("original_price:amount") : tag("price:amount")
        return JSONObject([
            "name": tags["og:title"], "price": tag("sale_price:amount") ?? tag("price:amount"),
            "priceCurrency": tag("price:currency"),
            "availability": tag("availability"),
            "priceSpecification": former.map { JSONObject(["price": $0, "priceType": "ListPrice"]) },
        ])
    }

    private mutating func noteTags(in piece: HTML.Piece, before next: HTML.Piece) {
        guard case .open(let tag, let attributes) = piece else { return }
        if tag == "meta", let name = (attributes["property"] ?? attributes["name"])?.lowercased(), tags[name] == nil {
            tags[name] = attributes["content"]
        }
        if tag == "link", attributes["rel"] == "canonical" { tags["canonical"] = attributes["href"] }
        if tag == "title" || tag == "h1", case .text(let text) = next { title += text + "\n" }
    }

    private static func scripts(in pieces: [HTML.Piece]) -> [String] {
        zip(pieces, pieces.dropFirst()).compactMap {
            guard case .open("script", let attributes) = $0, case .text(let text) = $1 else { return nil }
            return attributes["type"]?.lowercased().contains("ld+json") == true ? text : nil
        }
    }
}
