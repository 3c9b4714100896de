import Bus
import Daemon
import Text

extension Subcommand {
    static let calendarAdd = Subcommand(
        Usage(
            "opp calendar add", operands: "NAME [SOURCE]",
            summary: tr("Add a calendar: an ICS file, a folder, a URL, CalDAV or Google"),
            flags: [
                .init("--user NAME", tr("SOURCE is a CalDAV server or calendar; the password is asked for")),
                .init("--id CALENDAR", tr("with google: the calendar's ID (default: your main one)")),
                .init("--no-open", tr("with google: only print the address to sign in at")),
            ] + .usual,
            details: tr(
                """
                Without SOURCE it is read from standard input, which keeps a secret address out of your
                shell's history. The SOURCE "google" signs in with a browser; it needs the settings
                google.client-id and google.client-secret. A Google calendar's secret address, under
                Settings, "Integrate calendar", needs neither.
                """),
            examples: [
                "opp calendar add work ~/work.ics", "opp calendar add family",
                "opp calendar add cloud https://cloud.example.org --user me", "opp calendar add google",
            ])
    ) { arguments in
        let session = Session(arguments)
        var (name, given) = (arguments.operands[0], arguments.operand(1))
        if given == nil, name.contains("/") || name.lowercased().hasSuffix(".ics") || name.folded == "google" {
            (name, given) = (Config.calendarName(for: name), name)
        }
        guard (1...64).contains(name.count), name.allSatisfy({ $0.isLetter || $0.isNumber || "-_".contains($0) }) else {
            throw arguments.wrong(tr("a calendar's NAME may have letters, digits, - and _"))
        }
        let isGoogle = given?.folded == "google"
        let old = try session.config().calendars.first { $0.name.folded == name.folded }?.source
        guard old == nil || (isGoogle && old?.urlScheme == "google") else {
            throw Fault(tr("there is already a calendar called \"\(name)\"; remove it first, or choose another name"))
        }
        var source = try given.flatMap { $0 == "-" ? nil : $0 } ?? Prompt.secret(tr("File or URL"))
        if isGoogle {
            source = try CalendarAccounts.google(
                calendar: arguments["--id"] ?? old?.urlHost.percentDecoded ?? "primary", config: session.config(),
                opensBrowser: !arguments.has("--no-open"))
        } else {
            source = try checked(
                source: arguments["--user"].map { try CalendarAccounts.calDAV(at: source, user: $0) } ?? source)
        }
        try session.store(source, as: Config.calendarPrefix + name, isSecret: source.urlScheme != nil)
        try session.report(
            tr("Added the calendar \"\(name)\": \(shown(source))\n\"opp status\" shows whether it can be read."),
            JSONObject(["name": name, "source": shown(source)]))
    }

    static let calendarList = Subcommand(Usage("opp calendar list", summary: tr("List the calendars"), flags: .usual)) {
        arguments in
        let session = Session(arguments)
        let readings = try session.engine().readings
        var table = Table(tr("NAME"), tr("EVENTS"), tr("SOURCE"))
        for (name, source) in try session.config().calendars {
            var count: Int?
            if let reading = readings[Topic.calendarPrefix + name], reading.isFresh(at: session.now),
                case .calendar(let agenda) = reading.content
            {
                count = agenda.events.count
            }
            table.add(
                [.init(name), .init(count.map(String.init) ?? tr("not read")), .init(shown(source))],
                JSONObject(["name": name, "source": shown(source), "events": count]))
        }
        try table.print(in: session, ifEmpty: tr("No calendars yet. Try: opp calendar add work ~/work.ics"))
    }

    static let calendarRemove = Subcommand(
        Usage("opp calendar rm", operands: "NAME", summary: tr("Stop reading a calendar"), flags: [.json])
    ) { arguments in
        let session = Session(arguments)
        let (wanted, names) = try (arguments.operands[0], session.config().calendars.map(\.name))
        guard let name = names.first(where: { $0.folded == wanted.folded }) else {
            throw Fault(tr("no calendar is called \"\(wanted)\"\(wanted.hint(among: names))"))
        }
        try session.store(nil, as: Config.calendarPrefix + name, isSecret: false)
        try session.report(tr("Removed the calendar \"\(name)\"."), JSONObject(["name": name, "removed": true]))
    }

    private static func checked(source: String) throws -> String {
        guard !source.contains(where: \.isNewline) else { throw Fault(tr("the source has a line break")) }
        guard let scheme = source.urlScheme else {
            let path = Environment.absolute(source)
            _ = try Files.open(path)
            return path
        }
        guard ["http", "https", "webcal", "webcals", "caldav", "caldavs"].contains(scheme) else {
            throw Fault(
                tr("a calendar cannot be read over \(scheme)://; give a path, or an http, https, webcal or caldav URL"))
        }
        return source
    }

    /// Of a URL only the host, since the rest may be the calendar's password.
    private static func shown(_ source: String) -> String {
        source.urlScheme.map { "\($0)://\(source.urlHost)/…" } ?? source
    }
}
