import Glibc
import Text

/// Something that went wrong outside the program, in words for the user.
public struct Fault: Error, Equatable, CustomStringConvertible {
    /// What kind of trouble it is. Code that must tell one from another goes by this, never by the words.
    package enum Cause: Sendable, Equatable {
        /// Something that was typed, read or received is wrong.
        case input
        /// A setting names a place that is not among the user's.
        case unknownPlace
        case system(errno: Int32)
        /// A database is damaged or out of room.
        case database
        /// Another program holds a database's lock.
        case lockedDatabase
        /// A command was understood and not carried out. See `RefusalCode`.
        case refusal(code: String, arguments: [String])
    }

    public let description: String
    package let cause: Cause

    package init(_ description: String, cause: Cause = .input) {
        self.description = description
        self.cause = cause
    }

    /// "cannot read a.opps: No such file or directory"
    package init(cannot action: String, code: Int32 = errno) {
        self.init("cannot \(action): \(String(cString: strerror(code)))", cause: .system(errno: code))
    }

    /// For a stored file whose format is later than any that this program reads. Its reader adds which file that is.
    package static var newerFormat: Fault { Fault(tr("it is from a newer Opportunity; upgrade this one")) }

    /// Whether a system call failed with one of these values of `errno`.
    package func isSystemError(_ codes: Int32...) -> Bool {
        if case .system(let code) = cause { codes.contains(code) } else { false }
    }
}

/// Runs a system call that reports failure as -1, again if a signal interrupts it.
@discardableResult
package func attempt<Value: FixedWidthInteger>(_ action: @autoclosure () -> String, _ call: () -> Value) throws -> Value
{
    while true {
        let result = call()
        if result != -1 { return result }
        let code = errno
        if code != EINTR { throw Fault(cannot: action(), code: code) }
    }
}
