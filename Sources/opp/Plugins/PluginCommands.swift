import Bus
import Client
import Commands
import Daemon
import Linux
import Settings
import Text

extension Subcommand {
    static let pluginList = Subcommand(Usage("opp plugin list", summary: tr("List the plugins"), flags: [.json])) {
        arguments in
        let session = Session(arguments)
        let config = try session.config()
        var table = Table(tr("NAME"), tr("STATE"), tr("DETAIL"))
        for plugin in config.plugins.all {
            let isSetUp = config.isSetUp(plugin)
            let data = JSONObject([
                "name": plugin.name, "about": plugin.summary, "bundled": plugin.isBundled,
                "installed": plugin.isInstalled,
                "set_up": isSetUp, "settings": plugin.settings.map(\.key), "commands": plugin.commands.map(\.name),
                "channels": plugin.channels.map(\.name), "hosts": plugin.hosts,
            ])
            let hosts = plugin.hosts.isEmpty ? [] : [tr("calls \(plugin.hosts.joined(separator: ", "))")]
            let detail = ([plugin.summary] + hosts).joined(separator: " · ")
            table.add([.init(plugin.name), state(of: plugin, isSetUp: isSetUp), .init(detail)], data)
        }
        try table.print(in: session, ifEmpty: tr("There are no plugins."))
        if !session.wantsJSON { try Console.write(Style.dim(tr("Your own go in \(session.paths.plugins).")) + "\n") }
        for problem in config.plugins.problems { Console.log(problem) }
        if !config.plugins.problems.isEmpty { throw Exit(.failed) }
    }

    private static func state(of plugin: Manifest, isSetUp: Bool) -> Table.Cell {
        guard plugin.isInstalled else { return .init(tr(about: "plugin", "not installed"), .dim) }
        return isSetUp ? .init(tr(about: "plugin", "set up"), .green) : .init(tr(about: "plugin", "not set up"))
    }

    static let pluginRun = Subcommand(
        Usage(
            "opp plugin run", operands: "NAME", summary: tr("Run a plugin's program on the bus"),
            flags: [.otherBus, .init("--is-set-up", tr("only tell that, by the exit status"))],
            details: tr(
                "It gives the program its settings, publishes what it prints, and starts it again if it fails or a setting changes. \"opp up\" and the systemd units do this by themselves."
            ))
    ) { arguments in
        let session = Session(arguments)
        let name = arguments.operands[0]
        let config = try session.config()
        if arguments.has("--is-set-up") {
            throw Exit(config.activePlugins.contains { $0.name == name } ? .done : .failed)
        }
        let plugin = try config.plugins.require(name)
        if plugin.isBundled { try Programs.replaceSelf(with: plugin.requireProgram(), ["--bus", session.bus]) }
        try ScriptRunner(name: name, bus: session.bus) {
            session.forget()
            return try plan(for: name, session.config())
        }.run()
    }

    private static func plan(for name: String, _ config: Config) throws -> ScriptRunner.Plan {
        guard config.plugins[name] != nil || Files.exists("\(Paths().plugins)/\(name)") else {
            return .rest(hint: tr("its folder has been removed"))
        }
        let plugin = try config.plugins.require(name)
        guard config.isSetUp(plugin) else {
            return .rest(hint: tr("not set up: it needs the setting \(plugin.activatingKeys)"))
        }
        let variables = try config.environment(for: plugin)
        let secrets = config.settings(of: plugin).filter(\.isSecret).compactMap { variables[$0.variable] }
        return try .run(ScriptRunner.Launch(path: plugin.requireProgram(), variables: variables, secrets: secrets))
    }

    static let pluginSend = Subcommand(
        Usage(
            "opp plugin send", operands: "CHANNEL",
            summary: tr("Hand the alert on standard input to a plugin's channel"),
            details: tr("The notifier does this for each alert that goes that way."))
    ) { arguments in
        let config = try Session(arguments).config()
        let name = arguments.operands[0]
        guard let (channel, plugin) = config.plugins.channel(named: name), case .program(let program) = channel.route
        else {
            throw Fault(tr("no plugin has a program for the channel \"\(name)\""))
        }
        try Environment.set(config.environment(for: plugin))
        try Programs.replaceSelf(with: plugin.require(program), [])
    }

    static let pluginStart = Subcommand(
        Usage(
            "opp plugin start", summary: tr("Have systemd start the plugins that are set up"),
            details: tr("The unit opportunity-plugins.service does this whenever the settings change."))
    ) { arguments in
        // Each unit asks for itself whether its plugin is set up, and so sees a setting that is changed while this runs.
        let plugins = try Session(arguments).config().plugins.all.filter { $0.program != nil && $0.isInstalled }
        guard !plugins.isEmpty else { return }
        guard let systemctl = Programs.find("systemctl") else {
            throw Fault(tr("there is no systemd here; use \"opp up\""))
        }
        // These starts must not count towards giving a unit up, and a new setting may have mended one that was.
        _ = try Programs.complaint(of: systemctl, ["--user", "reset-failed"] + plugins.map(\.unit))
        try Programs.replaceSelf(with: systemctl, ["--user", "--no-block", "start"] + plugins.map(\.unit))
    }
}
