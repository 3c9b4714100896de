import Glibc

/// An open file, pipe or socket, which is closed when the last reference goes.
package final class Descriptor: Sendable {
    package let number: Int32
    private let isOwned: Bool

    package init(owning number: Int32) {
        self.number = number
        isOwned = true
    }

    private init(borrowing number: Int32) {
        self.number = number
        isOwned = false
    }

    deinit {
        if isOwned { close(number) }
    }

    package static let standardInput = Descriptor(borrowing: STDIN_FILENO)
    package static let standardOutput = Descriptor(borrowing: STDOUT_FILENO)
    package static let standardError = Descriptor(borrowing: STDERR_FILENO)

    package var isTerminal: Bool { isatty(number) == 1 }

    package func makeNonBlocking() {
        _ = fcntl(number, F_SETFL, fcntl(number, F_GETFL) | O_NONBLOCK)
    }

    package func shutDownWriting() { shutdown(number, Int32(SHUT_WR)) }

    /// What one read gives: nothing yet if the descriptor does not block, or nil at the end.
    package func read(named name: String) throws -> [UInt8]? {
        do {
            let bytes = try [UInt8](unsafeUninitializedCapacity: 1 << 16) { buffer, count in
                count = try attempt("read \(name)") { Glibc.read(number, buffer.baseAddress, 1 << 16) }
            }
            return bytes.isEmpty ? nil : bytes
        } catch let fault as Fault where fault.isSystemError(EAGAIN) {
            return []
        }
    }

    /// How many bytes one write took: none if it would block.
    package func writeSome(_ bytes: ArraySlice<UInt8>, named name: String) throws -> Int {
        do {
            return try attempt("write to \(name)") {
                bytes.withUnsafeBytes {
                    // `send` spares a program that has not ignored SIGPIPE.
                    let sent = send(number, $0.baseAddress, $0.count, Int32(MSG_NOSIGNAL))
                    return sent == -1 && errno == ENOTSOCK ? Glibc.write(number, $0.baseAddress, $0.count) : sent
                }
            }
        } catch let fault as Fault where fault.isSystemError(EAGAIN) {
            return 0
        }
    }

    package func write(_ bytes: [UInt8], named name: String) throws {
        var rest = bytes[...]
        while !rest.isEmpty {
            let count = try writeSome(rest, named: name)
            if count == 0 { _ = wait(for: POLLOUT, timeout: nil) }
            rest = rest.dropFirst(count)
        }
    }

    /// False if the time ran out first.
    package func waitForInput(timeout: Duration?) -> Bool { wait(for: POLLIN, timeout: timeout) }

    private func wait(for events: Int32, timeout: Duration?) -> Bool {
        var request = pollfd(fd: number, events: Int16(events), revents: 0)
        let milliseconds = timeout.map { Int32(min(max($0 / .milliseconds(1), 0), 2e9).rounded(.up)) } ?? -1
        return (try? attempt("wait") { poll(&request, 1, milliseconds) }) != 0
    }
}
