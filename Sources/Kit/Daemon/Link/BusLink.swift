import Bus
import EventLoop
import Text

/// A connection to the hub that comes back by itself, subscribes again and publishes its state again.
package final class BusLink: Link {
    private let path: String
    private let loop: EventLoop
    private let greeting: [Line]
    private var handler: (LinkEvent) throws -> Void = { _ in }
    private var peer: SocketPeer?
    private var state: [String: Line] = [:]
    private var backoff = Backoff(from: .milliseconds(25), to: .seconds(2))
    private var hasComplained: Bool
    private lazy var retry = Timer(on: loop) { [unowned self] in try connect() }

    /// Called after the lines that came together have been handed over.
    package var afterBatch: () throws -> Void = {}

    /// `greeting` is sent at each connection, before the subscription to `topics`.
    /// `isQuiet` is for a hub that is known to be still starting.
    package init(path: String, topics: [String], greeting: [Line] = [], isQuiet: Bool = false, on loop: EventLoop) {
        hasComplained = isQuiet
        self.path = path
        self.loop = loop
        self.greeting = greeting + [Line(topic: Topic.subscribe, data: JSONObject(["topics": topics]))]
    }

    package func start(_ handler: @escaping (LinkEvent) throws -> Void) throws {
        self.handler = handler
        try UnixSocket.check(path: path)
        try connect()
    }

    /// An event is dropped while the bus is away. State is kept for its return.
    package func publish(_ line: Line) {
        if !Topic.isEvent(line.topic) { state[line.topic] = line }
        publishOnce(line)
    }

    /// Publishes a line that is not this process's own state.
    package func publishOnce(_ line: Line) { publishOnce([line]) }

    package func publishOnce(_ lines: [Line]) {
        for line in lines { peer?.send(line.description.utf8) }
        peer?.flush()
    }

    private func connect() throws {
        do {
            let socket = try UnixSocket.connect(to: path)
            peer = try SocketPeer(socket, on: loop) { [unowned self] in try receive($0) }
        } catch {
            if !hasComplained { Console.log("\(error); waiting for it") }
            hasComplained = true
            return retry.set(after: backoff.next())
        }
        publishOnce(greeting + state.sorted { $0.key < $1.key }.map(\.value))
    }

    private func receive(_ event: SocketPeer.Event) throws {
        guard case .frames(let frames) = event else {
            peer = nil
            retry.set(after: backoff.next())
            return try handler(.lost)
        }
        for frame in frames where peer != nil {
            guard let line = try? frame.line() else { continue }
            switch line.topic {
            case Topic.synced:
                backoff.reset()
                hasComplained = false
                try handler(.synced)
            case Topic.error:
                Console.log("the hub says: \(line.refusalReason)")
                try handler(.line(line))
            default:
                try handler(.line(line))
            }
        }
        try afterBatch()
    }

    /// Ends the connection and makes a new one, as if the hub had been restarted.
    package func reconnect() throws { try receive(.closed) }
}

extension Line {
    /// What a `bus/error` says.
    package var refusalReason: String { (try? data?.optional("reason")) ?? "a line" }

    /// Asks the hub to publish this line when the connection ends.
    package var asWill: Line { Line(topic: Topic.will, data: JSONObject(["line": self])) }
}
