import Bus
import Text
import Zones

/// The events of iCalendar files within a span of time.
package struct ICalendar {
    package static let maximumBytes = 32 << 20

    package private(set) var events: [Agenda.Event] = []
    /// The events that were left out, and why.
    package private(set) var problems: [String] = []
    package let span: Interval
    private let zone: Zone
    private let addresses: Set<String>

    /// All-day and floating times are read in `zone`. Invitations that `addresses` declined are left out.
    package init(span: Interval, zone: Zone, addresses: [String] = []) {
        self.span = span
        self.zone = zone
        self.addresses = Set(addresses.map { $0.lowercased() })
    }

    /// Adds a file's events. Throws if it is no calendar at all.
    package mutating func add(_ bytes: [UInt8]) throws {
        let calendars = try Component.calendars(in: ContentLines.tidied(bytes))
        guard !calendars.isEmpty else { throw Fault("it cannot be read as iCalendar") }
        var series: [String: Series] = [:]
        var unnamed: [Series] = []
        for calendar in calendars {
            let zones = ZoneBook(local: zone, defined: calendar.zones)
            for properties in calendar.events.map(\.properties) {
                do {
                    let entry = try Entry(properties, zones: zones, addresses: addresses)
                    guard let uid = entry.uid else {
                        unnamed.append(Series(master: entry))
                        continue
                    }
                    if entry.recurrenceID != nil {
                        series[uid, default: Series()].overrides.append(entry)
                    } else if series[uid]?.master.map(entry.supersedes) ?? true {
                        series[uid, default: Series()].master = entry
                    }
                } catch {
                    note(error, about: properties["SUMMARY"]?.first?.value ?? properties["UID"]?.first?.value)
                }
            }
        }
        for one in series.sorted(by: { $0.key < $1.key }).map(\.value) + unnamed {
            do { events += try one.events(around: span).filter(overlapsSpan) } catch {
                note(error, about: one.master?.title)
            }
        }
    }

    package mutating func note(_ problem: String) { problems.append(problem) }

    private mutating func note(_ error: any Error, about title: String?) {
        note("the event \"\((title ?? "").shortened(to: 60))\" is left out: \(error)")
    }

    private func overlapsSpan(_ event: Agenda.Event) -> Bool {
        event.start < span.to && (event.end > span.from || event.start >= span.from)
    }
}
