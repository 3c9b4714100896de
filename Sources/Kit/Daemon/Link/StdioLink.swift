import Bus
import EventLoop
import Glibc

/// Standard input and output in place of the bus, so that the programs work in a shell pipeline.
package final class StdioLink: Link {
    private let loop: EventLoop
    private let readsTerminal: Bool
    private var reader = LineReader(log: .standardInput, named: "standard input")
    private var handler: (LinkEvent) throws -> Void = { _ in }
    private var inputWatch: Watch?
    private var outputWatch: Watch?
    /// Reads a plain file, which is always ready and so cannot be watched.
    private lazy var fileReading = Timer(on: loop) { [unowned self] in try read() }
    package private(set) var skippedLines = 0

    /// A program that has no need of input leaves a terminal alone, so that it can run in the background.
    package init(on loop: EventLoop, readsTerminal: Bool) {
        self.loop = loop
        self.readsTerminal = readsTerminal
    }

    package func start(_ handler: @escaping (LinkEvent) throws -> Void) throws {
        self.handler = handler
        outputWatch = try? Watch(.standardOutput, for: [], on: loop) { [unowned self] _ in loop.stop() }
        try handler(.synced)
        guard readsTerminal || !Descriptor.standardInput.isTerminal else { return }
        inputWatch = try? Watch(.standardInput, for: .readable, on: loop) { [unowned self] _ in try read() }
        if inputWatch == nil { fileReading.set(after: .zero) }
    }

    package func publish(_ line: Line) {
        var line = line
        line.at = line.at ?? .now
        loop.perform { try Console.print(line) }
    }

    private func read() throws {
        for frame in try reader.read() {
            do {
                try handler(.line(frame.line()))
            } catch let fault as Fault where fault.cause == .input {
                Console.complain("line \(frame.number): \(fault)")
                skippedLines += 1
            }
        }
        if reader.isAtEnd {
            inputWatch = nil
            try handler(.lost)
        } else if inputWatch == nil {
            fileReading.set(after: .zero)
        }
    }
}
