/// The translations into one language.
package struct Catalogue: Sendable {
    /// Nil is English.
    @TaskLocal package static var current: Catalogue?

    /// For a phrase with plural forms, this has the first.
    package private(set) var texts: [String: String] = [:]
    private var plurals: [String: (forms: [String], rule: PluralRule)] = [:]

    /// Where several have a phrase, the last one's translation counts.
    package init(merging catalogues: [Catalogue]) {
        for catalogue in catalogues {
            texts.merge(catalogue.texts) { _, later in later }
            plurals.merge(catalogue.plurals) { _, later in later }
        }
    }

    /// Reads a gettext PO file. What is not translated, or is marked as fuzzy, stays English.
    ///
    /// gettext's own reader is not used, because it ends the process when a file has too many mistakes, and the evaluator
    /// reads the user's catalogues.
    package init(po text: String) {
        var rule = PluralRule.english
        for entry in Self.entries(in: text) {
            let id = entry.fields["msgid"] ?? ""
            let numbered = (0..<entry.fields.count).map { entry.fields["msgstr[\($0)]"] }.prefix { $0 != nil }
                .compactMap { $0 }
            let forms = entry.fields["msgstr"].map { [$0] } ?? numbered
            if id.isEmpty, let own = forms.first.flatMap(PluralRule.init(header:)) { rule = own }
            guard !id.isEmpty, !entry.isFuzzy, !forms.isEmpty, !forms.contains("") else { continue }
            let key = entry.fields["msgctxt"].map { Self.key(id, in: $0) } ?? id
            texts[key] = forms[0]
            if !numbered.isEmpty { plurals[key] = (forms, rule) }
        }
    }

    /// gettext joins a context to its phrase in this way.
    package static func key(_ phrase: String, in context: String) -> String { context + "\u{4}" + phrase }

    func form(of key: String, for count: Int) -> String? {
        guard let (forms, rule) = plurals[key] else { return nil }
        return forms[min(max(rule.form(for: count), 0), forms.count - 1)]
    }

    private struct Entry {
        /// The texts, by keywords such as `msgid` and `msgstr[0]`.
        var fields: [String: String] = [:]
        var isFuzzy = false
    }

    private static func entries(in text: String) -> [Entry] {
        var entries = [Entry()]
        var keyword = ""
        for line in text.lines.map(\.trimmed) where !line.isEmpty {
            if keyword.hasPrefix("msgstr"), !line.hasPrefix("\""), !line.hasPrefix("msgstr") {
                entries.append(Entry())
                keyword = ""
            }
            if line.hasPrefix("#,"), line.split(whereSeparator: ", ".contains).contains("fuzzy") {
                entries[entries.count - 1].isFuzzy = true
            }
            guard !line.hasPrefix("#"), let quote = line.firstIndex(of: "\"") else { continue }
            if quote > line.startIndex { keyword = line[..<quote].trimmed }
            entries[entries.count - 1].fields[keyword, default: ""] += unescaped(line[quote...].dropFirst().dropLast())
        }
        return entries
    }

    private static func unescaped(_ text: Substring) -> String {
        let escapes: [Character: Character] = ["n": "\n", "t": "\t"]
        var result = ""
        var rest = text
        while let next = rest.popFirst() {
            let escaped = next == "\\" ? rest.popFirst() : nil
            result.append(escaped.map { escapes[$0] ?? $0 } ?? next)
        }
        return result
    }
}
