import Bus
import Text

/// A time zone's rules, as a value.
///
/// Foundation's zones are frozen at the toolchain's tzdata, and libc holds one zone for the whole process. A value
/// read from the system's files keeps the engine pure, lets a calendar mix zones, and can travel in a recording.
package struct Zone: Sendable, Equatable, Codable {
    struct Change: Sendable, Equatable, Codable {
        var at: Instant
        var offset: Int
    }

    package private(set) var name: String
    /// Seconds east of UTC before the first change.
    var firstOffset: Int
    var changes: [Change]
    /// What holds after the last change.
    var rule: PosixRule?

    package static let utc = Zone(name: "UTC", firstOffset: 0, changes: [], rule: nil)

    /// Seconds east of UTC.
    package func offset(at instant: Instant) -> Int { offset(at: instant, after: changeCount(until: instant)) }

    private func offset(at instant: Instant, after count: Int) -> Int {
        if count == changes.count, let rule { return rule.offset(at: instant) }
        return count == 0 ? firstOffset : changes[count - 1].offset
    }

    /// How many changes there have been, up to and including `instant`.
    private func changeCount(until instant: Instant) -> Int {
        var low = 0
        var high = changes.count
        while low < high {
            let middle = (low + high) / 2
            if changes[middle].at <= instant { low = middle + 1 } else { high = middle }
        }
        return low
    }

    /// What a local clock that counts seconds from 1970 reads.
    package func clock(at instant: Instant) -> Int { instant.seconds + offset(at: instant) }

    package func day(of instant: Instant) -> Day { Day(containing: clock(at: instant)) }

    package func start(of day: Day) -> Instant { instant(reading: day.startSeconds) }

    /// When the local clock is `time` past the midnight that begins `day`.
    package func instant(on day: Day, at time: Span) -> Instant { instant(reading: day.startSeconds + time.seconds) }

    /// When the local clock reads `clock`. A skipped time means the end of the gap, and a repeated one the first.
    package func instant(reading clock: Int) -> Instant {
        let dayBefore = Instant(seconds: clock - 86400)
        let dayAfter = Instant(seconds: clock + 86400)
        let count = changeCount(until: dayBefore)
        let before = offset(at: dayBefore, after: count)
        let isSteady = count < changes.count && changes[count].at > dayAfter
        let after = isSteady ? before : offset(at: dayAfter)
        var low = clock - max(before, after)
        var high = clock - min(before, after)
        if low == high || self.clock(at: Instant(seconds: low)) == clock { return Instant(seconds: low) }
        if self.clock(at: Instant(seconds: high)) == clock { return Instant(seconds: high) }
        while low < high {
            let middle = low + (high - low) / 2
            if self.clock(at: Instant(seconds: middle)) < clock { low = middle + 1 } else { high = middle }
        }
        return Instant(seconds: low)
    }

    /// The same rules from `instant` on, without the history before it.
    package func trimmed(before instant: Instant) -> Zone {
        Zone(name: name, firstOffset: offset(at: instant), changes: changes.filter { $0.at > instant }, rule: rule)
    }

    /// Throws unless the offsets are ones that a real zone could have, which a zone from a log need not.
    package func validate() throws {
        guard ([firstOffset] + changes.map(\.offset)).allSatisfy({ $0.magnitude <= 26 * 3600 }) else {
            throw Fault("the zone \(name) has an impossible offset")
        }
    }
}

extension Zone {
    /// "15:30"
    package func time(_ instant: Instant) -> String {
        let seconds = clock(at: instant) - day(of: instant).startSeconds
        return "\((seconds / 3600).padded(to: 2)):\((seconds / 60 % 60).padded(to: 2))"
    }

    /// "Mon 2027-03-01 15:30"
    package func dateAndTime(_ instant: Instant) -> String {
        let day = day(of: instant)
        return "\(Day.shortWeekdayWords[day.weekday]) \(day) \(time(instant))"
    }

    /// As short as is clear at `now`: "15:30", "Tue 15:30" or "2027-03-14 15:30".
    package func time(_ instant: Instant, seenFrom now: Instant) -> String {
        let day = day(of: instant)
        switch abs(self.day(of: now).distance(to: day)) {
        case 0: return time(instant)
        case 1...6: return "\(Day.shortWeekdayWords[day.weekday]) \(time(instant))"
        default: return "\(day) \(time(instant))"
        }
    }
}
