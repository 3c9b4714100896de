/// A word, a run of digits, or one other character of a sentence.
struct Token {
    enum Kind { case word, digits, symbol }

    let kind: Kind
    /// In lower case, and without apostrophes.
    let text: String
    /// Where it stands, in characters.
    let range: Range<Int>
    /// Whether no space comes before it.
    let isJoined: Bool
    /// Whether it ends as "Friday's" does.
    let isPossessive: Bool
    /// What is in quotes, and an address on the web, is always part of the name.
    var isLiteral = false

    static func all(in characters: [Character]) -> [Token] {
        var tokens: [Token] = []
        var start = 0
        while start < characters.count {
            guard !characters[start].isWhitespace else {
                start += 1
                continue
            }
            let token = Token(in: characters, at: start)
            tokens.append(token)
            start = token.range.upperBound
        }
        markQuotes(in: &tokens)
        markAddresses(in: &tokens)
        return tokens
    }

    private init(in characters: [Character], at start: Int) {
        func isDigit(_ index: Int) -> Bool {
            index < characters.count && characters[index].isASCII && characters[index].isNumber
        }
        func isLetter(_ index: Int) -> Bool { index < characters.count && characters[index].isLetter }
        func isApostrophe(_ index: Int) -> Bool { isLetter(index + 1) && "'’".contains(characters[index]) }
        var end = start + 1
        if isDigit(start) {
            kind = .digits
            while isDigit(end) { end += 1 }
        } else if isLetter(start) {
            kind = .word
            while isLetter(end) || isApostrophe(end) { end += 1 }
        } else {
            kind = .symbol
        }
        range = start..<end
        let kept = kind == .word ? characters[range].filter(\.isLetter) : Array(characters[range])
        text = String(kept).lowercased()
        isJoined = start > 0 && !characters[start - 1].isWhitespace
        isPossessive = range.count > 2 && isApostrophe(end - 2)
    }

    private static func markQuotes(in tokens: inout [Token]) {
        let marks = tokens.indices.filter { ["\"", "“", "”"].contains(tokens[$0].text) }
        for pair in 0..<marks.count / 2 {
            for index in marks[2 * pair]...marks[2 * pair + 1] { tokens[index].isLiteral = true }
        }
    }

    private static func markAddresses(in tokens: inout [Token]) {
        for start in tokens.indices where ["http", "https", "www"].contains(tokens[start].text) {
            guard !tokens[start].isLiteral else { continue }
            let end = tokens[(start + 1)...].firstIndex(where: { !$0.isJoined }) ?? tokens.count
            for index in start..<end { tokens[index].isLiteral = true }
        }
    }
}
