import Bus
import HTML
import Text

/// Reads the `itemscope` and `itemprop` attributes of a page into the objects that JSON-LD would have.
enum Microdata {
    /// An element that is still open.
    private struct Element {
        var names: [String] = []
        /// Set if it starts an item.
        var item: [String: [JSON]]?
        var value: String?
        var text = ""
    }

    private static let deepestItem = 16
    private static let longestText = 500

    /// The items that are no property of another.
    static func items(in pieces: [HTML.Piece]) -> [JSONObject] {
        var items: [JSONObject] = []
        var open: [Element] = []
        // The places in `open` of the items, and of the properties whose values are their text.
        var scopes: [Int] = []
        var texts: [Int] = []
        for piece in pieces {
            switch piece {
            case .open(_, let attributes):
                let element = element(with: attributes, mayStartItem: scopes.count < deepestItem)
                if element.item != nil { scopes.append(open.count) }
                if element.item == nil, element.value == nil, !element.names.isEmpty { texts.append(open.count) }
                open.append(element)
            case .text(let text):
                for index in texts.suffix(deepestItem) where open[index].text.utf8.count < longestText {
                    open[index].text += text
                }
            case .close:
                guard let element = open.popLast() else { continue }
                if scopes.last == open.count { scopes.removeLast() }
                if texts.last == open.count { texts.removeLast() }
                let item = element.item.map(object)
                if let item, element.names.isEmpty || scopes.isEmpty { items.append(item) }
                guard let scope = scopes.last else { continue }
                let value =
                    item?.json
                    ?? .string(
                        element.value ?? element.text.split(whereSeparator: \.isWhitespace).joined(separator: " "))
                for name in element.names { open[scope].item?[name, default: []].append(value) }
            }
        }
        return items
    }

    private static func element(with attributes: [String: String], mayStartItem: Bool) -> Element {
        var element = Element(names: attributes["itemprop"]?.split(separator: " ").map(String.init) ?? [])
        element.value = attributes["content"] ?? attributes["href"] ?? attributes["value"]
        // A name that is also a link is its text.
        if element.names == ["name"], attributes["content"] == nil { element.value = nil }
        if attributes["itemscope"] != nil, mayStartItem {
            element.item = ["@type": [.string(attributes["itemtype"] ?? "")]]
        }
        return element
    }

    /// Of a text that is given several times, as for a narrow screen and a wide one, the first counts.
    private static func object(_ properties: [String: [JSON]]) -> JSONObject {
        var object = JSONObject()
        for (name, values) in properties.prefix(200) {
            if case .object = values[0] { object[name] = .array(values) } else { object[name] = values[0] }
        }
        return object
    }
}
