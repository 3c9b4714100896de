import Text

/// A position in one line of the Opp language. Each `take…` skips spaces, and moves on only if it succeeds.
package struct Scanner {
    private let text: String
    private let characters: [Character]
    /// For quick matching: each character in lower case if it is ASCII, a space for any space, and else 0.
    private let codes: [UInt8]
    package var position = 0

    private static let quotes: [Character: String] = [
        "\"": "\"”", "“": "”\"“", "”": "”\"", "„": "“”\"", "«": "»", "'": "'’", "‘": "’'",
    ]

    package init(_ text: String) {
        self.text = text
        characters = Array(text)
        codes = characters.map { character in
            guard character.utf8.count == 1, let code = character.utf8.first else {
                return character.isWhitespace ? 32 : 0
            }
            if (65...90).contains(code) { return code + 32 }
            return (9...13).contains(code) ? 32 : code
        }
    }

    package func character(at index: Int) -> Character? { characters.indices.contains(index) ? characters[index] : nil }

    package func text(from start: Int, to end: Int? = nil) -> String { String(characters[start..<(end ?? position)]) }

    /// Where the next thing starts.
    package var next: Int { codes[position...].firstIndex { $0 != 32 } ?? codes.count }

    package var peek: Character? { character(at: next) }

    /// Nothing is left but perhaps a comment.
    package var isAtEnd: Bool { peek == nil || peek == "#" }

    package func mistake(_ message: String, _ suggestion: String, at index: Int? = nil) -> Mistake {
        Mistake(column: (index ?? next) + 1, message: message, suggestion: suggestion, text: text)
    }

    /// A mistake about what comes next, which suggests the closest of `words`, or else `advice`.
    package func expected(_ what: String, like words: [String] = [], _ advice: String) -> Mistake {
        let found = upcoming
        let message = isAtEnd ? tr("\(what) is missing") : tr("expected \(what), not \"\(found.shortened(to: 40))\"")
        return mistake(message, Self.suggestion(for: found, among: words) ?? advice)
    }

    package static func suggestion(for typed: String, among words: [String]) -> String? {
        typed.closest(among: words).map { tr("did you mean \"\($0)\"?") }
    }

    /// The next word or sign, for a message.
    package var upcoming: String {
        var copy = self
        return copy.takeToken() ?? peek.map(String.init) ?? ""
    }

    package mutating func take(while belongs: (Character) -> Bool) -> String? {
        let start = next
        let end = characters[start...].firstIndex { !belongs($0) } ?? characters.count
        guard end > start else { return nil }
        position = end
        return text(from: start)
    }

    package static func isInToken(_ character: Character) -> Bool {
        switch character {
        case "(", ")", ",", ";", "\"", "“": false
        default: !character.isWhitespace
        }
    }

    /// Everything up to a space or punctuation.
    package mutating func takeToken() -> String? { take(while: Self.isInToken) }

    /// Takes a sign, or a word in any case, or several separated by spaces.
    package mutating func take(_ phrase: String) -> Bool {
        var index = next
        if let first = phrase.utf8.first, first < 0x80, index == codes.count || codes[index] | 32 != first | 32 {
            return false
        }
        for wanted in phrase {
            guard let found = character(at: index) else { return false }
            if wanted == " " {
                guard found.isWhitespace else { return false }
                while character(at: index)?.isWhitespace == true { index += 1 }
            } else {
                guard found == wanted || found.lowercased() == wanted.lowercased() else { return false }
                index += 1
            }
        }
        if phrase.last?.isLetter == true, character(at: index)?.isLetter == true { return false }
        position = index
        return true
    }

    package mutating func take(anyOf phrases: [String]) -> Bool { phrases.contains { take($0) } }

    package mutating func take<Word: CaseIterable & RawRepresentable<String>>(_: Word.Type) -> Word? {
        Word.allCases.first { take($0.rawValue) }
    }

    package func isAt(_ phrase: String) -> Bool {
        var copy = self
        return copy.take(phrase)
    }

    package mutating func expect(_ phrase: String, _ advice: String) throws(Mistake) {
        guard take(phrase) else { throw expected("\"\(phrase)\"", advice) }
    }

    /// Text in straight or curly quotes, in which a backslash makes a quote or a backslash literal.
    package mutating func takeQuoted() throws(Mistake) -> String? {
        let start = next
        guard let opener = peek, !opener.isLetter, let closers = Self.quotes[opener] else { return nil }
        // A curly quote may close a straight one only if no straight one does.
        for closer in closers {
            var content = ""
            var index = start + 1
            while let found = character(at: index) {
                if found == closer {
                    position = index + 1
                    return content
                }
                let escaped =
                    found == "\\" ? character(at: index + 1).flatMap { "\\\(closer)".contains($0) ? $0 : nil } : nil
                content.append(escaped ?? found)
                index += escaped == nil ? 1 : 2
            }
        }
        throw mistake(tr("this quote is never closed"), tr("end the text with \(closers.prefix(1))"), at: start)
    }

    package static func opensQuote(_ character: Character) -> Bool { quotes[character] != nil }
}

extension Character {
    package var isDigit: Bool { utf8.count == 1 && utf8.allSatisfy { $0 &- 48 < 10 } }
}

extension String {
    /// In quotes, as `takeQuoted` reads it.
    package var quoted: String { "\"" + map { "\\\"".contains($0) ? "\\\($0)" : String($0) }.joined() + "\"" }
}
