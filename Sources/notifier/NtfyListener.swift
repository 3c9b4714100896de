import Bus
import Daemon
import EventLoop
import HTTP

/// Follows the topic of answers. Each connection starts with what the server has kept, so none is missed in between.
final class NtfyListener {
    /// The server says something every 45 s.
    private static let silence = Duration.seconds(150)

    private let topic: NtfyTopic
    private let loop: EventLoop
    private let handler: (String) -> Void
    private var client: HTTPClient?
    private var framer = LineFramer()
    private var backoff = Backoff(from: .seconds(1), to: .seconds(120))
    private var fault: Fault?
    private lazy var restart = Timer(on: loop) { [unowned self] in connect() }

    init(_ topic: NtfyTopic, on loop: EventLoop, _ handler: @escaping (String) -> Void) {
        self.topic = topic
        self.loop = loop
        self.handler = handler
        connect()
    }

    private func connect() {
        client = HTTPClient(on: loop)
        framer = LineFramer()
        restart.set(after: Self.silence)
        var request = topic.request("/\(topic.answers)/json?since=48h")
        request.timeout = .hours(1)
        client?.send(request) { [unowned self] in
            take($0)
        } completion: { [unowned self] result in
            if let refusal = (try? result.get()).flatMap(topic.refusal), exchange(&fault, with: refusal) != refusal {
                Console.log("ntfy's buttons cannot be heard: \(refusal)")
            }
            restart.set(after: backoff.next())
        }
    }

    private func take(_ bytes: [UInt8]) {
        restart.set(after: Self.silence)
        for fields in framer.push(bytes).compactMap({ try? JSONObject(json: $0.json()) }) {
            if fields["event"] == "keepalive" { backoff.reset() }
            if fields["event"] == "message", let text: String = try? fields.required("message") { handler(text) }
        }
    }
}
