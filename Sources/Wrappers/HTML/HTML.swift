internal import CGumbo
import Text

/// A web page as a browser would parse it, by Gumbo.
package enum HTML {
    package enum Piece {
        case open(tag: String, attributes: [String: String])
        case text(String)
        case close(tag: String)
    }

    /// In the page's order. Nothing is loaded or run.
    package static func pieces(of page: String) -> [Piece] {
        page.withCString { text in
            var options = kGumboDefaultOptions
            options.max_errors = 0
            guard let output = gumbo_parse_with_options(&options, text, page.utf8.count) else { return [] }
            defer { gumbo_destroy_output(&options, output) }
            var waiting: [(node: UnsafeMutablePointer<GumboNode>?, closing: String?)] = [(output.pointee.root, nil)]
            var pieces: [Piece] = []
            while let (next, closing) = waiting.popLast() {
                if let closing { pieces.append(.close(tag: closing)) }
                guard let node = next?.pointee else { continue }
                if [GUMBO_NODE_TEXT, GUMBO_NODE_WHITESPACE, GUMBO_NODE_CDATA].contains(node.type) {
                    pieces.append(.text(String(cString: node.v.text.text)))
                }
                guard node.type == GUMBO_NODE_ELEMENT else { continue }
                let tag = String(cString: gumbo_normalized_tagname(node.v.element.tag))
                let attributes = items(of: node.v.element.attributes, as: GumboAttribute.self).map {
                    (String(cString: $0.pointee.name), String(cString: $0.pointee.value))
                }
                pieces.append(.open(tag: tag, attributes: Dictionary(attributes) { first, _ in first }))
                waiting +=
                    [(nil, tag)] + items(of: node.v.element.children, as: GumboNode.self).reversed().map { ($0, nil) }
            }
            return pieces
        }
    }

    /// The charset that a `meta` element near the start of a page names.
    package static func charset(declaredIn page: [UInt8]) -> String? {
        for case .open("meta", let attributes) in pieces(of: String(savedAs: Array(page.prefix(4096)))) {
            guard let name = attributes["charset"] ?? attributes["content"]?.charsetParameter else { continue }
            // A page whose declaration could be read as ASCII is not in UTF-16, whatever it says.
            return name.lowercased().hasPrefix("utf-16") ? nil : name.trimmed
        }
        return nil
    }

    private static func items<Item>(of vector: GumboVector, as type: Item.Type) -> [UnsafeMutablePointer<Item>] {
        (0..<Int(vector.length)).compactMap { vector.data[$0]?.assumingMemoryBound(to: type) }
    }
}
