import Bus
import Text

extension JSON {
    /// Reads a file that a person may have edited. The parser tells only that a text is broken, so the place is then looked for.
    init(inFile text: some StringProtocol, fromLine firstLine: Int = 1) throws {
        do {
            try self.init(parsing: String(text))
        } catch {
            var search = MistakeSearch(bytes: Array(text.utf8))
            guard let expected = search.firstMistake() else { throw error }
            let before = search.bytes[..<search.position].split(separator: 10, omittingEmptySubsequences: false)
            let column = String(decoding: before.last ?? [], as: UTF8.self).count + 1
            throw Fault(tr("line \(firstLine + before.count - 1), column \(column): expected \(expected)"))
        }
    }
}

/// Follows a text's brackets, commas and quotes up to the first that is out of place.
private struct MistakeSearch {
    private enum Next { case value, key, separator }

    let bytes: [UInt8]
    private(set) var position = 0
    private var closers: [Character] = []

    init(bytes: [UInt8]) { self.bytes = bytes }

    private var current: Character? { position < bytes.count ? Character(Unicode.Scalar(bytes[position])) : nil }

    /// What was expected at `position`. Nil if the text has the shape of JSON.
    mutating func firstMistake() -> String? {
        var next = Next.value
        while true {
            skipSpace()
            switch next {
            case .key:
                guard current == "\"" else { return tr("a name in double quotes") }
                guard takeText() else { return tr("a closing quote") }
                guard take(":") else { return "\":\"" }
                next = .value
            case .value where current == "[" || current == "{":
                let closer: Character = current == "[" ? "]" : "}"
                position += 1
                if take(closer) {
                    next = .separator
                } else {
                    closers.append(closer)
                    next = closer == "]" ? .value : .key
                }
            case .value where current == "\"":
                guard takeText() else { return tr("a closing quote") }
                next = .separator
            case .value:
                guard takeWord() else { return tr("a value") }
                next = .separator
            case .separator:
                guard let closer = closers.last else { return current == nil ? nil : tr("the end of the file") }
                if take(closer) {
                    closers.removeLast()
                } else if take(",") {
                    next = closer == "]" ? .value : .key
                } else {
                    return ["\",\"", "\"\(closer)\""].listed(tr("or"))
                }
            }
        }
    }

    private mutating func skipSpace() {
        while current?.isWhitespace == true { position += 1 }
    }

    private mutating func take(_ character: Character) -> Bool {
        skipSpace()
        guard current == character else { return false }
        position += 1
        return true
    }

    /// A text must end on the line where it begins.
    private mutating func takeText() -> Bool {
        position += 1
        while let character = current, character != "\n", character != "\r" {
            position = min(position + (character == "\\" ? 2 : 1), bytes.count)
            if character == "\"" { return true }
        }
        return false
    }

    /// A number, true, false or null.
    private mutating func takeWord() -> Bool {
        let word = bytes[position...].prefix { !" \t\r\n,]}".utf8.contains($0) }
        guard (try? JSON(parsing: word)) != nil else { return false }
        position += word.count
        return true
    }
}
