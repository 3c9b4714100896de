/// A text for people. Its key in a catalogue is the English, with `{0}`, `{1}`… where the values go.
package struct Phrase: ExpressibleByStringInterpolation, StringInterpolationProtocol {
    fileprivate var pieces = [""]
    fileprivate var values: [String] = []

    package init(stringLiteral text: String) { pieces = [text] }
    package init(stringInterpolation: Phrase) { self = stringInterpolation }
    package init(literalCapacity: Int, interpolationCount: Int) {}

    package mutating func appendLiteral(_ text: String) { pieces[pieces.count - 1] += text }

    package mutating func appendInterpolation(_ value: some Any) {
        values.append("\(value)")
        pieces.append("")
    }

    fileprivate func joined(with fillers: [String]) -> String { zip(pieces, fillers + [""]).map(+).joined() }
}

/// The phrase in the language of the present scope. Write it with a literal, so that the catalogues' test finds it.
package func tr(_ phrase: Phrase) -> String {
    guard let catalogue = Catalogue.current,
        let template = catalogue.texts[phrase.joined(with: phrase.values.indices.map { "{\($0)}" })]
    else { return phrase.joined(with: phrase.values) }
    return template.filling { Int($0).flatMap { phrase.values.indices.contains($0) ? phrase.values[$0] : nil } }
}

/// A text that is not in the source, as one from a manifest is, in the language of the present scope.
package func translated(_ text: String) -> String { Catalogue.current?.texts[text] ?? text }

/// The translations into one language.
package struct Catalogue: Sendable {
    /// Nil is English.
    @TaskLocal package static var current: Catalogue?

    package private(set) var texts: [String: String] = [:]

    /// Where several have a phrase, the last one's translation counts.
    package init(merging catalogues: [Catalogue]) {
        for catalogue in catalogues { texts.merge(catalogue.texts) { _, later in later } }
    }

    /// Reads a gettext PO file, without plurals or contexts. What is not translated stays English.
    package init(po text: String) {
        var entry: [String] = []
        for line in text.lines.map(\.trimmed) + ["msgid \"\""] {
            guard !line.hasPrefix("#"), let start = line.firstIndex(of: "\""), line.count > 1 else { continue }
            if line.hasPrefix("msgid") {
                if entry.count == 2, !entry.contains("") { texts[entry[0]] = entry[1] }
                entry = []
            }
            if line.hasPrefix("msg") || entry.isEmpty { entry.append("") }
            var rest = line[start...].dropFirst().dropLast()
            while let next = rest.popFirst() {
                let escaped = next == "\\" ? rest.popFirst() : nil
                entry[entry.count - 1].append(escaped == "n" ? "\n" : escaped ?? next)
            }
        }
    }
}

extension String {
    /// Replaces each `{name}` for which there is a value. Braces in a value stay as they are.
    package func filling(_ value: (String) throws -> String?) rethrows -> String {
        var result = ""
        var rest = self[...]
        while let open = rest.firstIndex(of: "{"), let close = rest[open...].firstIndex(of: "}") {
            let filler = try value(String(rest[open..<close].dropFirst()))
            result += rest[..<open] + (filler ?? "{")
            rest = rest[(filler == nil ? open : close)...].dropFirst()
        }
        return result + rest
    }
}
