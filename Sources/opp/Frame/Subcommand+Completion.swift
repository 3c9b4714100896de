import Client
import Commands
import Linux
import Pomodoro
import Settings

extension Subcommand {
    static func complete(_ words: [String], among commands: [Subcommand]) throws {
        if words.count > 1, installedPlugins.contains(where: { $0.name == words[0] }) {
            try Programs.replaceSelf(with: Programs.require("opp-" + words[0]), [Completion.flag] + words.dropFirst())
        }
        try Completion.print(for: words, among: commands, more: installedPlugins.map { ($0.name, $0.summary) }) {
            (try? names(for: $1, of: $0.words, in: Session(bus: Environment.value("OPP_BUS")))) ?? []
        }
    }

    private static func names(for operand: String, of command: [String], in session: Session) throws -> [String] {
        switch (command[0], operand) {
        case (_, "NAME") where command.last == "add": []
        case ("activity", "NAME"), (_, "ACTIVITY"): try session.engine().pomodoroState.lists.open.map(\.name)
        case ("activity", "WHERE"): Activity.List.allCases.map(\.rawValue) + ["top", "up", "down", "bottom"]
        case ("place", "NAME"): try session.engine().places.map(\.name)
        case ("calendar", "NAME"): try session.config().calendars.map(\.name)
        case ("sensor", "NAME"): try Files.names(in: session.paths.sensors)
        case (_, "NAME"), ("backtest", "WHEN"): try session.engine().trackers.map(\.opp.name)
        case (_, "KEY"): try (allSettings + session.config().namedSettings).map(\.key)
        case (_, "TABLE"): Statistics.Table.allCases.map(\.rawValue)
        case (_, "SENSOR"): ["weather", "calendar", "location"]
        default: []
        }
    }
}
