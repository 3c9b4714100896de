import MIME
import Text

/// One line of a vCard of version 2.1, 3 or 4, with its value decoded as its own parameters say.
struct CardProperty {
    /// The property's name and then its parameters' names and values, in upper case.
    let parameters: [Substring]
    let value: String
    /// Where it stands in the file's narrowed bytes, with its line ends.
    let range: Range<Int>

    /// The name without the group that may stand before it.
    var key: Substring? { parameters.first?.split(separator: ".").last }

    var group: Substring? { parameters.first?.split(separator: ".").dropLast().first }

    /// Version 4 gives `PREF` a number, and the older ones only have it or not.
    var preference: Int {
        guard let index = parameters.firstIndex(of: "PREF") else { return 101 }
        return parameters.dropFirst(index + 1).first.flatMap { Int($0) } ?? 1
    }

    /// For a `TEL`, without any extension.
    func number(by plan: NumberPlan) -> String { plan.canonical(String(value.prefix { $0 != ";" })) }

    static func all(in file: [UInt8]) -> [CardProperty] {
        unfolded(file.narrowed).map { CardProperty($0.bytes, at: $0.range, isInUTF8: file.wideCharset != nil) }
    }

    private init(_ line: [UInt8], at range: Range<Int>, isInUTF8: Bool) {
        self.range = range
        let head = Self.head(of: line)
        parameters = String(savedAs: Array(head)).uppercased().split { ";,=\"".contains($0) }
        let charset = parameters.drop { $0 != "CHARSET" }.dropFirst().first.map(String.init)
        let bytes = Array(line[head.endIndex...].dropFirst())
        if parameters.contains("QUOTED-PRINTABLE") {
            value = String(savedAs: QuotedPrintable.decode(bytes), declared: charset).trimmed
        } else {
            value = String(savedAs: bytes, declared: isInUTF8 ? nil : charset).trimmed
        }
    }

    /// What stands before the first colon that is not in quotes.
    private static func head(of line: [UInt8]) -> ArraySlice<UInt8> {
        var isQuoted = false
        return line.prefix { byte in
            if byte == UInt8(ascii: "\"") { isQuoted.toggle() }
            return isQuoted || byte != UInt8(ascii: ":")
        }
    }

    private static func unfolded(_ bytes: [UInt8]) -> [(bytes: [UInt8], range: Range<Int>)] {
        func endsInSoftBreak(_ line: [UInt8]) -> Bool {
            line.last == UInt8(ascii: "=")
                && String(decoding: head(of: line), as: UTF8.self).uppercased().contains("QUOTED-PRINTABLE")
        }
        var lines: [(bytes: [UInt8], range: Range<Int>)] = []
        var start = 0
        while start < bytes.count {
            let piece = bytes[start...].prefix { $0 != 10 && $0 != 13 }
            let end = min(bytes.count, piece.endIndex + (bytes[piece.endIndex...].starts(with: [13, 10]) ? 2 : 1))
            if let last = lines.indices.last, endsInSoftBreak(lines[last].bytes) {
                lines[last].bytes.removeLast()
                lines[last].bytes += piece
            } else if let last = lines.indices.last, piece.first == 32 || piece.first == 9 {
                lines[last].bytes += piece.dropFirst()
            } else {
                lines.append((Array(piece), start..<end))
            }
            lines[lines.count - 1].range = lines[lines.count - 1].range.lowerBound..<end
            start = end
        }
        return lines
    }
}
