import Bus

/// What the clock has done lately. It tells a clock that goes wrong from one that is put right.
struct ClockChanges: Sendable, Equatable, Codable {
    /// An alert that came no earlier than this before its time has served.
    static let harmless = Span.minutes(10)
    /// How exactly a person sets a clock.
    private static let tolerance = Span.minutes(2)
    private static let leapsKept = 8

    /// The latest stretches that were not watched. Each may have been the clock running ahead.
    private var leaps: [Interval] = []
    /// The time that the clock went back over, if no leap explains that. The clock may then be behind.
    private var repeated: Interval?

    mutating func noteLeap(from start: Instant, to end: Instant) {
        guard end - start > Self.harmless else { return }
        leaps = leaps.filter { $0.from != start }.suffix(Self.leapsKept - 1) + [Interval(from: start, to: end)]
    }

    /// Notes that the clock went back over a stretch. Returns the leap that this takes back, if it does.
    mutating func noteSetBack(over stretch: Interval) -> Interval? {
        let jump = stretch.to - stretch.from
        guard jump > Self.harmless else { return nil }
        let index = leaps.lastIndex { leap in
            let landsInIt = leap.from - Self.tolerance <= stretch.from && stretch.from + Self.harmless < leap.to
            return landsInIt || Self.areAlike(leap.to - leap.from, jump)
        }
        guard let index else {
            repeated = stretch
            return nil
        }
        defer { leaps.removeSubrange(index...) }
        return leaps[index]
    }

    /// If a gap puts right a clock that was behind, this returns the stretch that the clock had gone back over.
    mutating func takeRepeated(endedBy gap: Gap) -> Interval? {
        guard let repeated else { return nil }
        let length = gap.to - gap.from
        let jump = repeated.to - repeated.from
        // A machine whose clock has no battery starts far in the past, and the gap then also holds the time that it was off.
        let isAfterStart = jump > .days(1) && length > jump && gap.from < repeated.to
        guard Self.areAlike(length, jump) || isAfterStart else { return nil }
        self.repeated = nil
        return repeated
    }

    private static func areAlike(_ one: Span, _ other: Span) -> Bool {
        abs(one.seconds - other.seconds) <= tolerance.seconds
    }
}

/// A change of the clock in which no time passed. What is being timed moves with it.
struct ClockMove {
    /// Negative if the clock was set back.
    let length: Span
    /// The new time.
    let now: Instant
    /// Times up to this one were taken from a clock that was right, and stay.
    var rightUntil: Instant?

    func moving(deadline: Instant) -> Instant { deadline + length }

    /// The time of a past event never comes to lie in the future.
    func moving(past time: Instant) -> Instant {
        if let rightUntil, time <= rightUntil { return min(time, now) }
        return min(time + length, now)
    }
}
