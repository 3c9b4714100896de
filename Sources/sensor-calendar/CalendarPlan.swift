import Bus
import EventLoop
import HTTP
import ICalendar
import Linux
import OAuth
import Settings
import Text
import Zones

/// One calendar and how to read it.
struct CalendarPlan: Equatable {
    struct Flags {
        var sources: [String]
        var zone: Zone?
    }

    /// Marks this sensor's lines, so that it withdraws only calendars of its own.
    static let source = "sensor-calendar"

    let name: String
    /// A path or a URL.
    let address: String
    let zone: Zone
    let timeout: Span
    let userAgent: String?
    /// The user's own mail addresses, by which a declined invitation is known.
    let addresses: [String]
    let google: GoogleCalendar.Access?
    let holdsHolidays: Bool

    /// The calendars on the command line, or else those in the settings.
    static func all(_ config: Config, flags: Flags) throws -> [CalendarPlan] {
        var named = flags.sources.isEmpty ? config.calendars : []
        for source in flags.sources {
            let stem = Config.calendarName(for: source)
            let name = named.contains { $0.name == stem } ? "\(stem)-\(named.count + 1)" : stem
            named.append((name, source))
        }
        let zone = try flags.zone ?? config.zone()
        let timeout = try config.value(.httpTimeout)
        let userAgent = try config.optional(.userAgent)
        let holidays = try config.optional(.holidays) ?? []
        let own = try config.optional(.addresses) ?? []
        let google = try? GoogleCalendar.Access(
            oauth: OAuthClient(google: config), url: config.optional(.googleURL) ?? "https://www.googleapis.com")
        return named.map { name, source in
            let address = source.urlScheme == nil && source != "-" ? Environment.absolute(source) : source
            return CalendarPlan(
                name: name, address: address, zone: zone, timeout: timeout, userAgent: userAgent,
                addresses: own + [address.urlCredentials?.user].compactMap { $0 },
                google: address.urlScheme == "google" ? google : nil, holdsHolidays: holidays.contains(name.folded))
        }
    }

    var topic: String { Topic.calendarPrefix + name }
    var isRemote: Bool { address.urlScheme != nil }

    /// From the start of yesterday to the end of the 31st day from today.
    func span(around now: Instant) -> Interval {
        let today = zone.day(of: now)
        return Interval(from: zone.start(of: today.advanced(by: -1)), to: zone.start(of: today.advanced(by: 32)))
    }

    func makeReader(_ span: Interval) -> ICalendar { ICalendar(span: span, zone: zone, addresses: addresses) }

    /// Without a folder, no copy is kept.
    func makeSource(on loop: EventLoop, copiesIn folder: String?, changed: @escaping () -> Void) throws
        -> any CalendarSource
    {
        let service: any CalendarService
        switch address.urlScheme {
        case nil: return FileSource(self, on: loop, changed: changed)
        case "http", "https", "webcal", "webcals": service = WebFeed(self, on: loop)
        case "caldav", "caldavs": service = CalDAVCalendar(self, on: loop)
        case "google":
            guard let google else { throw Fault("the setting google.client-id is missing") }
            service = GoogleCalendar(self, access: google, on: loop)
        case let scheme?: throw Fault("a calendar cannot be read over \(scheme)://")
        }
        return RemoteSource(service, store: folder.map { CopyStore(for: self, in: $0) })
    }
}
