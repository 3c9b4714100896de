import Bus
import Daemon
import EventLoop
import Glibc
import Linux
import Settings
import Text

/// Gives a program that only prints lines what the built-in sensors have: reconnection, restarts and a status.
final class ScriptRunner {
    /// How the program is to be run.
    struct Launch: Equatable {
        let path: String
        let variables: [String: String]
        /// Values that must not be passed on from what the program says.
        let secrets: [String]
        /// A program that has been edited is started again.
        private let changedAt: Duration?

        init(path: String, variables: [String: String] = [:], secrets: [String] = []) {
            self.path = path
            self.variables = variables
            self.secrets = secrets
            changedAt = Files.changeTime(of: path)
        }
    }

    enum Plan {
        case run(Launch)
        /// It is not set up, and this says how it would be.
        case rest(hint: String)
    }

    private let service: Service
    private let supervisor: Supervisor
    private let makePlan: () throws -> Plan
    private var launch: Launch?
    private var output: Watch?
    private var errors: ErrorLog?
    private var hasPrinted = false
    private var isSynced = false

    /// `plan` is asked again whenever the settings or a manifest change, and the program is restarted if it differs.
    init(name: String, bus: String, plan: @escaping () throws -> Plan) throws {
        service = try Service(name: name, bus: bus, topics: [])
        supervisor = Supervisor(bus: bus, on: service.loop)
        makePlan = plan
        service.logPrefix = name + ": "
    }

    func run() throws {
        defer { supervisor.stopAll() }
        try service.watchConfigAndPlugins { [unowned self] in follow() }
        try service.run { [unowned self] event in
            guard case .synced = event else { return }
            isSynced = true
            follow()
        }
    }

    private func follow() {
        guard isSynced else { return }
        do {
            switch try makePlan() {
            case .run(let wanted):
                if wanted != launch { try start(wanted) }
            case .rest(let hint):
                stop()
                service.report(Status(.idle, hint))
            }
        } catch {
            stop()
            service.report(Status(.failing, "\(error)"))
        }
    }

    private func stop() {
        supervisor.stopAll()
        launch = nil
        output = nil
    }

    private func start(_ wanted: Launch) throws {
        stop()
        service.followsDemand = false
        service.answersRefresh = false
        launch = wanted
        service.report(Status(.ok))
        try supervisor.keepRunning { [unowned self] in
            try spawn(wanted)
        } ended: { [unowned self] ending in
            guard ending != .status(0) else {
                if !hasPrinted { service.report(Status(.idle, tr("\(wanted.path) has ended without a reading"))) }
                return false
            }
            let lastWords = errors?.lastLine().map { ": " + $0 } ?? ""
            service.report(Status(.failing, "\(wanted.path) \(ending)\(lastWords)"))
            return true
        }
    }

    private func spawn(_ launch: Launch) throws -> pid_t {
        let pipe = try Programs.pipe()
        let (id, readEnd) = try Programs.startReading(launch.path, [], errors: pipe.writer, variables: launch.variables)
        errors = try ErrorLog(pipe.reader, of: service.name, hiding: launch.secrets, on: service.loop)
        hasPrinted = false
        var reader = LineReader(readEnd, named: launch.path)
        output = try Watch(readEnd, for: .readable, on: service.loop) { [unowned self] _ in
            for frame in try reader.read() { forward(frame) }
            if reader.isAtEnd { output = nil }
        }
        return id
    }

    private func forward(_ frame: LineFramer.Frame) {
        hasPrinted = true
        do {
            var line = try frame.line()
            line.at = line.at ?? .now
            // A program that tells how it is doing knows better than the runner.
            if line.topic == Topic.statusPrefix + service.name {
                let status = try Status(data: line.data ?? [:])
                service.followsDemand = status.followsDemand
                service.answersRefresh = status.answersRefresh
                return service.report(status)
            }
            if !Topic.isEvent(line.topic) { _ = try Reading(line) }
            service.link.publish(line)
            service.report(Status(.ok))
        } catch {
            service.report(Status(.failing, tr("line \(frame.number): \(error)")))
        }
    }
}
