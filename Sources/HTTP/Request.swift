import Bus
import Text

package struct Request: Sendable {
    package var url: String
    package var timeout: Span
    /// The most bytes that the reply may have, once unpacked.
    package var limit: Int
    /// Nil means GET, or POST where there is a body.
    package var method: String?
    package var headers: [String: String] = [:]
    package var body: String?
    package var credentials: (user: String, password: String)?

    package init(_ url: String, query: [(String, String)] = [], timeout: Span, limit: Int = 4 << 20) {
        self.url = query.isEmpty ? url : url + (url.contains("?") ? "&" : "?") + Self.form(query)
        self.timeout = timeout
        self.limit = limit
    }

    /// Fields as a query string or a form body has them.
    package static func form(_ fields: [(String, String)]) -> String {
        fields.map { "\($0.percentEncoded)=\($1.percentEncoded)" }.joined(separator: "&")
    }

    /// The only part of a URL that may be shown, since the rest can hold a key.
    package var host: String { url.urlHost }
}

package struct Response: Sendable {
    package let status: Int
    /// By lower-case name.
    package let headers: [String: String]
    package let body: [UInt8]
    package let retryAfter: Span?

    package var isSuccess: Bool { (200..<300).contains(status) }
}

extension String {
    package var percentEncoded: String {
        utf8.map { byte in
            let character = Character(Unicode.Scalar(byte))
            let isPlain = byte < 0x80 && (character.isLetter || character.isNumber || "-._~,".contains(character))
            return isPlain ? String(character) : "%" + String(0x100 + Int(byte), radix: 16, uppercase: true).dropFirst()
        }.joined()
    }
}
