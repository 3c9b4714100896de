import Text

/// Turns the chunks of a log that was saved in UTF-16, or with bare carriage returns, into what the bus would carry.
package struct SavedLog {
    /// The bytes that have come so far, until there are enough of them to tell the charset.
    private var start: [UInt8]? = []
    private var converter: Iconv?
    private var endsLinesInReturn: Bool?

    package init() {}

    package mutating func normalise(_ chunk: [UInt8], isLast: Bool) -> [UInt8] {
        var bytes = chunk
        if let start {
            bytes = start + chunk
            self.start = bytes.count < 2 && !isLast ? bytes : nil
            guard self.start == nil else { return [] }
            converter = bytes.wideCharset.flatMap(Iconv.init)
        }
        bytes = converter?.convert(bytes, isLast: isLast) ?? bytes
        if endsLinesInReturn == nil, !bytes.isEmpty {
            endsLinesInReturn = !bytes.contains(10) && bytes.dropLast().firstRange(of: "}\r".utf8) != nil
        }
        return endsLinesInReturn == true ? bytes.map { $0 == 13 ? 10 : $0 } : bytes
    }
}
