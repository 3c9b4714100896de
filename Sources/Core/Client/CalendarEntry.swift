import Bus
import HTTP
import Linux
import Settings
import Text

/// One of the user's calendars, as it may be shown.
package struct CalendarEntry {
    package let name: String
    /// The path, or only the host of a URL, since the rest may be the calendar's password.
    package let source: String
    /// Nil until it has been read.
    package var eventCount: Int?

    init(name: String, source: String) {
        self.name = name
        self.source = source.urlScheme.map { "\($0)://\(source.urlHost)/…" } ?? source
    }

    package var data: JSONObject { JSONObject(["name": name, "source": source, "events": eventCount]) }

    package static func check(name: String) throws {
        guard (1...64).contains(name.count), name.allSatisfy(\.isNameCharacter) else {
            throw Fault(tr("a calendar's NAME may have letters, digits, - and _"))
        }
    }

    /// A path or URL in the form that is stored.
    package static func checked(source: String) throws -> String {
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

    /// The address has the password in it, and is kept with the secrets.
    package static func calDAV(at server: String, user: String, password: () throws -> String) throws -> String {
        let url = server.urlScheme == nil ? "https://" + server : server
        let isPlain = url.urlScheme == "http"
        guard !isPlain || url.withoutCredentials.isLoopbackURL else {
            throw Fault(tr("a password is sent only over https"))
        }
        let rest = url.withoutCredentials.drop { $0 != ":" }.dropFirst(3)
        return try
            "\(isPlain || url.urlScheme == "caldav" ? "caldav" : "caldavs")://\(user.percentEncoded):\(password().percentEncoded)@\(rest)"
    }
}

extension Session {
    package func calendars() throws -> [CalendarEntry] {
        let engine = try engine()
        return try config().calendars.map { name, source in
            var entry = CalendarEntry(name: name, source: source)
            if let reading = engine.reading(Topic.calendarPrefix + name), reading.isFresh(at: now),
                case .calendar(let agenda) = reading.content
            {
                entry.eventCount = agenda.events.count
            }
            return entry
        }
    }

    package func requireNoCalendar(named name: String) throws {
        guard try !config().calendars.contains(where: { $0.name.folded == name.folded }) else {
            throw Fault(tr("there is already a calendar called \"\(name)\"; remove it first, or choose another name"))
        }
    }

    package func setCalendar(_ name: String, source: String) throws -> CalendarEntry {
        try change(Config.calendarPrefix + name, to: source, isSecret: source.urlScheme != nil)
        return CalendarEntry(name: name, source: source)
    }

    /// Has the all-day events of a calendar count as holidays, or not.
    package func mark(calendar name: String, asHolidays: Bool) throws {
        let marked = try config().optional(.holidays) ?? []
        guard marked.contains(name.folded) != asHolidays else { return }
        let names = marked.filter { $0 != name.folded } + (asHolidays ? [name.folded] : [])
        try store(names.isEmpty ? nil : names.joined(separator: ", "), as: Setting.holidays.key, isSecret: false)
    }

    /// Returns its name as it was stored.
    package func removeCalendar(_ wanted: String) throws -> String {
        let names = try config().calendars.map(\.name)
        guard let name = names.first(where: { $0.folded == wanted.folded }) else {
            throw Fault(tr("no calendar is called \"\(wanted)\"\(wanted.hint(among: names))"))
        }
        try change(Config.calendarPrefix + name, to: nil, isSecret: false)
        return name
    }
}
