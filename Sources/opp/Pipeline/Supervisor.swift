import Bus
import Daemon
import EventLoop
import Glibc
import Linux

/// Keeps child processes running, and ends them when it goes.
final class Supervisor {
    private final class Child {
        let launch: () throws -> pid_t
        /// Says whether to start it again.
        let ended: (Programs.Ending) -> Bool
        var process: ChildProcess?
        var startedAt = ContinuousClock.now
        var backoff = Backoff(from: .milliseconds(250), to: .seconds(60))
        var restart: Timer?

        init(launch: @escaping () throws -> pid_t, ended: @escaping (Programs.Ending) -> Bool) {
            self.launch = launch
            self.ended = ended
        }

    }

    private let loop: EventLoop
    private var children: [Child] = []

    /// Children get `bus` as `OPP_BUS`.
    init(bus: String, on loop: EventLoop) {
        self.loop = loop
        setenv("OPP_BUS", bus, 1)
        setenv(Program.parentVariable, String(getpid()), 1)

    }

    func keepRunning(_ launch: @escaping () throws -> pid_t, ended: @escaping (Programs.Ending) -> Bool) throws {
        let child = Child(launch: launch, ended: ended)
        child.restart = Timer(on: loop) { [unowned self, unowned child] in try start(child) }
        children.append(child)
        try start(child)
    }

    /// Ends the children, each with whatever it started, last first.
    func stopAll() {
        let running = children.compactMap { $0.process?.id }
        children = []
        for id in running.reversed() {
            do { try ChildProcess.stop(id) } catch { Console.log("\(error)") }
        }
    }

    private func start(_ child: Child) throws {
        child.startedAt = .now
        child.process = try ChildProcess(child.launch(), on: loop) { [unowned child] ending in
            child.process = nil
            if child.startedAt.duration(to: .now) > .seconds(10) { child.backoff.reset() }
            if child.ended(ending) { child.restart?.set(after: child.backoff.next()) }
        }
    }
}
