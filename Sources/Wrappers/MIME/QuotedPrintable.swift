internal import CGMime

package enum QuotedPrintable {
    package static func decode(_ bytes: [UInt8]) -> [UInt8] {
        var state: Int32 = 0
        var saved: UInt32 = 0
        return [UInt8](unsafeUninitializedCapacity: bytes.count + 3) { buffer, count in
            count = g_mime_encoding_quoted_decode_step(bytes, bytes.count, buffer.baseAddress, &state, &saved)
        }
    }
}
