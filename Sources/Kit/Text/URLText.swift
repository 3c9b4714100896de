/// Takes a setting's URL apart to show it or to keep its password out of sight. These are also used by programs that do not
/// link libcurl, and on addresses that it refuses, such as one with an `@` in its user's name.
extension String {
    /// In lower case, if this starts as a URL does.
    package var urlScheme: String? {
        let scheme = prefix { $0.isASCII && ($0.isLetter || $0.isNumber || $0 == "+") }
        return !scheme.isEmpty && self[scheme.endIndex...].hasPrefix("://") ? scheme.lowercased() : nil
    }

    /// A URL's host and port, without its credentials, path or query.
    package var urlHost: String { String(authority.split(separator: "@").last ?? "") }

    /// All that follows the host.
    package var urlPath: Substring { self[authority.endIndex...] }

    package var urlCredentials: (user: String, password: String)? {
        guard let end = authority.lastIndex(of: "@") else { return nil }
        let parts = authority[..<end].split(separator: ":", maxSplits: 1, omittingEmptySubsequences: false)
        return (String(parts[0]).percentDecoded, parts.dropFirst().joined().percentDecoded)
    }

    package var withoutCredentials: String { self[..<authority.startIndex] + urlHost + urlPath }

    private var authority: Substring { dropFirst(urlScheme.map { $0.count + 3 } ?? 0).prefix { !"/?#".contains($0) } }

    package var isMailAddress: Bool {
        let parts = split(separator: "@", omittingEmptySubsequences: false)
        return parts.count == 2 && !parts.contains("") && self == printable
            && !contains { $0.isWhitespace || "<>,\"".contains($0) }
            && parts[1].allSatisfy { $0.isNameCharacter || $0 == "." }
    }

}

extension String {
    package var percentEncoded: String {
        utf8.map { byte in
            let character = Character(Unicode.Scalar(byte))
            let isPlain = byte < 0x80 && (character.isLetter || character.isNumber || "-._~,".contains(character))
            return isPlain ? String(character) : "%" + String(0x100 + Int(byte), radix: 16, uppercase: true).dropFirst()
        }.joined()
    }

    package var percentDecoded: String {
        var bytes = [UInt8]()
        var rest = utf8[...]
        while let byte = rest.popFirst() {
            let digits = byte == UInt8(ascii: "%") ? String(decoding: rest.prefix(2), as: UTF8.self) : ""
            let escaped = digits.count == 2 && digits.allSatisfy(\.isHexDigit) ? UInt8(digits, radix: 16) : nil
            bytes.append(escaped ?? byte)
            if escaped != nil { rest = rest.dropFirst(2) }
        }
        return String(decoding: bytes, as: UTF8.self)
    }
}

extension StringProtocol {
    /// The fields of a URL's query or of a posted form. Where a name is repeated, the first counts.
    package var formFields: [String: String] {
        let pairs = split(separator: "&").map {
            $0.split(separator: "=", maxSplits: 1).map { String($0).percentDecoded }
        }
        return Dictionary(pairs.filter { $0.count == 2 }.map { ($0[0], $0[1]) }) { first, _ in first }
    }
}
