import Bus
import Client
import Commands
import Daemon
import Glibc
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
        let supervisor = try Supervisor(bus: session.bus, on: loop)
        defer { supervisor.stopAll() }
        func start(_ name: String, _ words: [String] = []) throws {
            guard let path = Programs.find(name) else {
                throw Fault(tr("\(name) is not installed beside \(Programs.own)"))
            }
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
        var plugins: [BundledPlugin] = []
        func startPlugins() throws {
            guard isStarted, let config = try? session.config() else { return }
            for plugin in BundledPlugin.allCases where !plugins.contains(plugin) && plugin.isSetUp(in: config) {
                plugins.append(plugin)
                try start(plugin.program)
            }
        }
        let settings = try PathWatch(session.paths.settingsFiles, on: loop, startPlugins)
        var shown: [String] = []
        try link.start { event in
            switch event {
            case .synced where !isStarted:
                isStarted = true
                for name in ["evaluator", "notifier", "sensor-location", "sensor-calendar", "sensor-weather"] {
                    try start(name)
                }
                try startPlugins()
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

extension Paths {
    fileprivate var sensors: String { configFolder + "/sensors" }
}
