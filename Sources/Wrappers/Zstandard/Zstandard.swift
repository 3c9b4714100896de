import Bus
internal import CZstd

package enum Zstandard {
    package static func compress(_ bytes: [UInt8]) -> [UInt8] {
        let room = ZSTD_compressBound(bytes.count)
        return [UInt8](unsafeUninitializedCapacity: room) { buffer, count in
            count = ZSTD_compress(buffer.baseAddress, room, bytes, bytes.count, 3)
            precondition(ZSTD_isError(count) == 0, "there is room for the worst case")
        }
    }

    package static func expand(_ bytes: [UInt8]) throws -> [UInt8] {
        let size = ZSTD_getFrameContentSize(bytes, bytes.count)
        guard size <= 1 << 28 else { throw Fault("a part of the history is unreadable") }
        return try [UInt8](unsafeUninitializedCapacity: Int(size)) { buffer, count in
            guard ZSTD_decompress(buffer.baseAddress, Int(size), bytes, bytes.count) == size else {
                throw Fault("a part of the history is unreadable")
            }
            count = Int(size)
        }
    }
}
