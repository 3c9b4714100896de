extension String {
    /// Reads a file however an editor saved it: UTF-8, UTF-16 or Windows-1252, with any line ends, with or without
    /// a byte-order mark. Lines in the result end in `\n`.
    package init(savedAs bytes: [UInt8]) {
        var transcoder = Transcoder()
        let decoded = transcoder.push(bytes) + transcoder.finish()
        self.init()
        var afterReturn = false
        for scalar in String(utf8OrWindows1252: decoded).unicodeScalars where scalar != "\u{FEFF}" {
            if !(afterReturn && scalar == "\n") { unicodeScalars.append(scalar == "\r" ? "\n" : scalar) }
            afterReturn = scalar == "\r"
        }
        if unicodeScalars.last == "\u{1A}" { unicodeScalars.removeLast() }
    }

    /// Each byte that is not part of a UTF-8 character is read as Windows-1252, so a file with both still reads right.
    package init(utf8OrWindows1252 bytes: some Collection<UInt8>) {
        if let valid = String(validating: bytes, as: UTF8.self) {
            self = valid
            return
        }
        let upperControls = Array("€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8D}Ž\u{8F}\u{90}‘’“”•–—˜™š›œ\u{9D}žŸ".unicodeScalars)
        self.init()
        var rest = bytes[...]
        while let first = rest.first {
            let length = Swift.max(1, (~first).leadingZeroBitCount)
            if let character = String(validating: rest.prefix(length), as: UTF8.self) {
                self += character
                rest = rest.dropFirst(length)
            } else {
                unicodeScalars.append(first < 0xA0 ? upperControls[Int(first) - 0x80] : Unicode.Scalar(first))
                rest = rest.dropFirst()
            }
        }
    }

    /// What a C function has left in a buffer.
    package init(upToNUL buffer: [CChar]) {
        self.init(decoding: buffer.prefix { $0 != 0 }.map(UInt8.init(bitPattern:)), as: UTF8.self)
    }

    package var lines: [Substring] { split(separator: "\n", omittingEmptySubsequences: false) }
}
