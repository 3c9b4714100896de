import Bus

/// The events of all calendars in the order of their starts, so that a look at one time passes over the others.
struct EventIndex: Sendable {
    private struct Entry {
        let event: Agenda.Event
        let staleAt: Instant
        /// Its place among all events, as the calendars list them.
        let serial: Int
        /// The latest end of this one and those before it.
        var latestEnd: Instant
    }

    /// One long event would keep all after it from being passed over, so long ones have a list of their own.
    private static let long = Span.hours(3)

    private var lists: [[Entry]] = []

    init(_ calendars: [Reading] = []) {
        var short: [Entry] = []
        var long: [Entry] = []
        for reading in calendars {
            guard case .calendar(let agenda) = reading.content else { continue }
            for event in agenda.events {
                let entry = Entry(
                    event: event, staleAt: reading.staleAt, serial: short.count + long.count, latestEnd: event.end)
                if event.end - event.start > Self.long { long.append(entry) } else { short.append(entry) }
            }
        }
        lists = [short, long].map { unsorted in
            var list = unsorted.sorted { $0.event.start < $1.event.start }
            for index in list.indices.dropFirst() {
                list[index].latestEnd = max(list[index].latestEnd, list[index - 1].latestEnd)
            }
            return list
        }
    }

    /// The matching events that are not long over at `time`, up to and including the first whose `begin` lies after it.
    /// `begin` is never more than `lead` before an event's start. Calendars that are stale at `present` have none.
    func events(
        _ filter: EventFilter, around time: Instant, present: Instant, lead: Span, begin: (Agenda.Event) -> Instant
    ) -> [Agenda.Event] {
        var found: [(serial: Int, event: Agenda.Event)] = []
        var next = Instant.never
        for list in lists {
            let first = list.indices.firstIndex(past: { list[$0].latestEnd + Condition.momentLength > time })
            for index in first..<list.count {
                guard list[index].event.start - lead <= next else { break }
                let entry = list[index]
                guard present < entry.staleAt, entry.event.end + Condition.momentLength > time,
                    filter.matches(entry.event)
                else { continue }
                found.append((entry.serial, entry.event))
                if begin(entry.event) > time { next = min(next, begin(entry.event)) }
            }
        }
        found.sort { $0.serial < $1.serial }
        return found.map { $0.event }
    }
}
