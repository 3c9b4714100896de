import Bus
import Client
import Commands
import Daemon
import TaskSyncing
import Text

extension Subcommand {
    static let add = Subcommand(
        Usage(
            "opp tasks add", operands: "NAME URL-OR-FOLDER",
            summary: tr("Connect the task lists of a CalDAV account or a folder"),
            flags: [.init("--user NAME", tr("your user name at the server; the password is asked for"))] + .usual,
            examples: ["opp tasks add cloud https://cloud.example.org --user me", "opp tasks add vdir ~/.calendars"])
    ) { arguments in
        let session = Session(arguments)
        let source = try TaskSource(name: arguments.operands[0], at: arguments.operands[1], user: arguments["--user"]) {
            try Prompt.password(tr("Password"))
        }
        try source.connect(in: session)
        guard try sync(source, arguments) else { throw Exit(.failed) }
    }

    static let list = Subcommand(Usage("opp tasks list", summary: tr("List what is connected"), flags: .usual)) {
        arguments in
        let session = Session(arguments)
        var table = Table(tr("NAME"), tr("SOURCE"))
        for source in try TaskSource.all(in: session.config()) {
            table.add([.init(source.name), .init(source.shownAddress)], source.data)
        }
        try table.print(in: session, ifEmpty: tr("Nothing is connected. See \"opp tasks add --help\"."))
    }

    static let sync = Subcommand(
        Usage(
            "opp tasks sync", operands: "[NAME]", summary: tr("Sync the task lists now"),
            flags: [
                .init("--yes", tr("carry out removals, however many they are")),
                .init("--keep", tr("in place of many removals, put the tasks back where they are gone")),
            ] + .usual, details: tr("While the pipeline runs, this happens by itself."))
    ) { arguments in
        let config = try Session(arguments).config()
        let sources =
            try arguments.operand(0).map { [try TaskSource.named($0, in: config)] } ?? TaskSource.all(in: config)
        guard !sources.isEmpty else { throw Fault(tr("Nothing is connected. See \"opp tasks add --help\".")) }
        var isWhole = true
        for source in sources {
            do { isWhole = try sync(source, arguments) && isWhole } catch {
                Console.complain("opp: \(source.name): \("\(error)".printable)")
                isWhole = false
            }
        }
        guard isWhole else { throw Exit(.failed) }
    }

    static let remove = Subcommand(
        Usage(
            "opp tasks rm", operands: "NAME", summary: tr("Stop syncing, and keep the tasks on both sides"),
            flags: .usual)
    ) { arguments in
        let session = Session(arguments)
        let source = try TaskSource.named(arguments.operands[0], in: session.config())
        try source.disconnect(in: session)
        try session.report(
            tr("\"\(source.name)\" is no longer synced."), JSONObject(["name": source.name, "removed": true]))
    }

    /// False if something is left undone.
    private static func sync(_ source: TaskSource, _ arguments: Arguments) throws -> Bool {
        let session = Session(arguments)
        let removals: TaskSync.Removals =
            if arguments.has("--keep") { .takeBack } else if arguments.has("--yes") { .carryOut } else { .hold }
        var outcome = try TaskSync.run(source, removals: removals, bus: session.bus)
        if let words = outcome.heldWords, Descriptor.standardInput.isTerminal, !session.wantsJSON {
            Console.complain(words.printable)
            let choice = try Prompt.choice(among: [tr("decide later"), tr("remove them"), tr("keep them")])
            if choice > 0 {
                outcome = try TaskSync.run(source, removals: choice == 1 ? .carryOut : .takeBack, bus: session.bus)
            }
        }
        var lines = [
            tr(
                "\(source.name) (\(outcome.lists.joined(separator: ", "))): sent \(outcome.sent.count), received \(outcome.received.count)."
            )
        ]
        lines += outcome.conflicts.map { tr("\"\($0)\" was changed on both sides. What was set here is in its notes.") }
        lines += outcome.notes + outcome.problems
        if let words = outcome.heldWords {
            lines += [words, tr("To remove them, run \"opp tasks sync --yes\". To keep them, use --keep.")]
        }
        try session.report(lines.map(\.printable).joined(separator: "\n"), source.data + outcome.data)
        return outcome.problems.isEmpty && outcome.held.isEmpty
    }
}
