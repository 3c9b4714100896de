import Bus
import Commands
import Daemon
import Linux
import Text

/// All of the commands, and finding the one that is meant.
extension Subcommand {
    static let sections: [(title: String, commands: [Subcommand])] = [
        (tr("Getting started"), [.setUp, .doctor, .web]),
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
        (tr("The pipeline"), [.status, .up, .sensor, .mock, .record, .replay, .busPublish, .busTail]),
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
        if let package = plugins.first(where: { $0.name == name })?.package {
            _ = try Programs.require("opp-" + name, from: package)
        }
        let hint = ["remove": "rm", "delete": "rm", "ls": "list"][name].map { tr("; did you mean \"\($0)\"?") }
        throw Exit(
            .wrongUsage,
            tr(
                "opp: there is no command \"\(name)\"\(hint ?? name.hint(among: all.map { $0.words[0] } + plugins.map(\.name)))\nTry \"opp --help\"."
            )
        )
    }

    static var installedPlugins: [(name: String, summary: String)] {
        plugins.filter { Programs.find("opp-" + $0.name) != nil }.map { ($0.name, $0.summary) }
    }

    /// The commands of the plugins that come with Opportunity.
    private static var plugins: [(name: String, package: String, summary: String)] {
        [
            ("account", BundledPlugin.account.packageName, tr("Sign in to a server, for sync and friends")),
            ("sync", BundledPlugin.account.packageName, tr("Sync with the server now")),
            ("friend", BundledPlugin.account.packageName, tr("Invite friends, and choose what they see")),
            ("mail", BundledPlugin.mail.packageName, tr("Work through your inbox, one message at a time")),
            ("sms", BundledPlugin.messages.packageName, tr("Read and send text messages")),
        ]
    }

    private static var overview: String {
        let all =
            sections.map { ($0.title, $0.commands.map { ($0.synopsis, $0.usage.summary) }) }
            + [(tr("Plugins"), installedPlugins.map { ($0.name, $0.summary) })].filter { !$0.1.isEmpty }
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
              opp place add home 48.4284,-123.3656
              opp add "Go for a run" "dry and near home and free for 45min and before sunset"

            "opp COMMAND --help" tells more, and "opp add --help" lists the conditions.
            """)
    }
}
