import Bus
import Text
import Zones

/// The events of iCalendar files within a span of time.
package struct ICalendar {
    package static let maximumBytes = 32 << 20

    package private(set) var events: [Agenda.Event] = []
    /// The events that were left out, and why.
    package private(set) var problems: [String] = []
    /// When those events may be, as far as that can be told.
    package private(set) var unknown: [Interval] = []
    /// Whether its files have tasks, and no event at any time.
    package var holdsOnlyTasks: Bool { hasTasks && !hasEvents }
    private var hasTasks = false
    private var hasEvents = false
    package let span: Interval
    private let zone: Zone
    private let addresses: Set<String>

    /// Whole days are read in `zone`, and so are floating times unless the calendar has a zone of its own.
    /// Invitations that `addresses` declined are left out.
    package init(span: Interval, zone: Zone, addresses: [String] = []) {
        self.span = span
        self.zone = zone
        self.addresses = Set(addresses.map { $0.lowercased() })
    }

    /// Adds a file's events. Throws if it is no calendar at all.
    package mutating func add(_ bytes: [UInt8]) throws {
        let calendars = try Component.calendars(in: ContentLines.tidied(bytes))
        guard !calendars.isEmpty else { throw Fault("it cannot be read as iCalendar") }
        var byUID: [String: [Entry]] = [:]
        var unnamed: [Series] = []
        for calendar in calendars {
            let head = calendar.properties
            guard head["METHOD"]?.first?.value.uppercased() != "CANCEL" else { continue }
            hasTasks = hasTasks || !calendar.tasks.isEmpty
            hasEvents = hasEvents || !calendar.events.isEmpty
            let zones = ZoneBook(local: zone, own: head["X-WR-TIMEZONE"]?.first?.value, defined: calendar.zones)
            for properties in calendar.events.map(\.properties) {
                do {
                    let entry = try Entry(properties, zones: zones, addresses: addresses)
                    guard let uid = entry.uid else {
                        unnamed.append(Series(master: entry))
                        continue
                    }
                    byUID[uid, default: []].append(entry)
                } catch {
                    noteUnknown(UnreadableEvent(properties).span)
                    note(error, about: properties["SUMMARY"]?.first?.value ?? properties["UID"]?.first?.value)
                }
            }
        }
        for one in byUID.sorted(by: { $0.key < $1.key }).map(\.value).flatMap(Series.all) + unnamed {
            do { events += try one.events(around: span).filter(overlapsSpan) } catch {
                note(error, about: one.master?.title)
                if let master = one.master, master.isBusy {
                    noteUnknown(Interval(from: master.start.instant, to: .never))
                }
            }
        }
    }

    package mutating func note(_ problem: String) { problems.append(problem) }

    private mutating func note(_ error: any Error, about title: String?) {
        note("the event \"\((title ?? "").shortened(to: 60))\" is left out: \(error)")
    }

    private mutating func noteUnknown(_ interval: Interval?) {
        guard let interval, interval.from < span.to, interval.to > span.from else { return }
        unknown.append(Interval(from: max(interval.from, span.from), to: min(interval.to, span.to)))
    }

    private func overlapsSpan(_ event: Agenda.Event) -> Bool {
        event.start < span.to && (event.end > span.from || event.start >= span.from)
    }
}
