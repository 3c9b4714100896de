import Text

/// A position in one line of the Opp language. Each `take…` skips spaces, and moves on only if it succeeds.
package struct Scanner {
    private let line: ScannedText
    package var position = 0

    private static let quotes: [Character: String] = [
        "\"": "\"”", "“": "”\"“", "”": "”\"", "„": "“”\"", "«": "»", "'": "'’", "‘": "’'",
    ]

    package init(_ text: String) { line = ScannedText(text) }

    package func character(at index: Int) -> Character? { line.letters.indices.contains(index) ? line[index] : nil }

    package func text(from start: Int, to end: Int? = nil) -> String { line[start..<(end ?? position)] }

    /// Where the next thing starts.
    package var next: Int { end(ofRunFrom: position) { $0.code == 32 } }

    package var peek: Character? { character(at: next) }

    /// Nothing is left but perhaps a comment.
    package var isAtEnd: Bool { next == line.letters.count || line.letters[next].code == UInt8(ascii: "#") }

    /// Whether the next token has this ASCII sign in it.
    package func tokenContains(_ sign: Unicode.Scalar) -> Bool {
        let stop = end(ofRunFrom: next) { $0.isInToken && $0.code != UInt8(ascii: sign) }
        return stop < line.letters.count && line.letters[stop].code == UInt8(ascii: sign)
    }

    private func end(ofRunFrom start: Int, where belongs: (ScannedText.Letter) -> Bool) -> Int {
        var index = start
        while index < line.letters.count, belongs(line.letters[index]) { index += 1 }
        return index
    }

    private mutating func take(through end: Int) -> String? {
        let start = next
        guard end > start else { return nil }
        position = end
        return text(from: start)
    }

    package func mistake(_ message: String, _ suggestion: String, at index: Int? = nil) -> Mistake {
        Mistake(column: (index ?? next) + 1, message: message, suggestion: suggestion, text: line.text)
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
        var end = next
        while character(at: end).map(belongs) == true { end += 1 }
        return take(through: end)
    }

    package mutating func takeDigits() -> String? { take(through: end(ofRunFrom: next) { $0.isDigit }) }

    package static func isInToken(_ character: Character) -> Bool {
        switch character {
        case "(", ")", ",", ";", "\"", "“": false
        default: !character.isWhitespace
        }
    }

    /// Everything up to a space or punctuation.
    package mutating func takeToken() -> String? { take(through: end(ofRunFrom: next) { $0.isInToken }) }

    /// Takes a sign, or a word in any case, or several separated by spaces.
    package mutating func take(_ phrase: String) -> Bool {
        var index = next
        for byte in phrase.utf8 {
            guard byte < 0x80 else {
                return index < line.letters.count && line.letters[index].code == 0 && take(beyondASCII: phrase)
            }
            guard index < line.letters.count, line.letters[index].code == byte.inLowerCase
            else { return false }
            index = byte == 32 ? end(ofRunFrom: index) { $0.code == 32 } : index + 1
        }
        return take(wordEndingAt: index)
    }

    private mutating func take(beyondASCII phrase: String) -> Bool {
        var index = next
        for wanted in phrase {
            guard let found = character(at: index) else { return false }
            if wanted == " " {
                guard line.letters[index].code == 32 else { return false }
                index = end(ofRunFrom: index) { $0.code == 32 }
            } else {
                guard found.isASCII == wanted.isASCII, found.lowercased() == wanted.lowercased() else { return false }
                index += 1
            }
        }
        return take(wordEndingAt: index)
    }

    /// False if that is in the middle of a word.
    private mutating func take(wordEndingAt end: Int) -> Bool {
        let letters = line.letters
        if end > next, end < letters.count, letters[end - 1].isLetter, letters[end].isLetter { return false }
        position = end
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

    package mutating func expect(_ phrase: String, _ advice: @autoclosure () -> String) throws(Mistake) {
        guard take(phrase) else { throw expected("\"\(phrase)\"", advice()) }
    }

    /// Text in straight or curly quotes, in which a backslash makes a quote or a backslash literal.
    package mutating func takeQuoted() throws(Mistake) -> String? {
        let start = next
        guard isAtQuote, let opener = peek, let closers = Self.quotes[opener] else { return nil }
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

    package var isAtQuote: Bool {
        guard next < line.letters.count else { return false }
        let code = line.letters[next].code
        return code == 0 ? Self.opensQuote(line[next]) : code == UInt8(ascii: "\"") || code == UInt8(ascii: "'")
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
