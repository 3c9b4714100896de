import Bus
import Text

/// Puts a file into the form that libical reads, and refuses one that is not a whole calendar.
enum ContentLines {
    private static let depthLimit = 16

    static func tidied(_ bytes: [UInt8]) throws -> String {
        var open: [String] = []
        var text = ""
        for (line, _) in numbered(bytes) {
            let marker = line.utf8.count < 64 ? line.trimmed.uppercased() : ""
            if marker.hasPrefix("BEGIN:") {
                guard !open.isEmpty || marker == "BEGIN:VCALENDAR" else { continue }
                // An event that lacks its END would swallow the rest.
                if marker == "BEGIN:VEVENT" { text += close(&open, downTo: 1) }
                guard open.count < depthLimit else { throw Fault("its components nest more than \(depthLimit) deep") }
                open.append(String(marker.dropFirst(6)))
                text += marker + "\r\n"
            } else if marker.hasPrefix("END:") {
                if let depth = open.lastIndex(of: String(marker.dropFirst(4))) { text += close(&open, downTo: depth) }
            } else if !open.isEmpty {
                text += split(line).map { $0 + "\r\n" }.joined()
            }
        }
        guard open.isEmpty else { throw Fault("it is cut off before END:VCALENDAR") }
        guard text.isEmpty else { return text }
        let isPage = String(savedAs: Array(bytes.prefix(1000))).trimmed.hasPrefix("<")
        throw Fault(
            isPage ? "it is a web page, perhaps one to sign in on, and not a calendar" : "it has no BEGIN:VCALENDAR")
    }

    private static func close(_ open: inout [String], downTo depth: Int) -> String {
        defer { open.removeLast(open.count - depth) }
        return open[depth...].reversed().map { "END:\($0)\r\n" }.joined()
    }

    /// Each line with its number in the file. Lines are joined as bytes, since exports fold them in the middle of a character.
    static func numbered(_ bytes: [UInt8]) -> [(text: String, number: Int)] {
        var lines: [(bytes: [UInt8], number: Int)] = []
        let narrow = bytes.narrowed
        let lineEnd: UInt8 = narrow.contains(10) ? 10 : 13
        for (index, line) in narrow.split(separator: lineEnd, omittingEmptySubsequences: false).enumerated() {
            for piece in line.split(separator: 13) {
                if piece.first == 32 || piece.first == 9, !lines.isEmpty {
                    lines[lines.count - 1].bytes += piece.dropFirst()
                } else {
                    lines.append(
                        (Array(piece.starts(with: [0xEF, 0xBB, 0xBF]) ? piece.dropFirst(3) : piece), index + 1))
                }
            }
        }
        return lines.map { (String(savedAs: $0.bytes.filter { $0 != 0 }), $0.number) }
    }

    /// Mends the lines about time: libical wants their values in upper case with no stray spaces, and reads only the
    /// first 500 items of a list.
    private static func split(_ line: String) -> [String] {
        let name = String(
            decoding: line.utf8.prefix { $0 != UInt8(ascii: ":") && $0 != UInt8(ascii: ";") }.prefix(32), as: UTF8.self
        ).uppercased()
        guard ["DTSTART", "DTEND", "DURATION", "RECURRENCE-ID", "RRULE", "RDATE", "EXDATE"].contains(name),
            let colon = line.lastIndex(of: ":")
        else { return [name.hasPrefix("X-") ? name + line.dropFirst(name.count) : line] }
        let value = line[colon...].dropFirst().uppercased().filter { !$0.isWhitespace }
        let items =
            name.hasSuffix("DATE")
            ? value.split(separator: ",") : [value.split(separator: ";").joined(separator: ";")[...]]
        return items.map { "\(line[...colon])\($0)" }
    }
}
