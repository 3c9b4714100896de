import CLinux
import Glibc

nonisolated(unsafe) private let unicodeLocale = newlocale(1 << LC_CTYPE, "C.UTF-8", nil)

extension Unicode.Scalar {
    /// Whether this can move a cursor, start an escape sequence or reorder the text after it.
    package var steersDisplay: Bool {
        switch value {
        case 0..<0x20, 0x7F..<0xA0, 0x2028...0x202E, 0x2066...0x2069: true
        default: false
        }
    }
}

extension StringProtocol {
    /// The text on one line, safe to put in a terminal, a log or a notification.
    package var printable: String {
        guard unicodeScalars.contains(where: \.steersDisplay) else { return String(self) }
        var result = ""
        for scalar in unicodeScalars {
            let standIn: Unicode.Scalar = scalar.properties.isWhitespace ? " " : "\u{FFFD}"
            result.unicodeScalars.append(scalar.steersDisplay ? standIn : scalar)
        }
        return result
    }

    /// Like `printable`, but line breaks stay.
    package var printableLines: String { String(self).lines.map(\.printable).joined(separator: "\n") }

    /// For XML, HTML or Pango, outside attributes.
    package var escapedAsMarkup: String {
        let entities: [Unicode.Scalar: String] = ["&": "&amp;", "<": "&lt;", ">": "&gt;"]
        return unicodeScalars.map { entities[$0] ?? String($0) }.joined()
    }

    /// With spaces after it, up to `width` cells.
    package func padded(to width: Int) -> String {
        self + String(repeating: " ", count: Swift.max(0, width - displayWidth))
    }

    /// How many terminal cells the text takes.
    package var displayWidth: Int {
        if utf8.allSatisfy({ $0 < 0x80 }) { return utf8.count }
        let previous = uselocale(unicodeLocale)
        defer { uselocale(previous) }
        return unicodeScalars.reduce(0) { $0 + Int(abs(wcwidth(wchar_t($1.value)))) }
    }

    /// In lines of at most `width` cells, as far as its words allow.
    package func wrapped(to width: Int) -> [String] {
        guard displayWidth > width else { return [String(self)] }
        return split(separator: " ").reduce(into: []) { lines, word in
            if let last = lines.last, last.displayWidth + 1 + word.displayWidth <= width {
                lines[lines.count - 1] += " " + word
            } else {
                lines.append(String(word))
            }
        }
    }

    package func shortened(to limit: Int) -> String {
        let kept = unicodeScalars.prefix(limit + 1)
        return kept.count <= limit ? String(self) : String(String.UnicodeScalarView(kept.prefix(limit - 1))) + "…"
    }
}

extension Int {
    package func padded(to width: Int) -> String {
        let digits = String(self)
        return String(repeating: "0", count: Swift.max(0, width - digits.utf8.count)) + digits
    }

    /// "1 event" or "2 events", for logs and statuses, which are in English.
    package func counting(_ noun: String) -> String { "\(self) \(noun)\(self == 1 ? "" : "s")" }
}

extension Double {
    package func rounded(places: Int) -> Double {
        let scale = pow(10, Double(places))
        let scaled = self * scale
        return scaled.isFinite ? scaled.rounded() / scale : self
    }

    /// The shortest text that reads back as this number, with no `.0` on a whole one.
    package var shortText: String {
        if let whole = Int(exactly: self), whole.magnitude < 1 << 53 { return String(whole) }
        return description
    }
}

extension Array where Element == String {
    /// "a", "a or b", "a, b or c".
    package func listed(_ conjunction: String) -> String {
        guard let last, count > 1 else { return first ?? "" }
        return "\(dropLast().joined(separator: ", ")) \(conjunction) \(last)"
    }
}

extension String {
    package var hasLineBreak: Bool {
        unicodeScalars.contains {
            (10...13).contains($0.value) || $0.value == 0x85 || (0x2028...0x2029).contains($0.value)
        }
    }

    /// With its first letter in upper case, to stand alone as a label.
    package var capitalised: String { prefix(1).uppercased() + dropFirst() }
}

extension String {
    /// In quotes, and with an apostrophe first if a spreadsheet would take it for a formula.
    package var asSpreadsheetText: String {
        if utf8.first.map({ $0 >= 0x30 && $0 != 0x3D && $0 != 0x40 }) == true,
            utf8.allSatisfy({ (0x20..<0x7F).contains($0) && $0 != 0x22 })
        {
            return "\"\(self)\""
        }
        let scalars = printable.unicodeScalars
        let isFormula = scalars.first { !$0.properties.isWhitespace }.map("=+-@＝＋－＠".unicodeScalars.contains) ?? false
        return "\"" + (isFormula ? "'" : "") + scalars.map { $0 == "\"" ? "\"\"" : String($0) }.joined() + "\""
    }
}
