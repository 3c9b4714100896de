import Bus
import Client
import Commands
import Daemon
import Settings
import Text

extension Subcommand {
    static let calendarAdd = Subcommand(
        Usage(
            "opp calendar add", operands: "NAME [SOURCE]",
            summary: tr("Add a calendar: an ICS file, a folder, a URL, CalDAV or Google"),
            flags: [
                .init("--user NAME", tr("SOURCE is a CalDAV server or calendar; the password is asked for")),
                .init("--id CALENDAR", tr("with google: the calendar's ID (default: your main one)")),
                .init("--holidays", tr("its all-day events are your holidays")),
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
        var name = arguments.operands[0]
        var given = arguments.operand(1)
        if given == nil, name.contains("/") || name.lowercased().hasSuffix(".ics") || name.folded == "google" {
            given = name
            name = Config.calendarName(for: name)
        }
        try arguments.checking { try CalendarEntry.check(name: name) }
        let isGoogle = given?.folded == "google"
        let old = try session.config().calendars.first { $0.name.folded == name.folded }?.source
        if !isGoogle || old?.urlScheme != "google" { try session.requireNoCalendar(named: name) }
        var source = try given.flatMap { $0 == "-" ? nil : $0 } ?? Prompt.secret(tr("File or URL"))
        if isGoogle {
            source = try CalendarAccounts.google(
                calendar: arguments["--id"] ?? old?.urlHost.percentDecoded ?? "primary", config: session.config(),
                opensBrowser: !arguments.has("--no-open"))
        } else {
            if let user = arguments["--user"] {
                source = try CalendarEntry.calDAV(at: source, user: user) { try Prompt.secret(tr("Password")) }
            }
            source = try CalendarEntry.checked(source: source)
        }
        if old == nil { try session.mark(calendar: name, asHolidays: arguments.has("--holidays")) }
        let entry = try session.setCalendar(name, source: source)
        try session.report(
            tr("Added the calendar \"\(name)\": \(entry.source)\n\"opp status\" shows whether it can be read."),
            entry.data)
    }

    static let calendarList = Subcommand(Usage("opp calendar list", summary: tr("List the calendars"), flags: .usual)) {
        arguments in
        let session = Session(arguments)
        var table = Table(tr("NAME"), tr("EVENTS"), tr("SOURCE"))
        for entry in try session.calendars() {
            table.add(
                [.init(entry.name), .init(entry.eventCount.map(String.init) ?? tr("not read")), .init(entry.source)],
                entry.data)
        }
        try table.print(in: session, ifEmpty: tr("No calendars yet. Try: opp calendar add work ~/work.ics"))
    }

    static let calendarRemove = Subcommand(
        Usage("opp calendar rm", operands: "NAME", summary: tr("Stop reading a calendar"), flags: [.json])
    ) { arguments in
        let session = Session(arguments)
        let name = try session.removeCalendar(arguments.operands[0])
        try session.report(tr("Removed the calendar \"\(name)\"."), JSONObject(["name": name, "removed": true]))
    }

}
