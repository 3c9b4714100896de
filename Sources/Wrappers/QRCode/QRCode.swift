import Bus
internal import CQREncode

/// A text as a square of dark and light modules, with the light margin that a scanner needs.
package struct QRCode: Sendable {
    private static let margin = 4

    /// True is dark.
    package let rows: [[Bool]]

    package init(_ text: String) throws {
        guard let code = QRcode_encodeString8bit(text, 0, QR_ECLEVEL_L) else {
            throw Fault("the text is too long for a QR code")
        }
        defer { QRcode_free(code) }
        let inside = 0..<Int(code.pointee.width)
        let whole = -Self.margin..<inside.count + Self.margin
        rows = whole.map { y in
            whole.map { x in
                inside.contains(x) && inside.contains(y) && code.pointee.data[y * inside.count + x] & 1 == 1
            }
        }
    }

    /// Two rows to a line. The colours are stated, since many scanners cannot read light on dark.
    package var terminalText: String {
        stride(from: 0, to: rows.count, by: 2).map { y in
            let cells = rows.indices.map { x in
                switch (rows[y][x], y + 1 < rows.count && rows[y + 1][x]) {
                case (true, true): "█"
                case (true, false): "▀"
                case (false, true): "▄"
                case (false, false): " "
                }
            }
            return "\u{1B}[30;107m" + cells.joined() + "\u{1B}[0m\n"
        }
        .joined()
    }

    /// The dark modules as the outline of an SVG path, with one unit to a module.
    package var svgPath: String {
        var path = ""
        for (y, row) in rows.enumerated() {
            for (x, isDark) in row.enumerated() where isDark { path += "M\(x) \(y)h1v1h-1z" }
        }
        return path
    }
}
