import Bus
import Client
import Commands
import Daemon
import EventLoop
import Glibc
import Linux
import Text

extension Subcommand {
    static let sensor = Subcommand(
        Usage(
            "opp sensor", operands: "NAME", summary: tr("Run a third-party sensor on the bus"), flags: [.otherBus],
            details: tr(
                """
                It runs the file NAME in the folder "sensors" beside the settings, or else sensor-NAME from
                the PATH. The lines that it prints are published, and it is started again if it fails.
                The unit opportunity-sensor@NAME.service and "opp up" both use this.
                """))
    ) { arguments in
        let session = Session(arguments)
        let name = arguments.operands[0]
        let own = "\(session.paths.sensors)/\(name)"
        guard let path = Programs.isExecutable(own) ? own : Programs.find("sensor-\(name)") else {
            throw arguments.wrong(tr("neither \(own) nor sensor-\(name) on the PATH is an executable file"))
        }
        try PluginSensor(name: name, path: path, bus: session.bus).run()
    }
}

/// Gives a program that only prints lines what the built-in sensors have: reconnection, restarts and a status.
private final class PluginSensor {
    private let path: String
    private let service: Service
    private let supervisor: Supervisor
    private var output: Watch?
    private var isStarted = false

    init(name: String, path: String, bus: String) throws {
        self.path = path
        service = try Service(name: name, bus: bus, topics: [])
        supervisor = Supervisor(bus: bus, on: service.loop)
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
        let (id, readEnd) = try Programs.startReading(path, [])
        var reader = LineReader(readEnd, named: path)
        output = try Watch(readEnd, for: .readable, on: service.loop) { [unowned self] _ in
            for frame in try reader.read() { forward(frame) }
            if reader.isAtEnd { output = nil }
        }
        return id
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
