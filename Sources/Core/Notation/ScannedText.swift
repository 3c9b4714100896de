import Text

/// One line of text, sorted once into the kinds of character that a scanner asks about. The parser tries many readings of
/// each word, and asking Unicode each time would take most of its time.
final class ScannedText: Sendable {
    struct Letter {
        /// In lower case if it is ASCII, a space for any space, and else 0.
        let code: UInt8
        let isLetter: Bool
        /// Whether it is neither a space nor the punctuation that ends a token.
        let isInToken: Bool

        init(_ character: Character) {
            let ascii = character.utf8.count == 1 ? character.utf8.first : nil
            code = character.isWhitespace ? 32 : ascii?.inLowerCase ?? 0
            isLetter = character.isLetter
            isInToken = Scanner.isInToken(character)
        }

        var isDigit: Bool { code &- 48 < 10 }
    }

    private static let asciiLetters = (0..<128 as Range<UInt8>).map { Letter(Character(Unicode.Scalar($0))) }

    let text: String
    let letters: [Letter]
    /// Nil where each character is one byte of the text.
    private let characters: [Character]?
    private let bytes: [UInt8]

    init(_ text: String) {
        self.text = text
        bytes = Array(text.utf8)
        // A carriage return and the line feed after it are one character.
        characters = bytes.allSatisfy { $0 < 0x80 && $0 != 13 } ? nil : Array(text)
        let table = Self.asciiLetters
        letters = characters?.map(Letter.init) ?? bytes.map { table[Int($0)] }
    }

    subscript(index: Int) -> Character { characters?[index] ?? Character(Unicode.Scalar(bytes[index])) }

    subscript(range: Range<Int>) -> String {
        characters.map { String($0[range]) } ?? String(decoding: bytes[range], as: UTF8.self)
    }
}
