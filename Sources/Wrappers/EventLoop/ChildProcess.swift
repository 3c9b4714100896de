import Bus
import CSystemd
import Glibc
import Linux

/// Calls a handler when a program that this process has started ends.
package final class ChildProcess {
    package let id: pid_t
    private let source: EventSource
    private var deadline: Timer?

    /// The program must have been started as a daemon, so that it leads a process group.
    package init(_ id: pid_t, on loop: EventLoop, ended: @escaping (Programs.Ending) throws -> Void) throws {
        self.id = id
        source = EventSource(loop: loop) { event in
            if case .childEnded(let ending) = event { try ended(ending) }
        }
        EventLoop.block(signal: SIGCHLD)
        let result = sd_event_add_child(
            loop.handle, &source.handle, id, WEXITED,
            { _, child, context in
                let status = opp_child_status(child)
                let hasExited = child?.pointee.si_code == Int32(CLD_EXITED)
                return EventSource.dispatch(context, .childEnded(hasExited ? .status(status) : .signal(status)))
            }, source.context)
        try checkSystemd("watch a child process", result)
    }

    /// Sends a signal to the program and to whatever it has started.
    package func signal(_ number: Int32) { kill(-id, number) }

    /// Kills the program if it is still running after `limit`.
    package func limit(to limit: Duration, on loop: EventLoop) {
        deadline = Timer(on: loop) { [unowned self] in
            isOverdue = true
            signal(SIGKILL)
        }
        deadline?.set(after: limit)
    }

    /// Whether it has been killed for running past its limit.
    package private(set) var isOverdue = false

    /// Asks a program to end, kills it if it does not, and returns when it has gone.
    package static func stop(_ id: pid_t) throws {
        let loop = try EventLoop()
        let child = try ChildProcess(id, on: loop) { _ in loop.stop() }
        child.signal(SIGTERM)
        child.limit(to: .seconds(5), on: loop)
        try withExtendedLifetime(child, loop.run)
    }
}
