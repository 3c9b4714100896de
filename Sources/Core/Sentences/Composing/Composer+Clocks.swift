import Bus
import Opps

/// Settles which times of day are meant.
extension Composer {
    /// The days that a time of day is for.
    enum Setting {
        /// No day is said, so it is the next time that the clock shows it.
        case next
        case today
        case otherDays
    }

    /// The times, which may lie more than 24 hours into their day. It is empty if the timing names none.
    mutating func times(of timing: Timing, for setting: Setting) -> [Span] {
        guard !timing.clocks.isEmpty else { return timing.parts.map(\.usual) }
        if timing.parts.count > 1, timing.clocks.count == 1 { return timing.parts.map(timing.clocks[0].time) }
        var times: [Span] = []
        for clock in timing.clocks {
            if let part = timing.parts.first, timing.clocks.count == 1 || !clock.isExact {
                // One who says "tonight" in the small hours means the night that is under way.
                let time = clock.time(in: part)
                times.append(setting == .today && time - .days(1) > timeNow ? time - .days(1) : time)
            } else if clock.isExact {
                times.append(clock.time)
            } else if let last = times.last {
                times.append(clock.inMorning > last ? clock.inMorning : clock.inAfternoon)
            } else if timing.clocks.count > 1 {
                times.append(clock.inMorning < .hours(6) ? clock.inAfternoon : clock.inMorning)
            } else {
                times.append(half(of: clock, for: setting))
            }
        }
        return times
    }

    /// Takes "at 5" for the half of the day in which people are up, and asks if they are in both.
    private mutating func half(of clock: Clock, for setting: Setting) -> Span {
        let early = clock.inMorning
        let late = clock.inAfternoon
        if early < .zero || (setting == .today && early <= timeNow) { return late }
        // A time that is about to come is the one that is meant, whatever the hour.
        if setting != .otherDays, let near = [early, late].first(where: { $0 > timeNow && $0 - timeNow <= .hours(3) }) {
            return near
        }
        if let isEveningHinted, early >= .hours(5) { return isEveningHinted ? late : early }
        if early < .hours(6) { return late }
        let isLateNext = setting == .next && early <= timeNow && late > timeNow
        guard late < .hours(21) || isLateNext else { return early }
        let isLateLikely = isLateNext || (early < .hours(7) && (setting == .otherDays || late > timeNow))
        let both = (isLateLikely ? [late, early] : [early, late]).map { (value: $0, words: $0.clockText) }
        return choose(both[0], both[1])
    }

    /// The two ends of "from 9 to 5". Nil unless the timing has both.
    mutating func ends(of timing: Timing) -> (start: Span, end: Span)? {
        guard let end = timing.endClock, let start = times(of: timing, for: .otherDays).first else { return nil }
        if end.isExact { return (start, end.time) }
        return (start, end.inMorning > start ? end.inMorning : end.inAfternoon)
    }

    /// "between 09:00 and 17:00", for a timing that gives a stretch of the day.
    mutating func hours(of timing: Timing) -> String? {
        if let (start, end) = ends(of: timing) { return Self.between(start, end) }
        guard timing.clocks.isEmpty, !timing.parts.isEmpty else { return nil }
        let earliest = wakingHours.start
        return Self.any(of: timing.parts.map { Self.between(max($0.from, min(earliest, $0.usual)), $0.to) })
    }

    static func between(_ start: Span, _ end: Span) -> String {
        end == .days(1) ? "after \(start.onClock)" : "between \(start.onClock) and \(end.onClock)"
    }
}

extension Span {
    /// What a clock shows so long after a midnight.
    var onClock: String { sinceLastMidnight.clockText }

    var sinceLastMidnight: Span { .seconds((seconds % 86400 + 86400) % 86400) }
}
