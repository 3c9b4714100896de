import Glibc

/// A blocking connection to the bus, or to standard input and output in its place. It is all that a plugin needs.
public final class Connection {
    private let output: Descriptor
    private let input: Descriptor
    private var reader: LineReader
    private var waiting: ArraySlice<LineFramer.Frame> = []

    /// Connects to the hub at `path`.
    public convenience init(path: String) throws {
        let socket = try UnixSocket.connect(to: path)
        self.init(input: socket, output: socket)
    }

    /// The bus if `OPP_BUS` names one, and standard input and output otherwise.
    public static func fromEnvironment() throws -> Connection {
        guard let path = getenv("OPP_BUS").map({ String(cString: $0) }), !path.isEmpty else {
            return Connection(input: .standardInput, output: .standardOutput)
        }
        return try Connection(path: path)
    }

    private init(input: Descriptor, output: Descriptor) {
        self.input = input
        self.output = output
        reader = input === output ? LineReader(input, named: "the bus") : LineReader(log: input, named: "the bus")
    }

    private var isOnBus: Bool { input === output }

    /// Publishes a line. Off the bus, where no hub does it, a line without `at` is stamped here.
    public func publish(_ line: Line) throws {
        var line = line
        if !isOnBus { line.at = line.at ?? .now }
        try publish(json: line.json)
    }

    /// Publishes a line with whatever fields it has.
    package func publish(json: JSON) throws {
        try output.write(Array("\(json)\n".utf8), named: "the bus")
    }

    /// Asks the hub for these topics: first their retained lines, then `bus/synced`, then lines as they come.
    public func subscribe(to topics: [String]) throws {
        if isOnBus { try publish(Line(topic: Topic.subscribe, data: JSONObject(["topics": topics]))) }
    }

    /// The next line, or nil if `timeout` passes first. Throws when the other end has closed.
    public func receive(timeout: Duration? = nil) throws -> Line? {
        let deadline = timeout.map { ContinuousClock.now + $0 }
        while true {
            while let frame = waiting.popFirst() {
                if let line = try? frame.line() { return line }
            }
            guard !reader.isAtEnd else { throw Fault("the bus closed the connection") }
            guard input.waitForInput(timeout: deadline.map { $0 - .now }) else { return nil }
            waiting = try reader.read()[...]
        }
    }

    /// Subscribes, and returns what the hub had sent before `bus/synced`. The hub has then also handled every
    /// line that was published on this connection.
    package func sync(topics: [String]) throws -> [Line] {
        try subscribe(to: topics)
        var lines: [Line] = []
        while let line = try receive(timeout: .seconds(10)) {
            if line.topic == Topic.synced { return lines }
            lines.append(line)
        }
        throw Fault("the bus did not answer within 10 s")
    }
}
