import Bus

/// The SMS by which a carrier says that an MMS can be fetched: a WAP push with an M-Notification.ind in it.
package struct MMSNotice {
    package private(set) var sender = ""
    package private(set) var expires: Instant?

    /// Nil for any other data.
    package init?(_ bytes: [UInt8], at now: Instant) {
        var rest = bytes.dropFirst()
        func length() -> Int {
            var value = 0
            while let byte = rest.popFirst(), value < 1 << 20 {
                value = value << 7 | Int(byte & 0x7F)
                if byte < 0x80 { break }
            }
            return value
        }
        guard rest.popFirst() == 0x06 else { return nil }
        let headers = length()
        rest = rest.dropFirst(headers)
        guard rest.starts(with: [0x8C, 0x82]) else { return nil }
        while let field = rest.popFirst(), let first = rest.first {
            // A value is one byte with its top bit set, a text, or a length and so many bytes.
            if first < 32 { rest.removeFirst() }
            let size =
                switch first {
                case 0x80...: 1
                case 32...: rest.prefix { $0 != 0 }.count + 1
                case 31: length()
                default: Int(first)
                }
            let value = rest.prefix(size)
            rest = rest.dropFirst(size)
            if field == 0x89, value.first == 0x80 {
                sender = String(
                    decoding: value.dropFirst().drop { $0 < 32 || $0 >= 0x7F }.prefix { $0 != 0 }, as: UTF8.self)
            } else if field == 0x88, value.count > 2 {
                let seconds = value.dropFirst(2).suffix(4).reduce(0) { $0 << 8 | Int($1) }
                expires = value.first == 0x80 ? Instant(seconds: seconds) : now + .seconds(seconds)
            }
        }
    }
}
