import Bus
import Client
import Commands
import Daemon
import ForeignTasks
import Linux
import Opps
import Store
import Text

extension Subcommand {
    static let importFile = Subcommand(
        Usage(
            "opp import", operands: "FILE", summary: tr("Load an Opps file, or another program's tasks"),
            flags: [
                .init("--dry-run", tr("only show what it would do")),
                .init(
                    "--format NAME",
                    tr("opps, vtodo, todoist, google, taskwarrior, todo.txt or csv (default: by its content)")),
                .init("--replace", tr("for an Opps file: also remove whatever is not in the file")),
            ] + .usual,
            details: tr(
                "An Opp with the same name as one in an Opps file is updated. A task that has been imported before is left as it is. With a mistake anywhere, nothing is loaded."
            ), examples: ["opp import my.opps", "opp import Tasks.json --dry-run"])
    ) { arguments in
        let path = arguments.operands[0]
        let wanted = try arguments.value("--format", TaskFormat.init(typed:))
        let bytes: [UInt8]
        do { bytes = try Files.bytes(at: path, limit: OppsFile.maximumBytes) } catch {
            throw Exit(.wrongUsage, "\(error)")
        }
        let text = String(savedAs: bytes)
        let format = wanted ?? TaskFormat(of: text, named: path.lastPathPart)
        guard format != .opps else { return try importOpps(text, from: path, arguments) }
        guard !arguments.has("--replace") else {
            throw arguments.wrong(tr("--replace is only for an Opps file, and this has another program's tasks"))
        }
        let session = Session(arguments)
        let plan: TaskImport
        do {
            plan = try TaskImport(bytes, named: path.lastPathPart, as: format, in: session)
        } catch let fault as Fault where fault.cause == .input {
            throw Exit(
                .wrongUsage, tr("opp: \(path.printable): \(fault.description.printableLines)\nNothing is imported."))
        }
        try arguments.has("--dry-run") ? show(plan, in: session) : carryOut(plan, in: session)
    }

    private static func importOpps(_ text: String, from path: String, _ arguments: Arguments) throws {
        let session = Session(arguments)
        let replacing = arguments.has("--replace")
        let places = try replacing ? [] : session.places()
        let file: OppsFile
        do {
            file = try OppsFile(read: text, from: path, knownPlaces: places, explaining: session.offeringSentences)
        } catch let exit as Exit where !text.contains(": ") {
            let hint = tr("If it is a plain list of tasks, one on each line, add --format todo.txt.")
            throw Exit(.wrongUsage, "\(exit)\n\(hint)")
        }
        guard !arguments.has("--dry-run") else {
            return try session.report(tr("It would import \(file.summary)."), file.counts)
        }
        try session.send(.edit(.load(text: text, replacing: replacing)))
        try session.report(tr("Imported \(file.summary)."), file.counts)
    }

    private static func show(_ plan: TaskImport, in session: Session) throws {
        guard !session.wantsJSON else { return try Console.write(plan.entries.map { "\($0.data.json)\n" }.joined()) }
        let opps = plan.entries.filter { $0.outcome == .new }.map {
            OppsFile.line(name: $0.opp.name, rule: $0.opp.rule).trimmed
        }
        try Console.write(
            (opps + (opps.isEmpty ? [] : [""]) + plan.summary(isDone: false)).map { $0.printable + "\n" }.joined())
    }

    private static func carryOut(_ plan: TaskImport, in session: Session) throws {
        try plan.carryOut(in: session)
        let lines = plan.summary(isDone: true) + (plan.count(of: .new) > 0 ? [tr("\"opp undo\" takes it back.")] : [])
        try session.report(
            lines.map(\.printable).joined(separator: "\n"),
            JSONObject([
                "opps": plan.count(of: .new), "places": plan.newPlaces.count, "known": plan.count(of: .known),
                "done": plan.count(of: .done), "partial": plan.partial.map(\.data),
            ]))
    }
}
