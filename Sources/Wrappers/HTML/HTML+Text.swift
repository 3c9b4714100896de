import Text

extension HTML {
    private static let unseen: Set = ["head", "script", "style", "title"]
    private static let paragraphs: Set = [
        "p", "h1", "h2", "h3", "h4", "h5", "h6", "ul", "ol", "table", "blockquote", "pre", "hr",
    ]
    private static let lines: Set = [
        "div", "tr", "li", "dt", "dd", "section", "article", "header", "footer", "center", "address",
    ]

    /// What a reader would see. A link's address follows its text, so that one cannot pass for another.
    package static func text(of page: String) -> String {
        var text = ""
        var breaks = 0
        var hasSpace = false
        var hidden = 0
        var verbatim = 0
        var quoting = 0
        var link: (address: String, label: String)?
        func write(_ word: some StringProtocol) {
            if text.isEmpty || breaks > 0 {
                text +=
                    String(repeating: "\n", count: text.isEmpty ? 0 : min(breaks, 2))
                    + String(repeating: "> ", count: min(quoting, 8))
            } else if hasSpace {
                text += " "
            }
            text += word
            link?.label += word
            breaks = 0
            hasSpace = false
        }
        func edge(of tag: String, by step: Int) {
            if lines.contains(tag) { breaks = max(breaks, 1) }
            if paragraphs.contains(tag) { breaks = max(breaks, 2) }
            hasSpace = hasSpace || tag == "td" || tag == "th"
            if unseen.contains(tag) { hidden += step }
            if tag == "pre" { verbatim += step }
            if tag == "blockquote" { quoting += step }
        }
        for piece in pieces(of: page) {
            switch piece {
            case .open(let tag, let attributes):
                edge(of: tag, by: 1)
                if tag == "br" { breaks += 1 }
                if tag == "li" { write("• ") }
                if tag == "img", let label = attributes["alt"]?.trimmed, !label.isEmpty { write("[\(label)]") }
                if tag == "a" { link = attributes["href"].map { ($0.trimmed, "") } }
            case .close(let tag):
                if tag == "a", let (address, label) = exchange(&link, with: nil), address.urlScheme != nil,
                    !label.isEmpty, label != address
                {
                    write(" <\(address)>")
                }
                edge(of: tag, by: -1)
            case .text(let words) where hidden == 0:
                for (index, word) in words.split(
                    omittingEmptySubsequences: false, whereSeparator: { verbatim > 0 ? $0.isNewline : $0.isWhitespace }
                ).enumerated() {
                    if index > 0 { if verbatim > 0 { breaks += 1 } else { hasSpace = true } }
                    if !word.isEmpty { write(word) }
                }
            case .text: break
            }
        }
        return text
    }
}
