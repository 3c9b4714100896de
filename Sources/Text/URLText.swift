extension String {
    /// In lower case, if this starts as a URL does.
    package var urlScheme: String? {
        let scheme = prefix { $0.isASCII && ($0.isLetter || $0 == "+") }
        return !scheme.isEmpty && self[scheme.endIndex...].hasPrefix("://") ? scheme.lowercased() : nil
    }

    /// A URL's host and port, without its credentials, path or query.
    package var urlHost: String {
        let authority = dropFirst(urlScheme.map { $0.count + 3 } ?? 0).prefix { !"/?#".contains($0) }
        return String(authority.split(separator: "@").last ?? "")
    }

    /// Whether a URL names this machine itself.
    package var isLoopbackURL: Bool {
        let authority = urlHost.lowercased()
        let host = authority.hasPrefix("[") ? authority.prefix { $0 != "]" } : authority.prefix { $0 != ":" }
        return host == "localhost" || host == "[::1"
            || (host.hasPrefix("127.") && host.allSatisfy { $0.isNumber || $0 == "." })
    }
}
