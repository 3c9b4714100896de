import Bus
import Client
import Commands
import Daemon
import Notation
import Opps
import Pomodoro
import Text

extension Subcommand {
    private static let estimateFlag = Usage.Flag(
        "--estimate N", tr("how many Pomodoros it should take; 0 for no estimate"))

    private static let detailFlags: [Usage.Flag] = [
        .init("--by TIME", tr("a deadline, such as fri or 2027-03-14 17:00")),
        .init("--repeat WORDS", tr("such as every monday, or 3 times a week")), .init("--note TEXT", tr("a note")),
    ]
    private static var aboutDetails: String {
        tr(
            "With a deadline, a repeat, a note or a list of your own, it is a thing to do too, and alerts as one. The value none takes one away."
        )
    }

    static let activityAdd = Subcommand(
        Usage(
            "opp activity add", operands: "NAME", summary: tr("Add an activity"),
            flags: [
                .init("--list LIST", tr("todo (the default), inventory, unplanned, or one of your own")), estimateFlag,
            ]
                + detailFlags + .usual, details: aboutDetails,
            examples: [#"opp activity add "Write the report" --estimate 3 --list Work --by fri"#])
    ) { arguments in
        let session = Session(arguments)
        let name = try arguments.operands[0].checkedAsName()
        let list = arguments.techniqueList ?? .todo
        let rule = try arguments.checking { try session.rule(ofActivity: name, with: arguments.activityDetails()) }
        try session.send(
            .pomodoroState(.add(name: name, to: list, estimate: arguments.count("--estimate"), rule: rule)))
        try session.report(activityNamed: name) { _ in tr("Added \"\(name)\" to \(list.title).") }
    }

    static let activityList = Subcommand(
        Usage(
            "opp activity list", summary: tr("List the activities"),
            flags: [
                .init("--list LIST", tr("only todo, inventory, unplanned, done, or one of your own")),
                .init("--sort COLUMN", tr("by \(Activity.Column.choices)")), .init("--reverse", tr("last first")),
            ] + .usual, examples: ["opp activity list --list inventory --sort estimate"])
    ) { arguments in
        let session = Session(arguments)
        let engine = try session.engine()
        let lists = engine.pomodoroState.lists
        var activities = Activity.List.allCases.flatMap { lists[$0] }
        activities =
            try arguments.value("--list") { name in
                let own = activities.filter { $0.project?.folded == name.folded }
                guard name.folded != "done" else { return lists.archive }
                return try own.isEmpty ? lists[.init(typed: name)] : own
            } ?? activities
        if let column = try arguments.value("--sort", Activity.Column.init(typed:)) {
            activities.sort(by: column.isInOrder)
        }
        if arguments.has("--reverse") { activities.reverse() }
        var table = Table(tr("LIST"), "#", tr("POMODOROS"), tr("INTERNAL"), tr("EXTERNAL"), tr("NAME"))
        for activity in activities {
            let position = lists.position(of: activity)
            table.add(
                [
                    .init(activity.doneAt == nil ? activity.list.title : tr("Done")),
                    .init(position.map(String.init) ?? "-"), activity.progressCell,
                    "\(activity.interruptions.internal)",
                    "\(activity.interruptions.external)",
                    .init(([activity.name] + engine.details(of: activity)).joined(separator: " · ")),
                ], engine.data(of: activity) + JSONObject(["position": position]))
        }
        try table.print(in: session, ifEmpty: tr("No activities here. Try: opp activity add NAME --estimate 2"))
    }

    static let activityEdit = Subcommand(
        Usage(
            "opp activity edit", operands: "NAME", summary: tr("Change an activity"),
            flags: [
                .init("--name NEW", tr("rename it")), estimateFlag,
                .init("--list LIST", tr("a list of your own, such as Work")),
            ]
                + detailFlags + .usual, details: aboutDetails,
            examples: [#"opp activity edit "Write the report" --estimate 4"#])
    ) { arguments in
        let session = Session(arguments)
        let name = try session.engine().activity(matching: arguments.operands[0]).name
        let newName = arguments["--name"]
        let estimate = try arguments.count("--estimate")
        guard arguments.techniqueList == nil else {
            throw arguments.wrong(tr("\"opp activity move\" takes it to that list"))
        }
        let rule = try arguments.checking { try session.rule(ofActivity: name, with: arguments.activityDetails()) }
        guard newName != nil || estimate != nil || rule != nil else { throw arguments.wrong(tr("say what to change")) }
        try session.send(.pomodoroState(.edit(name: name, newName: newName, estimate: estimate, rule: rule)))
        try session.report(activityNamed: newName ?? name) { tr("Changed \"\($0.name)\": \($0.progress).") }
    }

    static let activityMove = Subcommand(
        Usage(
            "opp activity move", operands: "NAME [WHERE]",
            summary: tr("Move an activity to another list, or within its own"),
            flags: [.init("--list LIST", tr("to this list")), .init("--position N", tr("to this place in it, from 1"))]
                + .usual,
            details: tr(
                "WHERE is a list, a position, or top, up, down or bottom. One that is done becomes open again."),
            examples: ["opp activity move Taxes todo", "opp activity move Taxes top"])
    ) { arguments in
        let session = Session(arguments)
        let lists = try session.engine().pomodoroState.lists
        let activity = try session.engine().activity(matching: arguments.operands[0])
        var list = try arguments.value("--list", Activity.List.init(typed:))
        var position = try arguments.count("--position", from: 1)
        if let word = arguments.operand(1) {
            let here = lists.position(of: activity) ?? 1
            let steps = ["top": 1, "up": max(1, here - 1), "down": here + 1, "bottom": lists.open.count + 1]
            do {
                if let step = try steps[word.folded] ?? Int(word).map({ _ in try Literal.count(word, in: 1...9999) }) {
                    position = step
                } else {
                    list = try Activity.List(typed: word)
                }
            } catch { throw arguments.wrong("\(error)") }
        }
        guard list != nil || position != nil else { throw arguments.wrong(tr("say where to: a list or a position")) }
        try session.send(.pomodoroState(.move(name: activity.name, to: list, position: position)))
        let place = try session.engine().pomodoroState.lists.position(of: activity) ?? 1
        try session.report(activityNamed: activity.name) {
            tr("\"\($0.name)\" is number \(place) in \($0.list.title).")
        }
    }

    static let activityDone = Subcommand(
        Usage(
            "opp activity done", operands: "[NAME...]", summary: tr("Mark activities as done, which archives them"),
            flags: .usual, details: tr("Without NAME, that of the latest Pomodoro is meant."))
    ) { arguments in
        let session = Session(arguments)
        let pomodoroState = try session.engine().pomodoroState
        let chosen = try arguments.operands.map(session.engine().activity(matching:))
        guard let first = chosen.first ?? pomodoroState.current else { throw arguments.wrong(tr("name an activity")) }
        for activity in [first] + chosen.dropFirst() {
            try session.send(.pomodoroState(.finish(name: activity.name)))
            let engine = try session.engine()
            let done = engine.pomodoroState.lists.activity(id: activity.id) ?? activity
            let next = engine.pomodoroState.lists.openActivity(named: done.name).map(engine.details) ?? []
            let words = [tr("\"\(done.name)\" is done: \(done.progress)."), next.joined(separator: " · ").printable]
            try session.report(words.filter { !$0.isEmpty }.joined(separator: "\n"), done.data)
        }
    }

    static let activityRemove = Subcommand(
        Usage("opp activity rm", operands: "NAME...", summary: tr("Remove activities"), flags: [.yes] + .usual)
    ) { arguments in
        let session = Session(arguments)
        let lists = try session.engine().pomodoroState.lists
        // A part of a name is too little to remove something by.
        let names = try arguments.operands.map {
            try ((try? lists.activity(named: $0)) ?? lists.activity(numbered: $0) ?? lists.activity(named: $0)).name
        }
        try Prompt.confirm(tr("Remove \(names.map(\.quoted).listed(tr("and")))?"), arguments)
        for name in names {
            try session.send(.pomodoroState(.remove(name: name)))
            try session.report(tr("Removed \"\(name)\"."), JSONObject(["name": name, "removed": true]))
        }
    }

    static let activityClear = Subcommand(
        Usage(
            "opp activity clear-done", summary: tr("Empty the archive of activities that are done"),
            flags: [.yes] + .usual,
            details: tr("The statistics keep them."))
    ) { arguments in
        let session = Session(arguments)
        let count = try session.engine().pomodoroState.lists.archive.count
        let what = tr(one: "\(count) activity", many: "\(count) activities", for: count)
        if count > 0 { try Prompt.confirm(tr("Remove \(what) from the archive?"), arguments) }
        try session.send(.pomodoroState(.clearArchive))
        try session.report(tr("Removed \(what)."), JSONObject(["removed": count]))
    }
}

extension Session {
    func report(activityNamed name: String, _ text: (Activity) -> String) throws {
        let engine = try engine()
        let activity = try engine.pomodoroState.lists.activity(named: name)
        let details = engine.details(of: activity).joined(separator: " · ")
        try report(text(activity) + (details.isEmpty ? "" : "\n" + details.printable), engine.data(of: activity))
    }
}

extension Activity {
    /// Executed against estimated.
    var progressCell: Table.Cell {
        Table.Cell("\(executed)/\(estimate.map(String.init) ?? "-")", executed > estimate ?? .max ? .yellow : .plain)
    }

    var progress: String { Self.progress(executed: executed, estimate: estimate) }

    static func progress(executed: Int, estimate: Int?) -> String {
        estimate.map { tr("\(executed) of \($0.pomodoros)") } ?? executed.pomodoros
    }
}

extension Arguments {
    /// What `--list` names, if that is one of the technique's three.
    fileprivate var techniqueList: Activity.List? { self["--list"].flatMap { try? Activity.List(typed: $0) } }

    fileprivate func activityDetails() throws -> ActivityDetails {
        let own = techniqueList == nil ? self["--list"] : nil
        // A slip in the name of one of the three must not make a list of the user's own.
        if let own, own.count > 3, own == own.lowercased(),
            own.closest(among: Activity.List.allCases.map(\.rawValue)) != nil
        {
            _ = try Activity.List(typed: own)
        }
        return ActivityDetails(list: own, note: self["--note"], deadline: self["--by"], repeats: self["--repeat"])
    }

    func count(_ flag: String, from least: Int = 0) throws -> Int? {
        try value(flag) { try Literal.count($0, in: least...PomodoroCommand.largestCount) }
    }
}
