import Bus
import Daemon
import Glibc
import Text

/// Gives a program that only prints lines what the built-in sensors have: reconnection, restarts and a status.
final class PluginSensor {
    private let path: String
    private let service: Service
    private let supervisor: Supervisor
    private var output: Watch?
    private var isStarted = false

    init(name: String, path: String, bus: String) throws {
        self.path = path
        service = try Service(name: name, bus: bus, topics: [])
        supervisor = try Supervisor(bus: bus, on: service.loop)
    }

    func run() throws {
        defer { supervisor.stopAll() }
        try service.run { [unowned self] event in
            guard case .synced = event, !isStarted else { return }
            isStarted = true
            service.report(Status(.ok))
            try supervisor.keepRunning(launch) { [unowned self] ending in
                if ending != .status(0) { service.report(Status(.failing, "\(path) \(ending)")) }
                return ending != .status(0)
            }
        }
    }

    private func launch() throws -> pid_t {
        var ends: [Int32] = [0, 0]
        try attempt("make a pipe") { pipe(&ends) }
        for end in ends { _ = fcntl(end, F_SETFD, FD_CLOEXEC) }
        let (readEnd, writeEnd) = (Descriptor(owning: ends[0]), Descriptor(owning: ends[1]))
        var reader = LineReader(readEnd, named: path)
        output = try Watch(readEnd, for: .readable, on: service.loop) { [unowned self] _ in
            for frame in try reader.read() { forward(frame) }
            if reader.isAtEnd { output = nil }
        }
        return try Programs.start(path, [], asDaemon: true, output: writeEnd)
    }

    private func forward(_ frame: LineFramer.Frame) {
        do {
            var line = try frame.line()
            line.at = line.at ?? .now
            if !Topic.isEvent(line.topic) { _ = try Reading(line) }
            service.link.publish(line)
            service.report(Status(.ok))
        } catch {
            service.report(Status(.failing, tr("line \(frame.number): \(error)")))
        }
    }
}
