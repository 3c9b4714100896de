import CLinux
import Glibc

/// Turns a stream of bytes in some charset into UTF-8, by libc's `iconv`.
package final class Iconv {
    private static let replacement = Array("\u{FFFD}".utf8)

    private let handle: iconv_t
    /// The start of a character that the next chunk completes.
    private var held: [UInt8] = []

    /// Nil if libc does not know the charset.
    package init?(from charset: String) {
        // A slash would start one of iconv's own options, and an empty name means the locale's charset.
        guard !charset.isEmpty, !charset.contains("/"), let handle = iconv_open("UTF-8", charset),
            Int(bitPattern: handle) != -1
        else { return nil }
        self.handle = handle
    }

    deinit { iconv_close(handle) }

    /// Converts the next chunk. `stray` says what stands for a byte that belongs to no character.
    package func convert(_ chunk: [UInt8], isLast: Bool, stray: (UInt8) -> [UInt8]? = { _ in nil }) -> [UInt8] {
        var input = held + chunk
        var output: [UInt8] = []
        var position = 0
        held = []
        while position < input.count {
            let failure = step(&input, from: &position, into: &output)
            if failure == EINVAL, !isLast {
                held = Array(input[position...])
                break
            }
            if failure == EINVAL || failure == EILSEQ {
                output += stray(input[position]) ?? Self.replacement
                position += 1
            }
        }
        return output
    }

    /// Converts up to one buffer's worth, and returns the `errno` that stopped it, if any did.
    private func step(_ input: inout [UInt8], from position: inout Int, into output: inout [UInt8]) -> Int32? {
        input.withUnsafeMutableBytes { bytes in
            withUnsafeTemporaryAllocation(byteCount: 1024, alignment: 1) { buffer in
                var source = bytes.baseAddress?.advanced(by: position).assumingMemoryBound(to: CChar.self)
                var target = buffer.baseAddress?.assumingMemoryBound(to: CChar.self)
                var unread = bytes.count - position
                var room = buffer.count
                let failure = iconv(handle, &source, &unread, &target, &room) == -1 ? errno : nil
                position = bytes.count - unread
                output += buffer.prefix(buffer.count - room)
                return failure
            }
        }
    }
}
