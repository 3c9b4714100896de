import Bus
import Client
import Commands
import Daemon
import EventLoop
import Linux
import Text

extension Subcommand {
    static let up = Subcommand(
        Usage(
            "opp up", summary: tr("Run the whole pipeline in the foreground, without systemd"), flags: [.otherBus],
            details: tr("It prints alerts as they fire, restarts a process that dies, and runs until Ctrl-C."))
    ) { arguments in
        let session = Session(arguments)
        try UnixSocket.check(path: session.bus)
        guard (try? Connection(path: session.bus)) == nil, !session.isEvaluatorRunning else {
            throw Fault(tr("the pipeline is already running; see \"opp status\""))
        }
        let zone = try session.engine().settings.zone
        let loop = try EventLoop()
        try loop.stopOnTermination()
        let supervisor = Supervisor(bus: session.bus, on: loop)
        defer { supervisor.stopAll() }
        func start(_ name: String, _ words: [String] = []) throws {
            let path = try Programs.require(name)
            try supervisor.keepRunning {
                try Programs.start(path, words, asDaemon: true)
            } ended: {
                Console.log(tr("\(([name] + words).joined(separator: " ")) \($0); starting it again"))
                return true
            }
        }

        try start("bus-hub")
        let link = BusLink(path: session.bus, topics: [Topic.alert], isQuiet: true, on: loop)
        var isStarted = false
        var plugins: Set<String> = []
        func startPlugins() throws {
            guard isStarted else { return }
            session.forget()
            for plugin in try session.config().activePlugins where plugins.insert(plugin.name).inserted {
                Console.loggingFailure(plugin.name) {
                    guard plugin.isBundled, let program = plugin.program else {
                        return try start("opp", ["plugin", "run", plugin.name])
                    }
                    _ = try plugin.require(program)
                    try start(program)
                }
            }
        }
        func lookAtSettings() { Console.loggingFailure(tr("no plugin is started"), startPlugins) }
        let settings = try PluginWatch(session.paths, on: loop, lookAtSettings)
        var shown: [String] = []
        try link.start { event in
            switch event {
            case .synced where !isStarted:
                isStarted = true
                for name in ["evaluator", "notifier", "sensor-location", "sensor-calendar", "sensor-weather"] {
                    try start(name)
                }
                lookAtSettings()
                for name in (try? Files.names(in: session.paths.sensors)) ?? []
                where Programs.isExecutable("\(session.paths.sensors)/\(name)") {
                    try start("opp", ["sensor", name])
                }
                try Console.print(tr("Opportunity is running. Press Ctrl-C to stop it."))
            case .line(let line):
                guard let alert = try? Alert(data: line.data ?? [:]), !shown.contains(alert.id) else { return }
                shown = shown.suffix(999) + [alert.id]
                try Console.write(alert.display(at: (line.at ?? .now).instant, in: zone))
            case .synced, .lost:
                break
            }
        }
        try withExtendedLifetime((link, settings), loop.run)
    }
}
