import Bus
import EventLoop
import Linux

/// Runs a program with the alert's line on its standard input. No part of the alert is in its arguments.
final class CommandChannel: Channel {
    private typealias Completion = (Result<String, Fault>) -> Void

    private static let patience = Span.seconds(30)

    private let words: [String]
    /// What a fault calls the program.
    private let name: String
    private let loop: EventLoop
    /// The program runs for one alert at a time, in their order.
    private var waiting: [(line: Line, completion: Completion)] = []
    private var running: ChildProcess?

    init(_ words: [String], name: String, on loop: EventLoop) {
        self.name = name
        self.words = words
        self.loop = loop
    }

    func deliver(_ alert: Alert, at time: Instant, completion: @escaping (Result<String, Fault>) -> Void) {
        waiting.append((Line(at: Timestamp(time), topic: Topic.alert, data: alert.data), completion))
        startNext()
    }

    private func startNext() {
        while running == nil, !waiting.isEmpty {
            let (line, completion) = waiting.removeFirst()
            do { try start(with: line, completion: completion) } catch { completion(.failure(Fault("\(error)"))) }
        }
    }

    private func start(with line: Line, completion: @escaping Completion) throws {
        guard let program = words[0].contains("/") ? words[0] : Programs.find(words[0]), Programs.isExecutable(program)
        else {
            throw Fault("\(words[0]) is not a program that can be run")
        }
        let command = Programs.unconfined(
            [program] + words.dropFirst(), flags: ["--pipe", "--property=RuntimeMaxSec=\(Self.patience.seconds)"])
        let id = try Programs.start(
            command[0], Array(command.dropFirst()), asDaemon: true, input: Files.inMemory("\(line)\n"),
            output: .standardError)
        // The handler keeps this channel alive, so that a program is waited for even if the settings replace the channel.
        running = try ChildProcess(id, on: loop) { [self] ending in
            let cause = running?.isOverdue == true ? "did not end within \(Self.patience.spoken)" : ending.description
            running = nil
            completion(ending == .status(0) ? .success("") : .failure(Fault("\(name) \(cause)")))
            startNext()
        }
        running?.limit(to: Self.patience.duration, on: loop)
    }
}
