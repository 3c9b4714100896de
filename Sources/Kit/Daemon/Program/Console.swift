import Bus
import Glibc
import Linux
import Text

/// Standard output and standard error, unbuffered.
package enum Console {
    /// Prints text that is already safe for a terminal.
    package static func write(_ text: String) throws {
        try Descriptor.standardOutput.write(Array(text.utf8), named: "standard output")
    }

    package static func print(_ text: String) throws { try write(text.printableLines + "\n") }

    /// Prints sentences, broken between words to fit a terminal.
    package static func say(_ text: String) throws {
        try print(text.lines.flatMap { $0.wrapped(to: size?.columns ?? .max) }.joined(separator: "\n"))
    }

    package static func print(_ line: Line) throws { try write("\(line)\n") }

    package static func complain(_ text: String) {
        try? Descriptor.standardError.write(Array((text.printableLines + "\n").utf8), named: "standard error")
    }

    /// Says something on standard error in the program's name.
    package static func log(_ text: String) {
        complain("\((Program.words.first?.lastPathPart ?? "opp").replacing("opp-", with: "opp ")): \(text)")
    }

    /// Does work whose failure must not stop the program, and says so if it fails. `consequence` is what that leads to.
    package static func loggingFailure(_ consequence: String, _ work: () throws -> Void) {
        do {
            try work()
        } catch {
            log("\(consequence): \(error)")
        }
    }

    package static let usesColour =
        Descriptor.standardOutput.isTerminal && Environment.value("NO_COLOR") == nil
        && Environment.value("TERM") != "dumb"

    /// Nil unless output goes to a terminal.
    package static var size: (columns: Int, rows: Int)? {
        var size = winsize()
        return ioctl(STDOUT_FILENO, UInt(TIOCGWINSZ), &size) == 0 && size.ws_col > 0
            ? (Int(size.ws_col), Int(size.ws_row)) : nil
    }
}
