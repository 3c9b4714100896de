import Bus
import CCurl
import EventLoop

/// libcurl on the event loop: requests run side by side, and none blocks the process.
package final class HTTPClient {
    private let loop: EventLoop
    private var multi: UnsafeMutableRawPointer?
    private var transfers: [UnsafeMutableRawPointer: Transfer] = [:]
    private var watches: [Int32: Watch] = [:]
    private lazy var timer = Timer(on: loop) { [unowned self] in act(on: CURL_SOCKET_TIMEOUT, events: 0) }

    package init(on loop: EventLoop) { self.loop = loop }

    /// Drops the requests in flight without calling their completions.
    deinit {
        guard let multi else { return }
        opp_curl_drive(multi, nil, nil, nil)
        watches = [:]
        for handle in transfers.keys { curl_multi_remove_handle(multi, handle) }
        transfers = [:]
        curl_multi_cleanup(multi)
    }

    /// Any HTTP status is a success here; a failure means that no whole reply came.
    /// With `streaming`, the body is handed over as it comes. That handler must not use or drop this client.
    package func send(
        _ request: Request, streaming: (([UInt8]) -> Void)? = nil,
        completion: @escaping (Result<Response, Fault>) -> Void
    ) {
        let transfer = Transfer(request, completion: completion)
        transfer.streaming = streaming
        if multi == nil {
            multi = curl_multi_init()
            opp_curl_drive(
                multi, { _, socket, wish, context, _ in HTTPClient.from(context)?.watch(socket, wish) ?? 0 },
                { _, milliseconds, context in HTTPClient.from(context)?.schedule(milliseconds) ?? 0 },
                Unmanaged.passUnretained(self).toOpaque())
        }
        transfers[transfer.handle] = transfer
        curl_multi_add_handle(multi, transfer.handle)
    }

    /// Sends one request and waits for its reply, for programs that have no loop of their own.
    package static func fetch(_ request: Request) throws -> Response {
        let loop = try EventLoop()
        let client = HTTPClient(on: loop)
        var outcome = Result<Response, Fault>.failure(Fault("the request was interrupted"))
        client.send(request) {
            outcome = $0
            loop.stop()
        }
        try withExtendedLifetime(client, loop.run)
        return try outcome.get()
    }

    private static func from(_ context: UnsafeMutableRawPointer?) -> HTTPClient? {
        context.map { Unmanaged<HTTPClient>.fromOpaque($0).takeUnretainedValue() }
    }

    private func schedule(_ milliseconds: Int) -> Int32 {
        if milliseconds < 0 { timer.cancel() } else { timer.set(after: .milliseconds(milliseconds)) }
        return 0
    }

    private func watch(_ socket: Int32, _ wish: Int32) -> Int32 {
        var events: Watch.Events = wish & CURL_POLL_IN == 0 ? [] : .readable
        if wish & CURL_POLL_OUT != 0 { events.insert(.writable) }
        if wish == CURL_POLL_REMOVE {
            watches[socket] = nil
        } else if let watch = watches[socket] {
            watch.events = events
        } else {
            // A loop that cannot watch one more socket would let the request time out, with the wrong cause given.
            loop.perform {
                watches[socket] = try Watch(number: socket, for: events, on: loop) { [unowned self] ready in
                    let reading = ready.isDisjoint(with: Watch.Events.readable.union(.closed)) ? 0 : CURL_CSELECT_IN
                    act(on: socket, events: reading | (ready.contains(.writable) ? CURL_CSELECT_OUT : 0))
                }
            }
        }
        return 0
    }

    private func act(on socket: Int32, events: Int32) {
        var count: Int32 = 0
        curl_multi_socket_action(multi, socket, events, &count)
        while let message = curl_multi_info_read(multi, &count)?.pointee {
            guard let handle = message.easy_handle, let transfer = transfers.removeValue(forKey: handle) else {
                continue
            }
            curl_multi_remove_handle(multi, handle)
            withExtendedLifetime(self) { transfer.completion(transfer.result(message.data.result)) }
        }
    }
}
