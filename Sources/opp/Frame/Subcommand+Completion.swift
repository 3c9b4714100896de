import Bus
import Client
import Commands
import Linux
import Opps
import Pomodoro
import Settings

extension Subcommand {
    static func complete(_ words: [String], among commands: [Subcommand]) throws {
        let plugins = Plugins(Paths())
        // Only a bundled command is known to answer this. A user's script would take it for a real run.
        if words.count > 1, let (command, plugin) = plugins.commands.first(where: { $0.command.name == words[0] }),
            plugin.isBundled, let program = plugin.path(of: command)
        {
            try Programs.replaceSelf(with: program, [Completion.flag] + words.dropFirst())
        }
        try Completion.print(for: words, among: commands, more: plugins.installedCommands) {
            (try? names(for: $1, of: $0.words, in: Session(bus: Environment.value("OPP_BUS")))) ?? []
        }
    }

    private static func names(for operand: String, of command: [String], in session: Session) throws -> [String] {
        switch (command[0], operand) {
        case (_, "NAME") where command.last == "add": []
        case ("pomodoro", "ACTIVITY"):
            try session.engine().pomodoroState.lists.open.map(\.name)
                + session.engine().trackers.filter { $0.opp.goal != nil && !$0.isFinished }.map(\.opp.name)
        case ("activity", "NAME"), ("activity", "FROM"), ("activity", "INTO"), (_, "ACTIVITY"):
            try session.engine().pomodoroState.lists.open.map(\.name)
        case ("activity", "WHERE"): Activity.List.allCases.map(\.rawValue) + ["top", "up", "down", "bottom"]
        case ("place", "NAME"): try session.places().map(\.name)
        case ("calendar", "NAME"): try session.config().calendars.map(\.name)
        case ("plugin", "NAME"): try session.config().plugins.all.map(\.name)
        case ("plugin", "CHANNEL"): try session.config().plugins.channels.map(\.channel.name)
        case ("sensor", "NAME"): try Files.names(in: session.paths.sensors)
        case ("done", "NAME"):
            try session.engine().trackers.filter { !$0.isFinished }.map(\.opp.name)
                + session.engine().pomodoroState.lists.open.map(\.name)
        case ("forget", "NAME"): try session.engine().beliefs.map(\.subject.name)
        case ("postpone", "TIME"): ["tomorrow", "next week", "next month"]
        case ("move", "NAME"), ("pin", "NAME"), ("unpin", "NAME"), ("not-today", "NAME"):
            try session.engine().trackers.filter { $0.opp.isPlanned && $0.isLive }.map(\.opp.name)
        case (_, "NAME"), ("backtest", "WHEN"): try session.engine().trackers.map(\.opp.name)
        case (_, "KEY"): try session.config().allSettings.map(\.key)
        case (_, "TABLE"): Statistics.Table.allCases.map(\.rawValue)
        case (_, "SENSOR"): Topic.coreSensors
        default: []
        }
    }
}
