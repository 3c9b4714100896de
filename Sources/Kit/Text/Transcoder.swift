/// Turns a stream that may be UTF-16 into UTF-8, chunk by chunk. Anything else passes through.
package struct Transcoder {
    private enum Encoding { case undecided, bytes, littleEndian, bigEndian }

    private var encoding = Encoding.undecided
    private var held: [UInt8] = []

    package init() {}

    package mutating func push(_ chunk: [UInt8]) -> [UInt8] {
        if encoding == .bytes { return chunk }
        held += chunk
        if encoding == .undecided {
            guard held.count >= 2 else { return [] }
            switch (held[0], held[1]) {
            case (0xFF, 0xFE), (1..<0x80, 0): encoding = .littleEndian
            case (0xFE, 0xFF), (0, 1..<0x80): encoding = .bigEndian
            default:
                encoding = .bytes
                return finish()
            }
        }
        let (high, low) = encoding == .bigEndian ? (0, 1) : (1, 0)
        var units = stride(from: 0, to: held.count - 1, by: 2).map {
            UInt16(held[$0 + high]) << 8 | UInt16(held[$0 + low])
        }
        if let last = units.last, UTF16.isLeadSurrogate(last) { units.removeLast() }
        held.removeFirst(units.count * 2)
        return Array(String(decoding: units, as: UTF16.self).utf8)
    }

    /// The bytes left over at the end of the stream.
    package mutating func finish() -> [UInt8] {
        defer { held = [] }
        return held
    }
}
