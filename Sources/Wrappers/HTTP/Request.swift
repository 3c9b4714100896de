import Bus
import CCurl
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
    /// In place of `body`, for one that is no text.
    package var binaryBody: [UInt8]?
    package var followsRedirects = true
    /// Without it, the credentials go as Basic authentication, unasked.
    package var usesDigest = false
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
    /// Where it came from, after any redirects.
    package let url: String
    package let status: Int
    /// By lower-case name.
    package let headers: [String: String]
    package let body: [UInt8]
    package let retryAfter: Span?

    /// The charset that the server declares for the body.
    package var charset: String? { headers["content-type"]?.charsetParameter }

    package var text: String { String(savedAs: body, declared: charset) }

    /// How long to leave the server alone after a refusal.
    package var wait: Span { retryAfter ?? (status == 429 ? .minutes(10) : .zero) }

    /// The body for a reader that takes bytes and expects UTF-8. One in UTF-8 is left alone, since iCalendar folds its
    /// lines in the middle of a character.
    package var bodyInUTF8: [UInt8] { (charset.map(String.isUsualCharset) ?? true) ? body : Array(text.utf8) }

    /// For how long it may be used, by its `Expires`. That is counted from the server's own `Date`, since the clocks may differ.
    package var lifetime: Span? {
        func time(_ name: String) -> Instant? {
            headers[name].map { curl_getdate($0, nil) }.flatMap { $0 < 0 ? nil : Instant(seconds: $0) }
        }
        return time("expires").map { max(.zero, $0 - (time("date") ?? Timestamp.now.instant)) }
    }

    package var isSuccess: Bool { (200..<300).contains(status) }
}
