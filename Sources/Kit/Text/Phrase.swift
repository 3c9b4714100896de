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

    /// The form in which a catalogue has it.
    fileprivate var key: String { joined(with: values.indices.map { "{\($0)}" }) }

    /// The phrase by a translation's template, or else in English.
    fileprivate func text(by template: String?) -> String {
        guard let template else { return joined(with: values) }
        return template.filling { Int($0).flatMap { values.indices.contains($0) ? values[$0] : nil } }
    }

    private func joined(with fillers: [String]) -> String { zip(pieces, fillers + [""]).map(+).joined() }
}

/// The phrase in the language of the present scope. Write it with a literal, so that the catalogues' test finds it.
package func tr(_ phrase: Phrase) -> String { phrase.text(by: Catalogue.current?.texts[phrase.key]) }

/// For words that are translated differently by what they are said of.
package func tr(about context: String, _ phrase: Phrase) -> String {
    phrase.text(by: Catalogue.current?.texts[Catalogue.key(phrase.key, in: context)])
}

/// The form of a phrase that goes with `count`. Both must have the same values in the same order.
package func tr(one: Phrase, many: Phrase, for count: Int) -> String {
    (count == 1 ? one : many).text(by: Catalogue.current?.form(of: one.key, for: count))
}

/// A text that is not in the source, as one from a manifest is, in the language of the present scope.
package func translated(_ text: String) -> String { Catalogue.current?.texts[text] ?? text }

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
