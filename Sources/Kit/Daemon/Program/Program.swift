import Bus
import CLinux
import Glibc
import Linux

/// Ends the program with a status, and a message that is printed as it is.
package struct Exit: Error, CustomStringConvertible {
    package enum Status: Int32 {
        case done = 0
        /// Some input was skipped, or the work failed.
        case failed = 1
        /// Wrong usage, or an unusable Opps file.
        case wrongUsage = 2
    }

    let status: Status
    let message: String?

    package init(_ status: Status, _ message: String? = nil) {
        self.status = status
        self.message = message
    }

    package var description: String { message ?? "" }

    package init(printing text: String) { self.init(.done, text) }
}

/// How every executable starts and ends.
package enum Program {
    package static let versionText = "Opportunity \(Release.version)"
    /// Holds the id of the `opp` that supervises this process, which must not be outlived even if it is killed.
    package static let parentVariable = "OPP_SUPERVISOR"

    /// Swift finds the command line by way of the environment, and so loses it if a preloaded library has changed that.
    package static let words: [String] = {
        guard CommandLine.arguments.isEmpty, let bytes = try? Files.bytes(at: "/proc/self/cmdline", limit: 64 << 20)
        else { return CommandLine.arguments }
        return bytes.dropLast().split(separator: 0, omittingEmptySubsequences: false).map {
            String(decoding: $0, as: UTF8.self)
        }
    }()

    package static func run(_ usage: Usage, _ body: (Arguments) throws -> Void) -> Never {
        run { try body(Arguments(Program.words.dropFirst(), for: usage)) }
    }

    package static func run(_ body: () throws -> Void) -> Never {
        umask(0o077)
        signal(SIGPIPE, SIG_IGN)
        if Environment.value(parentVariable) == String(getppid()) { opp_signal_when_parent_dies(SIGTERM) }
        do {
            try body()
        } catch let ending as Exit {
            if let message = ending.message {
                if ending.status == .done { try? Console.print(message) } else { Console.complain(message) }
            }
            exit(ending.status.rawValue)
        } catch let fault as Fault where fault.isSystemError(EPIPE) {
            // Whoever read the output has had enough, as `head` does.
        } catch {
            Console.log("\(error)")
            exit(Exit.Status.failed.rawValue)
        }
        exit(Exit.Status.done.rawValue)
    }
}
