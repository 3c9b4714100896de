import Bus
import Linux
import Notation
import Text

/// A file of `key = value` lines. Changing one keeps the others, and the comments, as they are.
package struct ConfigFile: Sendable {
    package struct Entry: Sendable {
        package let key: String
        package let value: String
        package let line: Int
    }

    package let path: String
    private var lines: [String]

    package init(path: String) throws {
        try self.init(path: path, text: Files.textIfPresent(at: path, limit: 1 << 20) ?? "")
    }

    package init(path: String, text: String) {
        self.path = path
        lines = text.lines.map(String.init)
        if lines.last == "" { lines.removeLast() }
    }

    package var entries: [Entry] { lines.enumerated().compactMap { Self.entry($1, line: $0 + 1) } }

    /// The numbers of the lines that are neither an entry, a comment nor blank.
    package var strayLines: [Int] {
        lines.enumerated().filter { !Scanner($1).isAtEnd && Self.entry($1, line: 0) == nil }.map { $0.offset + 1 }
    }

    /// Where a key is repeated, the last one counts.
    package func entry(_ key: String) -> Entry? { entries.last { $0.key.folded == key.folded } }

    /// Nil removes the key.
    package mutating func set(_ key: String, to value: String?) {
        let old = entries.filter { $0.key.folded == key.folded }.map { $0.line - 1 }
        for index in old.reversed() { lines.remove(at: index) }
        guard let value else { return }
        let plain = "\(key) = \(value)"
        let line = Self.entry(plain, line: 0)?.value == value ? plain : "\(key) = \(value.quoted)"
        lines.insert(line, at: old.first ?? lines.endIndex)
    }

    package var text: String { lines.map { $0 + "\n" }.joined() }

    package func save() throws { try Files.replace(path, with: text) }

    private static func entry(_ text: String, line: Int) -> Entry? {
        var scanner = Scanner(text)
        guard !scanner.isAtEnd, let key = scanner.take(while: { $0 != "=" })?.trimmed, scanner.take("=") else {
            return nil
        }
        var quoted = scanner
        if let value = try? quoted.takeQuoted(), quoted.isAtEnd { return Entry(key: key, value: value, line: line) }
        var words: [String] = []
        while !scanner.isAtEnd {
            let start = words.isEmpty ? scanner.next : scanner.position
            _ = scanner.take { !$0.isWhitespace }
            words.append(scanner.text(from: start))
        }
        return Entry(key: key, value: words.joined(), line: line)
    }
}
