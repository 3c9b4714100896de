import Bus
import Linux
import Text
import Zones

/// Finds the zone that a TZID means.
final class ZoneBook {
    /// For whole days.
    let local: EventZone
    /// For times of day that have no zone.
    private(set) var floating: EventZone
    private let defined: [String: (Int) -> Int]
    private var found: [String: EventZone] = [:]

    /// `own` is the calendar's X-WR-TIMEZONE. One that is not known says nothing.
    init(local: Zone, own: String?, defined: [String: (Int) -> Int]) {
        self.local = EventZone(local)
        self.defined = defined
        floating = self.local
        floating = (try? zone(own)) ?? floating
    }

    /// A DATE or DATE-TIME, with the TZID that it was given. A date and a time in UTC need no zone.
    func time(_ value: String, inZone id: String?) throws -> EventTime {
        let needsZone = value.utf8.count > 8 && !value.hasSuffix("Z")
        var time = try EventTime(value, zone: needsZone ? zone(id) : local)
        time.isFloating = needsZone && id == nil
        return time
    }

    /// The system's rules come before a file's own copy, which is as old as the export.
    func zone(_ id: String?) throws -> EventZone {
        guard let id = id?.trimmed, !id.isEmpty else { return floating }
        if let zone = found[id] { return zone }
        guard
            let zone = system(id) ?? fromFile(id) ?? tzdataName(forWindows: id).flatMap(Zone.init(fromTzdata:)).map(
                EventZone.init) ?? fixed(id)
        else { throw Fault("its time zone \"\(id.shortened(to: 60))\" is unknown") }
        found[id] = zone
        return zone
    }

    /// Also under a vendor's prefix, as in `/mozilla.org/20070129_1/America/New_York`.
    private func system(_ id: String) -> EventZone? {
        let parts = id.split(separator: "/").map(String.init)
        // Abbreviations such as EST are fixed offsets in tzdata, but in a file that defines one it has summer time.
        if parts.count == 1, defined[id] != nil { return nil }
        let names = (max(0, parts.count - 3)..<parts.count).map { parts[$0...].joined(separator: "/") }
        return names.lazy.compactMap(Zone.init(fromTzdata:)).first.map(EventZone.init)
    }

    private func fromFile(_ id: String) -> EventZone? {
        let offset = defined[id] ?? defined.first { $0.key.trimmed.folded == id.folded }?.value
        return offset.map { offset in EventZone(name: id) { Instant(seconds: $0 - offset($0)) } }
    }

    /// `UTC+11` or `GMT-03:30`.
    private func fixed(_ id: String) -> EventZone? {
        guard ["UTC", "GMT"].contains(id.prefix(3).uppercased()) else { return nil }
        let offset = id.dropFirst(3)
        let padded =
            switch offset.count {
            case 0: "Z"
            case 2: "\(offset.prefix(1))0\(offset.suffix(1))"
            default: String(offset)
            }
        guard let epoch = Timestamp("1970-01-01T00:00:00" + padded) else { return nil }
        return EventZone(name: id) { Instant(seconds: $0 + epoch.unixSeconds) }
    }
}
