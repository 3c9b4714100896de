import Bus
import Daemon
import Text

/// One thing that `opp` does, such as `opp place add`.
struct Subcommand: Sendable {
    let usage: Usage
    let run: @Sendable (Arguments) throws -> Void

    init(_ usage: Usage, run: @escaping @Sendable (Arguments) throws -> Void) {
        self.usage = usage
        self.run = run
    }

    private var words: [String] { usage.name.split(separator: " ").dropFirst().map(String.init) }

    static let sections: [(title: String, commands: [Subcommand])] = [
        ("Opps", [.add, .list, .show, .edit, .enable, .disable, .remove, .importFile, .export, .check]),
        (
            tr("Looking ahead and back"),
            [.next, .now, .events, .why, .backtest, .historyStatus, .historyExport, .historyClear]
        ),
        (tr("Alerts"), [.alerts] + [Answer.Action.accept, .snooze, .nextTime, .dismiss].map(answer)),
        (
            tr("The Pomodoro Technique"),
            [
                .activityAdd, .activityList, .activityEdit, .activityMove, .activityDone, .activityRemove,
                .activityClear, .pomodoroStart, .pomodoroInterrupt, .pomodoroAbort, .pomodoroCount, .pomodoroStatus,
                .pomodoroWatch, .plan, .stats,
            ]
        ),
        (
            tr("Places and calendars"),
            [.placeAdd, .placeList, .placeRemove, .calendarAdd, .calendarList, .calendarRemove]
        ),
        (tr("Settings"), [.configList, .configGet, .configSet, .configUnset, .phone, .backup, .restore]),
        (tr("The pipeline"), [.web, .status, .up, .sensor, .mock, .record, .replay, .busPublish, .busTail]),
    ]

    static func dispatch(_ given: [String]) throws {
        let all = sections.flatMap(\.commands)
        var words = given.first == "help" ? given.dropFirst() + ["--help"] : given
        // These two options may also stand before the command.
        var leading: [String] = []
        while let count = ["--json": 1, "--bus": 2][words.first ?? ""] {
            leading += words.prefix(count)
            words = Array(words.dropFirst(count))
        }
        if !words.isEmpty { words += leading }
        guard let name = words.first, !["--help", "-h"].contains(name) else { throw Exit(printing: overview) }
        if name == "--version" { throw Exit(printing: Program.versionText) }
        if let command = all.first(where: { words.starts(with: $0.words) }) {
            return try command.run(Arguments(words.dropFirst(command.words.count), for: command.usage))
        }
        let group = all.filter { $0.words.first == name }
        guard group.isEmpty else { return try dispatch(Array(words.dropFirst()), in: group) }
        if !name.contains("/"), let plugin = Programs.find("opp-\(name)") {
            try Programs.replaceSelf(with: plugin, Array(words.dropFirst()))
        }
        let hint = ["remove": "rm", "delete": "rm", "ls": "list"][name].map { tr("; did you mean \"\($0)\"?") }
        throw Exit(
            .wrongUsage,
            tr(
                "opp: there is no command \"\(name)\"\(hint ?? name.hint(among: all.map { $0.words[0] }))\nTry \"opp --help\"."
            )
        )
    }

    /// A group with no command of its own named, as in `opp place`, lists what it has.
    private static func dispatch(_ words: [String], in group: [Subcommand]) throws {
        let help = tr("Commands:") + "\n" + Usage.columns(group.map { ("opp " + $0.synopsis, $0.usage.summary) })
        if words.contains("--help") || words.contains("-h") { throw Exit(printing: help) }
        if words.first?.hasPrefix("-") ?? true,
            let list = group.first(where: { ["list", "status"].contains($0.words.last) })
        {
            return try list.run(Arguments(words, for: list.usage))
        }
        let problem = words.first.map {
            tr("there is no command \"\($0)\"\($0.hint(among: group.compactMap(\.words.last)))")
        }
        throw Exit(.wrongUsage, "opp \(group[0].words[0]): \(problem ?? tr("a command is missing"))\n\(help)")
    }

    private var synopsis: String { (words + [usage.operands]).joined(separator: " ").trimmed }

    private static var overview: String {
        let rows = Usage.columns(sections.flatMap(\.commands).map { ($0.synopsis, $0.usage.summary) }).lines
        var rest = rows[...]
        let parts = sections.map { title, commands in
            defer { rest = rest.dropFirst(commands.count) }
            return "\(title):\n" + rest.prefix(commands.count).joined(separator: "\n")
        }
        return tr(
            """
            Usage: opp COMMAND [OPTIONS]

            Say once what you want to do and when. Opportunity tells you when the moment has come.

            \(parts.joined(separator: "\n\n"))

            Examples:
              opp place add home 48.4284,-123.3656
              opp add "Go for a run" "dry and near home and free for 45min and before sunset"

            "opp COMMAND --help" tells more, and "opp add --help" lists the conditions.
            """)
    }
}

extension Usage.Flag {
    static let json = Self("--json", tr("print JSON, an object a line"))
    static let yes = Self("--yes", tr("do not ask first"))
    static let otherBus = Self("--bus PATH", tr("the bus's socket (default: OPP_BUS, or its usual place)"))
}

extension [Usage.Flag] {
    static let usual: Self = [.json, .otherBus]
}
