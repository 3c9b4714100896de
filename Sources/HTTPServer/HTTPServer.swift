import Bus
import CMicrohttpd
import Daemon

/// libmicrohttpd on the event loop, serving this machine alone.
package final class HTTPServer {
    package struct Visit {
        package let path: String
        fileprivate let connection: OpaquePointer?

        package func query(_ name: String) -> String? {
            MHD_lookup_connection_value(connection, .GET_ARGUMENT_KIND, name).map { String(cString: $0) }
        }
    }

    private let loop: EventLoop
    private let handler: (Visit) -> (status: Int, text: String)
    private var daemon: OpaquePointer?
    private var watch: Watch?
    private lazy var timer = Timer(on: loop) { [unowned self] in work() }

    package init(on loop: EventLoop, _ handler: @escaping (Visit) -> (status: Int, text: String)) throws {
        self.loop = loop
        self.handler = handler
        daemon = opp_mhd_start(
            0,
            { context, connection, path, _, _, _, _, _ in
                guard let context, let path else { return .NO }
                return Unmanaged<HTTPServer>.fromOpaque(context).takeUnretainedValue()
                    .answer(Visit(path: String(cString: path), connection: connection))
            }, Unmanaged.passUnretained(self).toOpaque())
        guard daemon != nil else { throw Fault(cannot: "listen on 127.0.0.1") }
        watch = try Watch(number: opp_mhd_descriptor(daemon), for: .readable, on: loop) { [unowned self] _ in work() }
    }

    deinit {
        watch = nil
        MHD_stop_daemon(daemon)
    }

    package var url: String { "http://127.0.0.1:\(opp_mhd_port(daemon))" }

    private func work() {
        var milliseconds: UInt64 = 0
        repeat {
            MHD_run(daemon)
            guard MHD_get_timeout(daemon, &milliseconds) == .YES else { return timer.cancel() }
        } while milliseconds == 0
        timer.set(after: .milliseconds(milliseconds))
    }

    private func answer(_ visit: Visit) -> MHD_Result {
        let (status, text) = handler(visit)
        var body = Array(text.utf8)
        let response = MHD_create_response_from_buffer(body.count, &body, .RESPMEM_MUST_COPY)
        defer { MHD_destroy_response(response) }
        MHD_add_response_header(response, "Content-Type", "text/plain; charset=utf-8")
        MHD_add_response_header(response, "X-Content-Type-Options", "nosniff")
        return MHD_queue_response(visit.connection, UInt32(status), response)
    }
}
