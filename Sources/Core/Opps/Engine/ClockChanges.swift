import Bus

/// What the clock has done lately. It tells a clock that goes wrong from one that is put right.
struct ClockChanges: Sendable, Equatable, Codable {
    /// A stretch that was not watched, and so may have been the clock running ahead.
    struct Leap: Sendable, Equatable, Codable {
        let from: Instant
        let to: Instant
        /// The snoozes and repeats that were waiting as it began, by their Opps' keys.
        let waiting: [String: FiringState.FollowUp]
    }

    /// An alert that came no earlier than this before its time has served.
    static let harmless = Span.minutes(10)
    /// How exactly a person sets a clock.
    private static let tolerance = Span.minutes(2)
    private static let leapsKept = 8

    private var leaps: [Leap] = []
    /// The time that the clock went back over, if no leap explains that. The clock may then be behind.
    private var repeated: Interval?

    mutating func noteLeap(from start: Instant, to end: Instant, trackers: [Tracker]) {
        guard end - start > Self.harmless else { return }
        let waiting = trackers.filter { $0.state.firing.followUp != .none }.map { ($0.key, $0.state.firing.followUp) }
        let leap = Leap(from: start, to: end, waiting: Dictionary(waiting) { $1 })
        leaps = leaps.filter { $0.from != start }.suffix(Self.leapsKept - 1) + [leap]
    }

    /// Notes that the clock went back over a stretch. Returns the leap that this takes back, if it does.
    mutating func noteSetBack(over stretch: Interval) -> Leap? {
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
    /// The leap that it takes back. Times from before that were taken from a clock that was right, and stay.
    var leap: ClockChanges.Leap?

    func moving(deadline: Instant) -> Instant { deadline + length }

    /// The time of a past event never comes to lie in the future.
    func moving(past time: Instant) -> Instant {
        if let leap, time <= leap.from { return min(time, now) }
        return min(time + length, now)
    }
}
