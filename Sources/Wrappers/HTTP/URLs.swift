import CCurl
import Text

/// What depends on how libcurl reads a URL is asked of libcurl, so that no check can disagree with a connection.
extension String {
    /// Whether a URL names this machine itself.
    package var isLoopbackURL: Bool {
        guard let host = Self.part(CURLUPART_HOST, of: [self])?.lowercased() else { return false }
        let isIPv4 = host.allSatisfy { $0.isASCII && ($0.isNumber || $0 == ".") }
        return host == "localhost" || host == "[::1]" || (isIPv4 && host.hasPrefix("127."))
    }

    /// Where this link leads from the page at `base`.
    package func url(relativeTo base: String) -> String? { Self.part(CURLUPART_URL, of: [base, self]) }

    /// A part of the last URL. Each is read as a link from the one before it.
    private static func part(_ part: CURLUPart, of urls: [String]) -> String? {
        let parser = curl_url()
        var result: UnsafeMutablePointer<CChar>?
        defer {
            curl_free(result)
            curl_url_cleanup(parser)
        }
        for url in urls {
            let code = curl_url_set(
                parser, CURLUPART_URL, url.replacing(" ", with: "%20"), UInt32(CURLU_NON_SUPPORT_SCHEME))
            guard code == CURLUE_OK else { return nil }
        }
        curl_url_get(parser, part, &result, 0)
        return result.map { String(cString: $0) }
    }
}
