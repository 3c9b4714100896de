import Bus

/// The events of all calendars in the order of their starts, so that a look at one time passes over the others.
struct EventIndex: Sendable {
    private struct Entry {
        let start: Instant
        let end: Instant
        let staleAt: Instant
        /// Its place in `all`.
        let serial: Int
        /// The latest end of this one and those before it.
        var latestEnd: Instant
    }

    /// One long event would keep all after it from being passed over, so long ones have a list of their own.
    private static let long = Span.hours(3)

    /// The events as the calendars list them.
    private var all: [Agenda.Event] = []
    private var lists: [[Entry]] = []

    init(_ calendars: [Reading] = []) {
        var short: [Entry] = []
        var long: [Entry] = []
        for reading in calendars {
            guard case .calendar(let agenda) = reading.content else { continue }
            for event in agenda.events {
                let entry = Entry(
                    start: event.start, end: event.end, staleAt: reading.staleAt, serial: short.count + long.count,
                    latestEnd: event.end)
                if event.end - event.start > Self.long { long.append(entry) } else { short.append(entry) }
            }
            all += agenda.events
        }
        lists = [short, long].map { unsorted in
            var list = unsorted.sorted { $0.start < $1.start }
            for index in list.indices.dropFirst() {
                list[index].latestEnd = max(list[index].latestEnd, list[index - 1].latestEnd)
            }
            return list
        }
    }

    subscript(serial: Int) -> Agenda.Event { all[serial] }

    /// The matching events that are not long over at `time`, up to and including the first that decides something later.
    /// Each comes with the `interval` in which it decides, which never begins more than `lead` before its start.
    /// Calendars that are stale at `present` have none.
    func visit(
        _ filter: EventFilter, around time: Instant, present: Instant, lead: Span,
        interval: (Agenda.Event) -> Interval, _ take: (_ serial: Int, Interval) -> Void
    ) {
        var next = Instant.never
        for list in lists {
            let first = list.firstIndex(past: { $0.latestEnd + Condition.momentLength > time })
            for entry in list[first...] {
                guard entry.start - lead <= next else { break }
                guard present < entry.staleAt, entry.end + Condition.momentLength > time,
                    filter.matches(all[entry.serial])
                else { continue }
                let deciding = interval(all[entry.serial])
                take(entry.serial, deciding)
                // An event of no length decides nothing, so the look must go on past it.
                if deciding.from > time, deciding.from < deciding.to { next = min(next, deciding.from) }
            }
        }
    }
}
