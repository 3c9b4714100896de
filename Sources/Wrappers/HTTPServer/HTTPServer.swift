import Bus
import CMicrohttpd
import EventLoop
import Glibc
import Linux

/// libmicrohttpd on the event loop.
package final class HTTPServer {
    /// One request, from its first byte until it is answered or the client goes. It may be answered later.
    package final class Exchange {
        fileprivate unowned let server: HTTPServer
        fileprivate var connection: OpaquePointer?
        fileprivate var request: HTTPRequest
        fileprivate var isTooLarge = false
        fileprivate var isAsked = false
        fileprivate var isSuspended = false
        fileprivate var isEnded = false
        fileprivate var page: HTTPResponse?
        /// For a stream, what waits to be sent.
        fileprivate var unsent: [UInt8]?

        fileprivate init(_ request: HTTPRequest, on connection: OpaquePointer?, of server: HTTPServer) {
            self.request = request
            self.connection = connection
            self.server = server
        }

        package var isOpen: Bool { connection != nil }

        package func callAsFunction(_ page: HTTPResponse) {
            self.page = page
            resume()
        }

        /// Answers with server-sent events, or sends one more. A client that has gone is noticed only then.
        package func send(event text: String) {
            page = page ?? HTTPResponse("", type: "text/event-stream")
            if (unsent?.count ?? 0) < 1 << 16 { unsent = (unsent ?? []) + Array("data: \(text)\n\n".utf8) }
            resume()
        }

        /// Ends a stream once what waits has been sent.
        package func endStream() {
            isEnded = true
            resume()
        }

        fileprivate func suspend() {
            isSuspended = true
            MHD_suspend_connection(connection)
        }

        fileprivate func resume() {
            guard isSuspended, isOpen else { return }
            isSuspended = false
            MHD_resume_connection(connection)
            server.timer.set(after: .zero)
        }
    }

    package let port: UInt16
    private let loop: EventLoop
    private let bodyLimit: Int
    private let handler: (HTTPRequest, Exchange) -> Void
    private var daemon: OpaquePointer?
    private var watch: Watch?
    private var exchanges: [OpaquePointer?: Exchange] = [:]
    private lazy var timer = Timer(on: loop) { [unowned self] in work() }

    package init(
        _ listener: Listener, bodyLimit: Int = 1 << 20, connections: UInt32 = 200, on loop: EventLoop,
        _ handler: @escaping (HTTPRequest, Exchange) -> Void
    ) throws {
        port = listener.port
        self.loop = loop
        self.bodyLimit = bodyLimit
        self.handler = handler
        listener.socket.makeNonBlocking()
        daemon = opp_mhd_start(
            fcntl(listener.socket.number, F_DUPFD_CLOEXEC, 3), connections,
            { context, connection, path, method, _, data, size, _ in
                guard let context, let path, let method, let size else { return .NO }
                let chunk = UnsafeRawBufferPointer(start: data, count: size.pointee)
                size.pointee = 0
                return Unmanaged<HTTPServer>.fromOpaque(context).takeUnretainedValue().proceed(
                    connection, method, path, taking: chunk)
            },
            { context, connection, _, _ in
                guard let context else { return }
                Unmanaged<HTTPServer>.fromOpaque(context)._withUnsafeGuaranteedRef {
                    $0.exchanges.removeValue(forKey: connection)?.connection = nil
                }
            }, Unmanaged.passUnretained(self).toOpaque())
        guard daemon != nil else { throw Fault(cannot: "serve HTTP") }
        watch = try Watch(number: opp_mhd_descriptor(daemon), for: .readable, on: loop) { [unowned self] _ in work() }
    }

    deinit {
        watch = nil
        // It refuses to stop with a connection suspended.
        for exchange in exchanges.values where exchange.isSuspended { MHD_resume_connection(exchange.connection) }
        MHD_stop_daemon(daemon)
    }

    package var url: String { "http://127.0.0.1:\(port)" }

    private func work() {
        MHD_run(daemon)
        var milliseconds: UInt64 = 0
        if MHD_get_timeout(daemon, &milliseconds) == .YES { timer.set(after: .milliseconds(milliseconds)) }
    }

    private func proceed(
        _ connection: OpaquePointer?, _ method: UnsafePointer<CChar>, _ path: UnsafePointer<CChar>,
        taking chunk: UnsafeRawBufferPointer
    ) -> MHD_Result {
        guard let exchange = exchanges[connection] else {
            let exchange = Exchange(
                HTTPRequest(connection, method: String(cString: method), path: String(cString: path)), on: connection,
                of: self)
            exchanges[connection] = exchange
            // Far too much is not even waited for.
            let declared = exchange.request.headers["content-length"].flatMap { UInt64($0) } ?? 0
            return declared > 64 * bodyLimit ? queue(tooLarge, for: exchange) : .YES
        }
        guard chunk.isEmpty else {
            exchange.isTooLarge = exchange.isTooLarge || exchange.request.body.count + chunk.count > bodyLimit
            if exchange.isTooLarge { exchange.request.body = [] } else { exchange.request.body += chunk }
            return .YES
        }
        if !exchange.isAsked {
            exchange.isAsked = true
            if exchange.isTooLarge { exchange(tooLarge) } else { handler(exchange.request, exchange) }
        }
        guard let page = exchange.page else {
            exchange.suspend()
            return .YES
        }
        return queue(page, for: exchange)
    }

    private var tooLarge: HTTPResponse {
        HTTPResponse(json: JSONObject(["error": "the request is larger than \(Files.size(bodyLimit))"]), status: 413)
    }

    private func queue(_ page: HTTPResponse, for exchange: Exchange) -> MHD_Result {
        var body = page.body
        let response =
            exchange.unsent == nil
            ? MHD_create_response_from_buffer(body.count, &body, .RESPMEM_MUST_COPY)
            : opp_mhd_stream(
                { context, _, buffer, room in
                    guard let context, let buffer else { return -1 }
                    let exchange = Unmanaged<Exchange>.fromOpaque(context).takeUnretainedValue()
                    let bytes = Array(exchange.unsent?.prefix(room) ?? [])
                    memcpy(buffer, bytes, bytes.count)
                    exchange.unsent?.removeFirst(bytes.count)
                    if bytes.isEmpty, exchange.isEnded { return -1 }
                    if bytes.isEmpty { exchange.suspend() }
                    return bytes.count
                }, Unmanaged.passUnretained(exchange).toOpaque())
        defer { MHD_destroy_response(response) }
        for (name, value) in HTTPResponse.safety.merging(page.headers, uniquingKeysWith: { $1 }) {
            MHD_add_response_header(response, name, value)
        }
        return MHD_queue_response(exchange.connection, UInt32(page.status), response)
    }
}

extension HTTPRequest {
    fileprivate init(_ connection: OpaquePointer?, method: String, path: String) {
        func values(_ kind: MHD_ValueKind) -> [String: String] {
            var found: [String: String] = [:]
            withUnsafeMutablePointer(to: &found) {
                _ = MHD_get_connection_values(
                    connection, kind,
                    { context, kind, key, value in
                        let name = key.map { String(cString: $0) } ?? ""
                        context?.assumingMemoryBound(to: [String: String].self).pointee[
                            kind == .HEADER_KIND ? name.lowercased() : name] =
                            value.map { String(cString: $0) } ?? ""
                        return .YES
                    }, $0)
            }
            return found
        }
        var host = [CChar](repeating: 0, count: 64)
        getnameinfo(
            opp_mhd_peer(connection), socklen_t(MemoryLayout<sockaddr_in6>.size), &host, 64, nil, 0, NI_NUMERICHOST)
        self.init(
            method: method, path: path, query: values(.GET_ARGUMENT_KIND), headers: values(.HEADER_KIND),
            cookies: values(.COOKIE_KIND),
            peer: String(upToNUL: host))
    }
}
