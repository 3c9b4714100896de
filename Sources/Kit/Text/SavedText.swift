extension String {
    /// Servers and phones put these names on UTF-8 too, so they say no more than the absence of a name does.
    package static func isUsualCharset(_ name: String) -> Bool {
        ["utf-8", "utf8", "us-ascii", "ascii", "iso-8859-1", "latin1", "windows-1252"].contains(name.lowercased())
    }

    /// Reads what a person or another program has saved. The bytes are in the `declared` charset if there is one, and else in UTF-16 or
    /// UTF-8, where a byte that is not UTF-8 is Windows-1252. The result has no byte-order mark, and its lines end in `\n`.
    package init(savedAs bytes: [UInt8], declared: String? = nil) {
        let named = declared.flatMap { Self.isUsualCharset($0) ? nil : Iconv(from: $0) }
        let text: String
        if let converter = named ?? bytes.wideCharset.flatMap(Iconv.init) {
            text = String(decoding: converter.convert(bytes, isLast: true), as: UTF8.self)
        } else if let valid = String(validating: bytes, as: UTF8.self) {
            text = valid
        } else {
            let western = Iconv(from: "WINDOWS-1252")
            let mended = Iconv(from: "UTF-8")?.convert(bytes, isLast: true) { western?.convert([$0], isLast: true) }
            text = String(decoding: mended ?? bytes, as: UTF8.self)
        }
        self = text.withPlainLineEnds
    }

    /// The text with `\n` at the end of each line, and without byte-order marks or DOS's end-of-file mark.
    package var withPlainLineEnds: String {
        guard utf8.contains(where: { $0 == 0x0D || $0 == 0xEF || $0 == 0x1A }) else { return self }
        var result = UnicodeScalarView()
        var isAfterReturn = false
        for scalar in unicodeScalars where scalar != "\u{FEFF}" {
            if !(isAfterReturn && scalar == "\n") { result.append(scalar == "\r" ? "\n" : scalar) }
            isAfterReturn = scalar == "\r"
        }
        if result.last == "\u{1A}" { result.removeLast() }
        return String(result)
    }

    /// What a C function has left in a buffer.
    package init(upToNUL buffer: [CChar]) {
        self.init(decoding: buffer.prefix { $0 != 0 }.map(UInt8.init(bitPattern:)), as: UTF8.self)
    }

    package var lines: [Substring] { split(separator: "\n", omittingEmptySubsequences: false) }
}

extension [UInt8] {
    /// The name of the UTF-16 that these bytes start in, with a byte-order mark or with an ASCII character.
    package var wideCharset: String? {
        guard count >= 2 else { return nil }
        switch (self[0], self[1]) {
        case (0xFF, 0xFE), (1..<0x80, 0): return "UTF-16LE"
        case (0xFE, 0xFF), (0, 1..<0x80): return "UTF-16BE"
        default: return nil
        }
    }

    /// The bytes with one for each ASCII character. Mail, iCalendar and vCards are cut up before they are decoded.
    package var narrowed: [UInt8] { wideCharset.flatMap(Iconv.init)?.convert(self, isLast: true) ?? self }
}

extension String {
    /// The charset that a media type names, as in `text/html; charset=utf-8`.
    package var charsetParameter: String? {
        let parameters = split(separator: ";").map { $0.lowercased().filter { !" \t\"'".contains($0) } }
        return parameters.first { $0.hasPrefix("charset=") }.map { String($0.dropFirst("charset=".count)) }
    }
}
