import Bus
import Text

/// One VEVENT: a single event, a series, or a change to one instance of a series.
struct Entry {
    let uid: String?
    let title: String
    let location: String?
    let position: Coordinate?
    let sequence: Int
    /// When it was last changed, as text that sorts.
    let stamp: String
    let start: EventTime
    let length: EventLength
    let isCancelled: Bool
    /// Nil if the user is not among its attendees.
    let isDeclined: Bool?
    let isBusy: Bool
    let rules: [Recurrence]
    let extraDates: [(start: EventTime, length: EventLength?)]
    let exceptions: [EventTime]
    /// The instance that it replaces.
    let recurrenceID: EventTime?
    let changesLaterOnes: Bool

    private static let essentials = ["DTSTART", "DTEND", "DURATION", "RRULE", "RDATE", "EXDATE", "RECURRENCE-ID"]

    /// The word before the title of a cancelled meeting, in the organiser's language.
    private static let cancelled: Set = [
        "canceled", "cancelled", "canceled event", "cancelled event", "abgesagt", "annulé", "annulée", "annullato",
        "annullata",
        "cancelado", "cancelada", "geannuleerd", "inställt", "inställd", "avbokad", "avbokat", "avlyst", "aflyst",
        "annulleret",
        "peruutettu", "anulowano", "anulowane", "zrušeno", "отменено", "キャンセル済み", "已取消",
    ]

    /// `addresses` are the user's own, in lower case.
    init(_ properties: [String: [Component.Property]], zones: ZoneBook, addresses: Set<String>) throws {
        func text(_ name: String) -> String? { properties[name]?.first?.value }
        func time(_ property: Component.Property, _ value: String? = nil) throws -> EventTime {
            try zones.time(value ?? property.value, inZone: property.parameters["TZID"])
        }
        for error in properties["X-LIC-ERROR", default: []] where !error.value.hasPrefix("No value for") {
            if let name = Self.essentials.first(where: { error.value.contains(" \($0) property") }) {
                throw Fault("its \(name) cannot be read")
            }
        }
        uid = text("UID")
        title = text("SUMMARY")?.trimmed ?? ""
        location = text("LOCATION").map(\.trimmed).flatMap {
            $0.isEmpty ? nil : $0.shortened(to: Agenda.Event.longestLocation)
        }
        position =
            ["GEO", "X-APPLE-STRUCTURED-LOCATION"].lazy.compactMap { text($0).flatMap(Coordinate.init(calendarValue:)) }
            .first
        sequence = text("SEQUENCE").flatMap { Int($0) } ?? 0
        stamp = text("LAST-MODIFIED") ?? text("DTSTAMP") ?? ""
        recurrenceID = try properties["RECURRENCE-ID"]?.first.map { try time($0) }
        changesLaterOnes = properties["RECURRENCE-ID"]?.first?.parameters["RANGE"]?.uppercased() == "THISANDFUTURE"
        guard let given = try properties["DTSTART"]?.first.map({ try time($0) }) ?? recurrenceID else {
            throw Fault("it has no DTSTART")
        }
        // Outlook writes some all-day events as running from midnight to midnight.
        let isMarkedAllDay =
            text("X-MICROSOFT-CDO-ALLDAYEVENT")?.uppercased() == "TRUE" && given.clock == given.day.startSeconds
        let start = isMarkedAllDay ? given.asDate(in: zones.local) : given
        let end = try properties["DTEND"]?.first.map { try time($0) }.map {
            start.isDate ? $0.asDate(in: zones.local) : $0.anchored(to: start)
        }
        let stated = try end.map { EventLength(from: start, to: $0) } ?? text("DURATION").map(EventLength.init)
        guard (stated?.seconds ?? 0) >= 0 else { throw Fault("it ends before it starts") }
        self.start = start
        length = stated.flatMap { $0.seconds > 0 ? $0 : nil } ?? EventLength(onClock: start.isDate ? 86400 : 0)

        let own = properties["ATTENDEE", default: []].filter {
            addresses.contains($0.value.lowercased().replacing("mailto:", with: ""))
        }
        isDeclined = own.isEmpty ? nil : own.contains { $0.parameters["PARTSTAT"]?.uppercased() == "DECLINED" }
        let saysBusy = text("X-MICROSOFT-CDO-BUSYSTATUS").map {
            !["FREE", "WORKINGELSEWHERE"].contains($0.uppercased())
        }
        let saysOpaque = text("TRANSP").map { !$0.uppercased().hasPrefix("TRANSPARENT") }
        isBusy = saysBusy != false && saysOpaque != false && (saysBusy ?? saysOpaque ?? !start.isDate)

        // Outlook keeps a cancelled meeting as a confirmed one that is free, and says the rest in its title.
        let firstWord = title.contains(":") ? title.prefix { $0 != ":" }.trimmed.folded : ""
        isCancelled =
            text("STATUS")?.uppercased() == "CANCELLED"
            || ((saysBusy ?? saysOpaque) == false && Self.cancelled.contains(firstWord))
        rules = properties["RRULE", default: []].map { Recurrence($0.value) }
        exceptions = try properties["EXDATE", default: []].map { try time($0) }
        extraDates = try properties["RDATE", default: []].map { property in
            let ends = property.value.split(separator: "/").map(String.init)
            let from = try time(property, ends.first).anchored(to: start)
            guard ends.count == 2 else {
                return (from.isDate ? start.with(clock: from.clock + start.clock - start.day.startSeconds) : from, nil)
            }
            return try (
                from,
                ends[1].contains("P")
                    ? EventLength(ends[1]) : EventLength(from: from, to: time(property, ends[1]).anchored(to: start))
            )
        }
    }

    /// Of two versions of one event, the higher SEQUENCE counts, and then the later change.
    func supersedes(_ other: Entry) -> Bool { (sequence, stamp) >= (other.sequence, other.stamp) }

    func event(at start: EventTime, lasting length: EventLength? = nil, instance: Int? = nil) -> Agenda.Event {
        let from = start.instant
        let latest = Instant(seconds: Day(year: 9999, month: 1, day: 1).startSeconds)
        var event = Agenda.Event(
            id: uid.map { $0.shortened(to: 200) + (instance.map { "/\($0)" } ?? "") }, title: title.shortened(to: 1000),
            start: from, end: max(from, min((length ?? self.length).end(from: start), latest)),
            isAllDay: self.start.isDate,
            isBusy: isBusy)
        event.location = location
        event.position = position
        return event
    }
}
