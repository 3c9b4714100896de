import Bus
import Daemon
import EventLoop
import Text

/// Passes a script's standard error on to the log under the script's name, and remembers the last line.
final class ErrorLog {
    private let name: String
    private let secrets: [String]
    private let pipe: Descriptor
    private var reader: LineReader
    private var watch: Watch?
    private var last: String?

    init(_ pipe: Descriptor, of name: String, hiding secrets: [String], on loop: EventLoop) throws {
        self.pipe = pipe
        self.name = name
        self.secrets = secrets
        reader = LineReader(pipe, named: "the errors of \(name)")
        watch = try Watch(pipe, for: .readable, on: loop) { [unowned self] _ in try read() }
    }

    /// The last that it has said, with what is still in the pipe.
    func lastLine() -> String? {
        if watch != nil, pipe.waitForInput(timeout: .zero) { Console.loggingFailure(name, read) }
        return last
    }

    private func read() throws {
        for bytes in try reader.read().compactMap(\.bytes) {
            let text = secrets.reduce(String(savedAs: Array(bytes))) { $0.replacing($1, with: "…") }
            Console.complain("\(name): \(text)")
            last = text.printable.shortened(to: 200)
        }
        if reader.isAtEnd { watch = nil }
    }
}
