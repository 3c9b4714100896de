import Glibc

/// Cuts a stream of bytes into lines, holding no more than one line's limit in memory.
package struct LineFramer {
    package struct Frame: Equatable {
        /// Counted from 1, blank lines included.
        package let number: Int
        /// Nil for a line over the limit.
        package let bytes: ArraySlice<UInt8>?
        /// The stream ended before the line did.
        package let isUnterminated: Bool

        package func line() throws -> Line { try Line(json: json()) }

        package func json() throws -> JSON {
            guard let bytes else { throw Fault("longer than the limit of \(Line.maximumBytes >> 20) MiB") }
            do {
                return try JSON(parsing: bytes)
            } catch  where isUnterminated && bytes.first == UInt8(ascii: "{") {
                throw Fault("\(error); the last line looks cut off")
            }
        }

    }

    private static let byteOrderMark: [UInt8] = [0xEF, 0xBB, 0xBF]

    private var partial: [UInt8] = []
    private var isOverLimit = false
    private var number = 0

    package init() {}

    /// The lines that `chunk` completes, less the blank ones.
    package mutating func push(_ chunk: [UInt8]) -> [Frame] {
        var frames: [Frame] = []
        frames.reserveCapacity(chunk.count / 96)
        var rest = chunk[...]
        while let end = Self.newline(in: rest) {
            if let frame = complete(with: rest[..<end], isUnterminated: false) { frames.append(frame) }
            rest = rest[(end + 1)...]
        }
        hold(rest)
        return frames
    }

    /// The last line, if the stream ended without a line break.
    package mutating func finish() -> Frame? { complete(with: [], isUnterminated: true) }

    private mutating func hold(_ bytes: ArraySlice<UInt8>) {
        // The slack leaves room for a byte-order mark and a carriage return.
        if partial.count + bytes.count > Line.maximumBytes + 4 {
            isOverLimit = true
            partial = []
        }
        if !isOverLimit { partial += bytes }
    }

    private mutating func complete(with tail: ArraySlice<UInt8>, isUnterminated: Bool) -> Frame? {
        number += 1
        var bytes = tail
        if !partial.isEmpty {
            hold(tail)
            bytes = partial[...]
            partial = []
        }
        if bytes.first == 0xEF, bytes.starts(with: Self.byteOrderMark) { bytes = bytes.dropFirst(3) }
        if bytes.last == UInt8(ascii: "\r") { bytes = bytes.dropLast() }
        let isTooLong = isOverLimit || bytes.count > Line.maximumBytes
        isOverLimit = false
        guard isTooLong || bytes.contains(where: { $0 > UInt8(ascii: " ") }) else { return nil }
        return Frame(number: number, bytes: isTooLong ? nil : bytes, isUnterminated: isUnterminated)
    }

    private static func newline(in bytes: ArraySlice<UInt8>) -> Int? {
        bytes.withUnsafeBytes { buffer in
            guard let base = buffer.baseAddress, let found = memchr(base, 10, buffer.count) else { return nil }
            return bytes.startIndex + (UnsafeRawPointer(found) - base)
        }
    }
}
