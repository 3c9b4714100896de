import Bus
import Daemon
import HTTPServer

/// Why a request is not carried out.
struct Refusal: Error, CustomStringConvertible {
    let status: Int
    let description: String
    var wait: Span?

    init(_ status: Int, _ description: String, wait: Span? = nil) {
        self.status = status
        self.description = description
        self.wait = wait
    }

    /// Any error but a refusal is the server's own fault, which is logged and not told to the client.
    init(for error: any Error) {
        if let refusal = error as? Refusal {
            self = refusal
        } else {
            Console.log("\(error)")
            self.init(500, "the server has a fault of its own")
        }
    }

    static let signIn = Refusal(401, "this device is not signed in, or its sign-in has expired or been revoked")
    static let closed = Refusal(403, "this server takes no new accounts")

    var page: HTTPResponse {
        var page = HTTPResponse(json: JSONObject(["error": description]), status: status)
        page.headers["Retry-After"] = wait.map { String($0.seconds) }
        if status == 401 { page.headers["WWW-Authenticate"] = "Bearer" }
        return page
    }
}

/// Reads a request. Whatever is wrong in it is the client's doing, while any other fault is the server's.
func reading<Value>(_ read: () throws -> Value) throws -> Value {
    do { return try read() } catch let fault as Fault { throw Refusal(400, "\(fault)") }
}

extension JSONObject {
    func text(_ key: String, upTo limit: Int) throws -> String {
        let text: String = try required(key)
        guard !text.isEmpty, text.unicodeScalars.count <= limit else {
            throw Fault("\(key): it must have 1 to \(limit) characters")
        }
        return text
    }

    func optionalText(_ key: String, upTo limit: Int) throws -> String? {
        try self[key].map { _ in try text(key, upTo: limit) }
    }
}
