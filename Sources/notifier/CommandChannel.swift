import Bus
import EventLoop
import Glibc
import Linux

/// Runs the user's program with the alert's line on its standard input. No part of the alert is in its arguments.
final class CommandChannel: Channel {
    private static let patience = Span.seconds(30)

    private let words: [String]
    private let workers: Workers

    init(_ words: [String], on loop: EventLoop) throws {
        self.words = words
        workers = try Workers(count: 1, on: loop)
    }

    func deliver(_ alert: Alert, at time: Instant, completion: @escaping (Result<String, Fault>) -> Void) {
        let line = Line(at: Timestamp(time), topic: Topic.alert, data: alert.data)
        workers.run(
            { [words] in Result { try Self.run(words, input: "\(line)\n") }.map { "" }.mapError { Fault("\($0)") } },
            then: completion)
    }

    private static func run(_ words: [String], input: String) throws {
        guard let program = words[0].contains("/") ? words[0] : Programs.find(words[0]), Programs.isExecutable(program)
        else {
            throw Fault("\(words[0]) is not a program that can be run")
        }
        let command = Programs.unconfined(
            [program] + words.dropFirst(), flags: ["--pipe", "--property=RuntimeMaxSec=\(patience.seconds)"])
        let id = try Programs.start(
            command[0], Array(command.dropFirst()), asDaemon: true, input: Files.inMemory(input), output: .standardError
        )
        let deadline = ContinuousClock.now + patience.duration
        while ContinuousClock.now < deadline {
            guard let ending = Programs.wait(for: id, blocking: false) else {
                usleep(20_000)
                continue
            }
            guard ending == .status(0) else { throw Fault("\(program.lastPathPart) \(ending)") }
            return
        }
        kill(-id, SIGKILL)
        _ = Programs.wait(for: id, blocking: true)
        throw Fault("\(program.lastPathPart) did not end within \(patience.spoken)")
    }
}
