import Bus
import Daemon
import Text

extension Subcommand {
    static let calendarAdd = Subcommand(
        Usage(
            "opp calendar add", operands: "NAME [SOURCE]", summary: "Add a calendar: an ICS file, a folder or a URL",
            flags: [.json],
            details: """
                Without SOURCE it is read from standard input, which keeps a secret address out of your
                shell's history. Google Calendar has one under Settings, "Integrate calendar".
                """,
            examples: ["opp calendar add work ~/work.ics", "opp calendar add family"])
    ) { arguments in
        let session = Session(arguments)
        var (name, given) = (arguments.operands[0], arguments.operand(1))
        if given == nil, name.urlScheme != nil || name.contains("/") || name.lowercased().hasSuffix(".ics") {
            (name, given) = (Config.calendarName(for: name), name)
        }
        guard (1...64).contains(name.count), name.allSatisfy({ $0.isLetter || $0.isNumber || "-_".contains($0) }) else {
            throw arguments.wrong("a calendar's NAME may have letters, digits, - and _")
        }
        guard try !session.config().calendars.contains(where: { $0.name.folded == name.folded }) else {
            throw Fault("there is already a calendar called \"\(name)\"; remove it first, or choose another name")
        }
        let source = try checked(source: given.flatMap { $0 == "-" ? nil : $0 } ?? Prompt.secret("File or URL"))
        try session.store(source, as: Config.calendarPrefix + name, isSecret: source.urlScheme != nil)
        try session.report(
            "Added the calendar \"\(name)\": \(shown(source))\n\"opp status\" shows whether it can be read.",
            JSONObject(["name": name, "source": shown(source)]))
    }

    static let calendarList = Subcommand(Usage("opp calendar list", summary: "List the calendars", flags: .usual)) {
        arguments in
        let session = Session(arguments)
        let readings = try session.engine().readings
        var table = Table("NAME", "EVENTS", "SOURCE")
        for (name, source) in try session.config().calendars {
            var count: Int?
            if let reading = readings[Topic.calendarPrefix + name], reading.isFresh(at: session.now),
                case .calendar(let agenda) = reading.content
            {
                count = agenda.events.count
            }
            table.add(
                [.init(name), .init(count.map(String.init) ?? "not read"), .init(shown(source))],
                JSONObject(["name": name, "source": shown(source), "events": count]))
        }
        try table.print(in: session, ifEmpty: "No calendars yet. Try: opp calendar add work ~/work.ics")
    }

    static let calendarRemove = Subcommand(
        Usage("opp calendar rm", operands: "NAME", summary: "Stop reading a calendar", flags: [.json])
    ) { arguments in
        let session = Session(arguments)
        let (wanted, names) = try (arguments.operands[0], session.config().calendars.map(\.name))
        guard let name = names.first(where: { $0.folded == wanted.folded }) else {
            throw Fault("no calendar is called \"\(wanted)\"\(wanted.hint(among: names))")
        }
        try session.store(nil, as: Config.calendarPrefix + name, isSecret: false)
        try session.report("Removed the calendar \"\(name)\".", JSONObject(["name": name, "removed": true]))
    }

    private static func checked(source: String) throws -> String {
        guard !source.contains(where: \.isNewline) else { throw Fault("the source has a line break") }
        guard let scheme = source.urlScheme else {
            let path = Environment.absolute(source)
            _ = try Files.open(path)
            return path
        }
        guard ["http", "https", "webcal", "webcals"].contains(scheme) else {
            throw Fault("a calendar cannot be read over \(scheme)://; give a path, or an http, https or webcal URL")
        }
        return source
    }

    /// Of a URL only the host, since the rest may be the calendar's password.
    private static func shown(_ source: String) -> String {
        source.urlScheme.map { "\($0)://\(source.urlHost)/…" } ?? source
    }
}
