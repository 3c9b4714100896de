import Text

extension HTML {
    private static let unseen: Set = ["head", "script", "style", "title"]
    private static let paragraphs: Set = [
        "p", "h1", "h2", "h3", "h4", "h5", "h6", "ul", "ol", "table", "blockquote", "pre", "hr",
    ]
    private static let lines: Set = [
        "div", "tr", "li", "dt", "dd", "section", "article", "header", "footer", "center", "address",
    ]

    /// Newsletters begin with such a teaser, for the lists of other mail programs.
    private static func isHidden(by attributes: [String: String]) -> Bool {
        let style = (attributes["style"] ?? "").lowercased().filter { !$0.isWhitespace }
        return style.contains("display:none") || attributes["hidden"] != nil
    }

    /// What a reader would see. A link's address follows its text, so that one cannot pass for another.
    package static func text(of page: String) -> String {
        var text = ""
        var breaks = 0
        var hasSpace = false
        var hidden = 0
        /// For each open element, whether its style hides it.
        var styledAway: [Bool] = []
        var verbatim = 0
        var quoting = 0
        var link: (address: String, label: String)?
        func write(_ word: some StringProtocol) {
            guard hidden == 0 else { return }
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
                styledAway.append(isHidden(by: attributes))
                if styledAway.last == true { hidden += 1 }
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
                if styledAway.popLast() == true { hidden -= 1 }
            case .text(let words) where hidden == 0:
                for (index, word) in words.split(
                    omittingEmptySubsequences: false, whereSeparator: { verbatim > 0 ? $0.isNewline : $0.isWhitespace }
                ).enumerated() {
                    if index > 0 { if verbatim > 0 { breaks += 1 } else { hasSpace = true } }
                    if !word.unicodeScalars.allSatisfy(\.properties.isDefaultIgnorableCodePoint) { write(word) }
                }
            case .text: break
            }
        }
        return text
    }
}
