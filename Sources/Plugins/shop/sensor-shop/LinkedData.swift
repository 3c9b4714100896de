import Bus
import HTML

/// The JSON-LD of a web page.
struct LinkedData {
    /// What the page is about. Things that these only mention, such as related products, are not among them.
    private(set) var subjects: [JSONObject] = []
    private var byID: [String: JSONObject] = [:]

    init(page: String) {
        for script in Self.scripts(in: page) {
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

    private static func scripts(in page: String) -> [String] {
        let pieces = HTML.pieces(of: page)
        return zip(pieces, pieces.dropFirst()).compactMap {
            guard case .open("script", let attributes) = $0, case .text(let text) = $1 else { return nil }
            return attributes["type"]?.lowercased().contains("ld+json") == true ? text : nil
        }
    }
}
