import Glibc

/// Something that went wrong outside the program, in words for the user.
public struct Fault: Error, Equatable, CustomStringConvertible {
    public let description: String
    /// The `errno` behind it, if a system call failed.
    package let code: Int32?

    package init(_ description: String) {
        self.description = description
        code = nil
    }

    /// "cannot read a.opps: No such file or directory"
    package init(cannot action: String, code: Int32 = errno) {
        description = "cannot \(action): \(String(cString: strerror(code)))"
        self.code = code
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
