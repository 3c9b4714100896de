import Bus
import EventLoop

/// One end of a socket that carries lines, on the event loop. It never blocks.
package final class SocketPeer {
    package enum Event {
        case frames([LineFramer.Frame])
        /// The other end will write no more, but may still read.
        case inputEnded
        case closed
    }

    private let socket: Descriptor
    private var reader: LineReader
    private var queue = SendQueue()
    private var watch: Watch?
    private var canWrite = true

    /// Stops reading, which makes the other end wait.
    package var isPaused = false {
        didSet { updateInterest() }
    }

    package init(_ socket: Descriptor, on loop: EventLoop, _ handler: @escaping (Event) throws -> Void) throws {
        self.socket = socket
        socket.makeNonBlocking()
        reader = LineReader(socket, named: "the socket")
        watch = try Watch(socket, for: .readable, on: loop) { [weak self] events in
            guard let self else { return }
            if events.contains(.writable) { flush() }
            let isClosed = !events.isDisjoint(with: .closed)
            // What was written before the close is read first, a chunk at a time.
            guard !reader.isAtEnd else { return isClosed ? try handler(.closed) : () }
            guard isClosed || events.contains(.readable) else { return }
            let frames = (try? reader.read()) ?? []
            updateInterest()
            if !frames.isEmpty { try handler(.frames(frames)) }
            if reader.isAtEnd { try handler(.inputEnded) }
        }
    }

    package var backlog: Int { queue.byteCount }
    /// When the other end last took any bytes.
    package private(set) var lastProgress = ContinuousClock.now

    /// Queues a line until `flush`.
    package func send(_ line: some Sequence<UInt8>) {
        if canWrite { queue.append(line) }
    }

    package func dropBacklog() { queue.dropUnstarted() }

    package func flush() {
        let before = backlog
        do { try queue.flush(to: socket) } catch {
            canWrite = false
            queue = SendQueue()
        }
        if backlog < before { lastProgress = .now }
        if queue.isEmpty, isEnding { socket.shutDownWriting() }
        updateInterest()
    }

    private var isEnding = false

    /// Sends what is queued and then the end of the stream.
    package func endOutput() {
        canWrite = false
        isEnding = true
        flush()
    }

    private func updateInterest() {
        let reading: Watch.Events = reader.isAtEnd || isPaused ? [] : .readable
        watch?.events = queue.isEmpty ? reading : reading.union(.writable)
    }
}
