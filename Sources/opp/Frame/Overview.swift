import Bus
import Client
import Commands
import Daemon
import Linux
import Settings
import Text

/// All of the commands, and finding the one that is meant.
extension Subcommand {
    static let sections: [(title: String, commands: [Subcommand])] = [
        (tr("Getting started"), [.setUp, .doctor]),
        (tr("Things to do"), [.remind, .today, .done, .skip, .postpone, .undo, .log]),
        (tr("The plan"), [.week, .move, .pin, .unpin, .notToday, .learned, .forget]),
        ("Opps", [.add, .list, .show, .edit, .enable, .disable, .remove, .importFile, .export, .check]),
        (
            tr("Looking ahead and back"),
            [.next, .now, .why, .backtest, .historyStatus, .historyExport, .historyClear]
        ),
        (tr("Alerts"), [.alerts] + [Answer.Action.accept, .snooze, .nextTime, .dismiss].map(answer)),
        (
            tr("The Pomodoro Technique"),
            [
                .activityAdd, .activityList, .activityEdit, .activityMove, .activityDone, .activityRemove,
                .activityMerge, .activityClear, .pomodoroStart, .pomodoroToggle, .pomodoroInterrupt, .pomodoroAbort,
                .pomodoroPause,
                .pomodoroResume, .pomodoroCount, .pomodoroStatus,
                .pomodoroWatch, .pomodoroLog, .pomodoroVoid, .pomodoroMove, .plan, .stats,
            ]
        ),
        (
            tr("Places and calendars"),
            [.placeAdd, .placeList, .placeRemove, .calendarAdd, .calendarList, .calendarRemove]
        ),
        (tr("Settings"), [.configList, .configGet, .configSet, .configUnset, .phone, .backup, .restore]),
        (tr("The pipeline"), [.status, .up, .sensor, .mock, .record, .replay, .busPublish, .busTail]),
        (tr("Plugins"), [.pluginList, .pluginRun, .pluginSend, .pluginStart]),
    ]

    static func dispatch(_ given: [String]) throws {
        let all = sections.flatMap(\.commands)
        if given.first == Completion.flag { return try complete(Array(given.dropFirst()), among: all) }
        var words = given.first == "help" ? given.dropFirst() + ["--help"] : given
        // These two options may also stand before the command.
        var leading: [String] = []
        while let count = ["--json": 1, "--bus": 2][words.first ?? ""] {
            leading += words.prefix(count)
            words = Array(words.dropFirst(count))
        }
        if given.isEmpty, Descriptor.standardOutput.isTerminal, hasOpps { words = today.words }
        if !words.isEmpty { words += leading }
        guard let name = words.first, !["--help", "-h"].contains(name) else { throw Exit(printing: overview) }
        if name == "--version" { throw Exit(printing: Program.versionText) }
        if let command = all.first(where: { words.starts(with: $0.words) }) {
            return try command.run(Arguments(words.dropFirst(command.words.count), for: command.usage))
        }
        let group = all.filter { $0.words.first == name }
        guard group.isEmpty else { return try dispatch(Array(words.dropFirst()), in: group) }
        let plugins = Plugins(Paths())
        if let (command, plugin) = plugins.commands.first(where: { $0.command.name == name }) {
            let program = try plugin.require(command)
            if !plugin.isBundled { try Environment.set(Config(Paths()).environment(for: plugin)) }
            try Programs.replaceSelf(with: program, Array(words.dropFirst()))
        }
        if !name.contains("/"), let program = Programs.find("opp-\(name)") {
            try Programs.replaceSelf(with: program, Array(words.dropFirst()))
        }
        for problem in plugins.problems { Console.log(problem) }
        let hint = ["remove": "rm", "delete": "rm", "ls": "list"][name].map { tr("; did you mean \"\($0)\"?") }
        throw Exit(
            .wrongUsage,
            tr(
                "opp: there is no command \"\(name)\"\(hint ?? name.hint(among: all.map { $0.words[0] } + plugins.commands.map(\.command.name)))\nTry \"opp --help\"."
            )
        )
    }

    private static var hasOpps: Bool {
        (try? Session(bus: Environment.value("OPP_BUS")).savedEngine().trackers.isEmpty) == false
    }

    private static var overview: String {
        let all =
            sections.map { ($0.title, $0.commands.map { ($0.synopsis, $0.usage.summary) }) }
            + [(tr("Commands of plugins"), Plugins(Paths()).installedCommands)].filter { !$0.1.isEmpty }
        let rows = Usage.columns(all.flatMap(\.1)).lines
        var rest = rows[...]
        let parts = all.map { title, commands in
            defer { rest = rest.dropFirst(commands.count) }
            return "\(title):\n" + rest.prefix(commands.count).joined(separator: "\n")
        }
        return tr(
            """
            Usage: opp COMMAND [OPTIONS]

            Say once what you want to do and when. Opportunity tells you when the moment has come.

            \(parts.joined(separator: "\n\n"))

            Examples:
              opp setup
              opp remind me to call mum tomorrow at 5
              opp place add home 48.4284,-123.3656
              opp add "Go for a run" "dry and daylight; takes 45min; 3 times a week"

            "opp COMMAND --help" tells more, and "opp add --help" lists the conditions.
            """)
    }
}

extension Plugins {
    /// The commands that can be run, each with its summary.
    var installedCommands: [(String, String)] {
        commands.filter { $0.plugin.path(of: $0.command) != nil }.map { ($0.command.name, $0.command.summary) }
    }
}
