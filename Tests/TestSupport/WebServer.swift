import Bus
import Foundation
import Synchronization

/// An HTTP server on loopback, which answers as a test tells it to.
package final class WebServer: Sendable {
    package struct Reply: Sendable {
        var status: Int
        var headers: [String: String]
        var body: [UInt8]
        var hangs = false

        package init(_ body: String, status: Int = 200, headers: [String: String] = [:]) {
            self.init(bytes: Array(body.utf8), status: status, headers: headers)
        }

        package init(bytes body: [UInt8], status: Int = 200, headers: [String: String] = [:]) {
            self.status = status
            self.headers = headers
            self.body = body
        }

        package static var never: Reply {
            var reply = Reply("")
            reply.hangs = true
            return reply
        }
    }

    package struct Request: Sendable {
        package let method: String
        package let target: String
        package let headers: [String: String]
        package let body: String
    }

    private final class State: Sendable {
        let handler: Mutex<@Sendable (Request) -> Reply> = Mutex({ _ in .never })
        let requests = Mutex<[Request]>([])
    }

    package let url: String
    private let listener: Descriptor
    private let state = State()

    package init(_ handler: @escaping @Sendable (Request) -> Reply) throws {
        let port: Int
        (listener, port) = try listenOnLoopback()
        url = "http://127.0.0.1:\(port)"
        answer(handler)
        Thread.detachNewThread { [listener, state] in
            var hanging: [Descriptor] = []
            while let client = acceptClient(listener) {
                guard let request = Self.read(from: client) else { continue }
                state.requests.withLock { $0.append(request) }
                let reply = state.handler.withLock { $0 }(request)
                guard !reply.hangs else {
                    hanging.append(client)
                    continue
                }
                let headers = reply.headers.map { "\($0): \($1)\r\n" }.joined()
                let text =
                    "HTTP/1.1 \(reply.status) X\r\n\(headers)Content-Length: \(reply.body.count)\r\n\r\n"
                try? client.write(Array(text.utf8) + reply.body, named: "a client")
            }
        }
    }

    deinit { shutdown(listener.number, Int32(SHUT_RDWR)) }

    package var requests: [Request] { state.requests.withLock { $0 } }

    package func answer(_ handler: @escaping @Sendable (Request) -> Reply) { state.handler.withLock { $0 = handler } }

    private static func read(from client: Descriptor) -> Request? {
        var text = ""
        while let chunk = try? client.read(named: "a client") {
            text += String(decoding: chunk, as: UTF8.self)
            guard let end = text.range(of: "\r\n\r\n") else { continue }
            let head = text[..<end.lowerBound].components(separatedBy: "\r\n")
            let pairs = head.dropFirst().map { $0.split(separator: ":", maxSplits: 1) }.filter { $0.count == 2 }
            let headers = Dictionary(pairs.map { ($0[0].lowercased(), $0[1].trimmed) }) { $1 }
            let body = String(text[end.upperBound...])
            let words = head[0].split(separator: " ").map(String.init)
            guard words.count == 3, body.utf8.count >= Int(headers["content-length"] ?? "") ?? 0 else { continue }
            return Request(method: words[0], target: words[1], headers: headers, body: body)
        }
        return nil
    }
}

package func listenOnLoopback() throws -> (listener: Descriptor, port: Int) {
    let type = Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue)
    let listener = Descriptor(owning: try attempt("make a socket") { socket(AF_INET, type, 0) })
    var address = sockaddr_in()
    address.sin_family = sa_family_t(AF_INET)
    address.sin_addr.s_addr = inet_addr("127.0.0.1")
    var size = socklen_t(MemoryLayout<sockaddr_in>.size)
    try withUnsafeMutablePointer(to: &address) {
        try $0.withMemoryRebound(to: sockaddr.self, capacity: 1) { pointer in
            try attempt("bind") { bind(listener.number, pointer, size) }
            try attempt("listen") { listen(listener.number, 16) }
            getsockname(listener.number, pointer, &size)
        }
    }
    return (listener, Int(address.sin_port.bigEndian))
}

package func acceptClient(_ listener: Descriptor) -> Descriptor? {
    (try? attempt("accept") { accept(listener.number, nil, nil) }).map(Descriptor.init(owning:))
}
