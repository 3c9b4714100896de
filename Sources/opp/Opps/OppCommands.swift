import Bus
import Client
import Commands
import Daemon
import Linux
import Notation
import Opps
import Text

extension Subcommand {
    static let add = Subcommand(
        Usage(
            "opp add", operands: "NAME WHEN", summary: tr("Add an Opp"), flags: .usual, details: languageSummary,
            examples: [
                #"opp add "Go for a run" "dry and daylight; takes 45min; 3 times a week""#,
                #"opp add "Change the filter" "after 18:00; again 3 months after done""#,
                #"opp add "Pay the tax" "anytime; by 2027-03-31; warn 7d before""#,
                #"opp add Pills "at 08:00; repeat every 15min""#,
            ])
    ) { arguments in
        let session = Session(arguments)
        let rule = arguments.operands[1]
        let opp = try parse(name: arguments.operands[0], rule: rule, places: session.places(), in: session)
        try session.send(.edit(.add(name: opp.name, rule: rule)))
        try session.show(oppNamed: opp.name, heading: tr("Added"))
    }

    static let show = Subcommand(
        Usage("opp show", operands: "NAME...", summary: tr("Show an Opp and each of its conditions"), flags: .usual)
    ) { try Session($0).show(oppNamed: $0.phrase, heading: nil) }

    static let edit = Subcommand(
        Usage(
            "opp edit", operands: "NAME [WHEN]", summary: tr("Change or rename an Opp"),
            flags: [.init("--name NEW", tr("rename it"))] + .usual,
            details: tr(
                """
                With neither WHEN nor --name it opens your editor. A WHEN with no ";" keeps the Opp's
                options; end it with ";" to drop them.
                """),
            examples: [#"opp edit Pills "at 08:30""#, #"opp edit Pills --name Vitamins"#])
    ) { arguments in
        let session = Session(arguments)
        let engine = try session.engine()
        let old = try engine.written(arguments.operands[0])
        var name = arguments["--name"] ?? old.name
        var rule = arguments.operand(1) ?? old.rule
        if arguments.operand(1) == nil, !arguments.has("--name") {
            let edited = try editInEditor(
                OppsFile.line(name: old.name, rule: old.rule), places: engine.places, session: session)
            name = edited.name
            rule = edited.rule + ";"
        }
        let new = try parse(name: name, rule: rule, places: engine.places, in: session)
        try session.send(.edit(.change(name: old.name, rule: rule, newName: new.name)))
        let options = try session.engine().tracker(named: new.name).opp.options
        let keepsEnd = rule != old.rule && !new.options.isOnce && !new.options.isUntilAccepted
        let kept = options.texts.filter { keepsEnd && ["once", "until accepted"].contains($0) }
        let notes = kept.map {
            tr("It keeps its option \"\($0)\", so it will end after one time. To drop that, end the WHEN with \";\".")
        }
        try session.show(oppNamed: new.name, heading: tr("Changed"), notes: notes)
    }

    static let enable = changing(
        "enable", tr("Switch Opps on, or bring retired ones back"), done: (tr("Enabled"), "enabled")
    ) {
        .enable(name: $0)
    }
    static let disable = changing("disable", tr("Switch Opps off, and keep them"), done: (tr("Disabled"), "disabled")) {
        .disable(name: $0)
    }
    static let remove = changing("rm", tr("Remove Opps"), done: (tr("Removed"), "removed")) { .remove(name: $0) }

    private static func changing(
        _ word: String, _ summary: String, done: (text: String, key: String),
        _ edit: @escaping @Sendable (String) -> Command.Edit
    ) -> Subcommand {
        Subcommand(
            Usage("opp \(word)", operands: "NAME...", summary: summary, flags: .usual, examples: ["opp \(word) Pills"])
        ) {
            let session = Session($0)
            let engine = try session.engine()
            for opp in try $0.operands.map({ try engine.written($0) }) {
                try session.send(.edit(edit(opp.name)))
                // With the WHEN in sight, a removal by mistake is easy to undo.
                try session.report(
                    "\(done.text) \"\(opp.name)\"\(word == "rm" ? ": \(opp.rule)" : ".")",
                    JSONObject(["name": opp.name, done.key: true]))
            }
        }
    }

    static func parse(name: String, rule: String, places: Places, in session: Session) throws -> Opp {
        do {
            return try Opp(name: name, rule: rule, places: places)
        } catch {
            throw Exit(.wrongUsage, "opp: \((error as? Mistake).map(session.offeringSentence) ?? error)")
        }
    }

    private static func editInEditor(_ line: String, places: Places, session: Session) throws -> Opp {
        let path = session.paths.dataFolder + "/edit.opps"
        let text = try Prompt.edit("# NAME: WHEN; OPTION; OPTION\n" + line, at: path)
        let file: OppsFile
        do { file = try OppsFile(parsing: text, file: path, knownPlaces: places) } catch {
            let told = session.offeringSentences(for: error)
            throw Exit(.wrongUsage, tr("\(told)\nNothing is changed. Your text is still in that file."))
        }
        guard file.opps.count == 1, file.places.isEmpty else {
            throw Exit(.wrongUsage, tr("opp: \(path) must hold one Opp and nothing else, so nothing is changed"))
        }
        Files.remove(path)
        return file.opps[0]
    }

    private static var languageSummary: String {
        let rows = Guide.rows
        let width = rows.map(\.title.count).max() ?? 0
        let table = rows.map { title, examples in
            "  " + title + String(repeating: " ", count: width - title.count + 2) + examples
        }
        let options =
            #"  at most every 20h, repeat every 15min, once, until accepted, urgent, disabled, note "text", via ntfy,"#
        let more =
            #"  from 2027-03-10, warn 7d before, repeat every 10min up to 3 times, up to 30min late, list "Work""#
        let kinds = "  until done, by 2027-03-14, again 3 months after done, 3 times a week, each until done"
        let plan = "  takes 45min, prefer temperature above 10, priority high"
        let lines =
            [tr("WHEN joins conditions with and, or, not and parentheses:")] + table + [
                tr("Options follow, each after \";\":"), options, more,
                tr("One of these makes it a thing to do: a task, a deadline, a chore, a habit or a repeating task."),
                kinds, tr("With a length, the plan chooses the time."), plan,
            ]
        return lines.joined(separator: "\n")
    }
}

extension Engine {
    /// An Opp as the user wrote it, even if it is set aside.
    fileprivate func written(_ name: String) throws -> (name: String, rule: String) {
        if let unusable = setAside.first(where: { $0.name == name }) { return (unusable.name, unusable.rule) }
        let opp = try tracker(named: name).opp
        return (opp.name, opp.rule)
    }
}
