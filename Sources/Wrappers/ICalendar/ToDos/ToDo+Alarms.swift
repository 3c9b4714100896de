import Bus
import Text

extension ToDo {
    /// An alarm that goes by a place.
    package struct PlaceAlarm: Equatable, Sendable {
        package let isArrival: Bool
        package let name: String?
        /// Some servers cut the longitude off.
        package let position: Coordinate?
        package let radius: Distance?
    }

    /// An alarm with a time before this is the dummy that a place's alarm carries.
    private static let firstRealDay = Day(year: 1980, month: 1, day: 1)

    private var alarmBlocks: [Block] {
        master.children.filter { $0.name == "VALARM" && $0.text(of: "ACTION") != "NONE" }
    }

    /// When its alarms ring, earliest first. Nil stands for one that cannot be read, and comes last.
    package var alarms: [Instant?] {
        let all = alarmBlocks.filter { $0.proximity == nil }.map(instant(ofAlarm:))
        let real = all.compactMap(\.self).filter { zone.day(of: $0) >= Self.firstRealDay }
        return Set(real).sorted() + all.filter { $0 == nil }
    }

    package var placeAlarms: [PlaceAlarm] {
        alarmBlocks.compactMap { alarm in
            guard let proximity = alarm.proximity, ["ARRIVE", "DEPART"].contains(proximity) else { return nil }
            let location = alarm.children.first { $0.name == "VLOCATION" }
            let line = alarm["X-APPLE-STRUCTURED-LOCATION"] ?? location?["URL"] ?? master["GEO"]
            let uncertainty = line?.value.split(separator: ";u=").dropFirst().first.map(String.init)
            let metres = (line?.parameters["X-APPLE-RADIUS"] ?? uncertainty).flatMap { Double($0) }
            return PlaceAlarm(
                isArrival: proximity == "ARRIVE", name: line?.parameters["X-TITLE"] ?? location?.text(of: "NAME"),
                position: line.flatMap { Coordinate(calendarValue: $0.value) },
                radius: metres.flatMap { (1...1e6).contains($0) ? .metres($0.rounded()) : nil })
        }
    }

    package var position: Coordinate? { master["GEO"].flatMap { Coordinate(calendarValue: $0.value) } }

    private func instant(ofAlarm alarm: Block) -> Instant? {
        guard let trigger = alarm["TRIGGER"] else { return nil }
        let value = trigger.value.trimmed.uppercased()
        guard value.contains("P") else { return time(trigger)?.instant }
        let isFromEnd = trigger.parameters["RELATED"]?.uppercased() == "END"
        guard let base = isFromEnd ? dueTime ?? startTime : startTime ?? dueTime,
            let length = try? EventLength(String(value.trimmingPrefix("-"))), length.seconds <= Span.longest.seconds
        else { return nil }
        let sign = value.hasPrefix("-") ? -1 : 1
        return base.zone.instant(base.clock + sign * length.onClock) + .seconds(sign * length.exact)
    }

    package mutating func addAlarm(at instant: Instant) {
        let lines = [
            ContentLine("ACTION", "DISPLAY"), ContentLine("DESCRIPTION", (title ?? "").asCalendarText),
            ContentLine("TRIGGER;VALUE=DATE-TIME", instant.compact),
        ]
        master.children.append(Block(name: "VALARM", lines: lines))
    }

    /// Moves the alarms that have a time of their own. The others follow the task anyway.
    mutating func moveAlarms(_ move: (Instant) -> Instant) {
        for (position, alarm) in master.children.enumerated() where alarm.name == "VALARM" && alarm.proximity == nil {
            guard let trigger = alarm["TRIGGER"], let old = time(trigger), old.day >= Self.firstRealDay else {
                continue
            }
            let new = move(old.instant)
            if new != old.instant {
                master.children[position]["TRIGGER"] = ContentLine("TRIGGER;VALUE=DATE-TIME", new.compact)
            }
        }
    }
}

extension Block {
    fileprivate var proximity: String? { (text(of: "X-APPLE-PROXIMITY") ?? text(of: "PROXIMITY"))?.uppercased() }
}
