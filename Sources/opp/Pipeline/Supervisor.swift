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
        var id: pid_t?
        var startedAt = ContinuousClock.now
        var backoff = Backoff(from: .milliseconds(250), to: .seconds(60))
        var restart: Timer?

        init(launch: @escaping () throws -> pid_t, ended: @escaping (Programs.Ending) -> Bool) {
            self.launch = launch
            self.ended = ended
        }

        func start() throws {
            id = try launch()
            startedAt = .now
        }
    }

    private let loop: EventLoop
    private var children: [Child] = []

    /// Children get `bus` as `OPP_BUS`.
    init(bus: String, on loop: EventLoop) throws {
        self.loop = loop
        setenv("OPP_BUS", bus, 1)
        setenv(Program.parentVariable, String(getpid()), 1)
        try loop.onSignal(SIGCHLD) { [weak self] in self?.reap() }
    }

    func keepRunning(_ launch: @escaping () throws -> pid_t, ended: @escaping (Programs.Ending) -> Bool) throws {
        let child = Child(launch: launch, ended: ended)
        child.restart = Timer(on: loop) { [unowned child] in try child.start() }
        children.append(child)
        try child.start()
    }

    /// Ends the children, each with whatever it started, last first.
    func stopAll() {
        for id in children.compactMap(\.id).reversed() {
            kill(-id, SIGTERM)
            let deadline = ContinuousClock.now + .seconds(5)
            while Programs.wait(for: id, blocking: false) == nil {
                if ContinuousClock.now > deadline { kill(-id, SIGKILL) }
                usleep(2000)
            }
        }
        children = []
    }

    private func reap() {
        for child in children {
            guard let id = child.id, let ending = Programs.wait(for: id, blocking: false) else { continue }
            child.id = nil
            if child.startedAt.duration(to: .now) > .seconds(10) { child.backoff.reset() }
            if child.ended(ending) { child.restart?.set(after: child.backoff.next()) }
        }
    }
}
