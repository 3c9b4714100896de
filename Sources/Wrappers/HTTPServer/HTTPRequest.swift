import Bus
import Linux
import Text

/// A request that has come whole.
package struct HTTPRequest: Sendable {
    package let method: String
    package let path: String
    package let query: [String: String]
    /// By their names in lower case.
    package let headers: [String: String]
    package let cookies: [String: String]
    /// The address that it came from.
    package let peer: String
    package var body: [UInt8] = []

    package func json() throws -> JSONObject {
        guard headers["content-type"]?.lowercased().hasPrefix("application/json") == true else {
            throw Fault("the body must be application/json")
        }
        return try JSONObject(parsing: body)
    }
}

/// What a visit is answered with.
package struct HTTPResponse: Sendable {
    private static let types = [
        "html": "text/html; charset=utf-8", "js": "text/javascript; charset=utf-8", "css": "text/css; charset=utf-8",
        "svg": "image/svg+xml", "png": "image/png", "json": "application/json", "gz": "application/gzip",
    ]

    package var status: Int
    package var headers: [String: String]
    package var body: [UInt8]

    package init(_ text: String, status: Int = 200, type: String = "text/plain; charset=utf-8") {
        self.status = status
        headers = ["Content-Type": type]
        body = Array(text.utf8)
    }

    package init(json: JSONObject, status: Int = 200) {
        self.init(json.json.description, status: status, type: "application/json")
    }

    package init(redirectingTo address: String) {
        self.init("", status: 303)
        headers["Location"] = address
    }

    /// Nil unless `path` names a file of a known type inside `folder`.
    package init?(file path: String, in folder: String) {
        let isPlain = path.unicodeScalars.allSatisfy {
            $0.isASCII && ($0.properties.isAlphabetic || "0123456789-_./".unicodeScalars.contains($0))
        }
        guard isPlain, path.hasPrefix("/"), !path.contains("/."),
            let type = path.split(separator: ".").last.flatMap({ Self.types[String($0)] }),
            let bytes = try? Files.bytes(at: folder + path, limit: 16 << 20)
        else { return nil }
        self.init("", type: type)
        body = bytes
    }

    /// Keeps stray text from being run, and the page from being framed or remembered.
    package static let safety = [
        "Content-Security-Policy":
            "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; media-src 'self' blob:; connect-src 'self'; "
            + "base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
        "X-Content-Type-Options": "nosniff", "Referrer-Policy": "same-origin", "Cache-Control": "no-store",
        "Cross-Origin-Resource-Policy": "same-origin",
    ]
}
