import Bus

/// All that a sentence says of when something is, such as "every other Friday at 8 in the evening".
struct Timing: Equatable {
    /// Any of them will do.
    var days: [DayWish] = []
    var clocks: [Clock] = []
    var parts: [DayPart] = []
    /// As the Opp language writes it, such as "sunset - 30min".
    var sun: String?
    /// Where "from 9 to 5" ends. It starts at the clock.
    var endClock: Clock?
    /// Set by "in 20 minutes".
    var instant: Instant?
    /// Set by "every 3 days" and "weekly".
    var step: Length?
    var isRepeating = false
    /// Whether it says "every day" beside a shorter step.
    var saysDaily = false
    /// Whether it says "of the month".
    var isInMonth = false
    /// Whether it says "next Friday", which some mean for the one that comes first.
    var saysNext = false
    /// Whether it says "the end of", so that "before" includes that day.
    var saysEnd = false

    /// Whether it says "a Saturday", so that any will do.
    var isAnyOne = false

    var isEmpty: Bool { self == Timing() }

    var hasTimeOfDay: Bool { !clocks.isEmpty || !parts.isEmpty || sun != nil || instant != nil }

    /// Nil if they cannot both be meant of one thing.
    func merging(_ other: Timing) -> Timing? {
        guard clocks.isEmpty || other.clocks.isEmpty || clocks == other.clocks else { return nil }
        guard sun == nil || other.sun == nil, instant == nil || other.instant == nil else { return nil }
        var merged = self
        merged.days = days.isEmpty ? other.days : days
        if !days.isEmpty, !other.days.isEmpty {
            guard days.count * other.days.count <= 62 else { return nil }
            merged.days = days.flatMap { own in other.days.compactMap(own.merging) }
            guard merged.days.count == days.count * other.days.count else { return nil }
        }
        // "every day" adds nothing to a step that is shorter or longer.
        let steps = [step, other.step].compactMap(\.self).filter { $0 != .day }
        guard steps.first == steps.last else { return nil }
        merged.step = steps.first ?? step ?? other.step
        merged.saysDaily = saysDaily || other.saysDaily || (!steps.isEmpty && [step, other.step].contains(.day))
        merged.clocks = clocks.isEmpty ? other.clocks : clocks
        merged.parts = other.parts.isEmpty ? parts : other.parts
        merged.sun = sun ?? other.sun
        merged.endClock = endClock ?? other.endClock
        merged.instant = instant ?? other.instant
        merged.isRepeating = isRepeating || other.isRepeating
        merged.isInMonth = isInMonth || other.isInMonth
        merged.saysNext = saysNext || other.saysNext
        merged.isAnyOne = isAnyOne || other.isAnyOne
        merged.saysEnd = saysEnd || other.saysEnd
        let times = [!merged.clocks.isEmpty, merged.sun != nil, merged.instant != nil]
        return times.count(where: \.self) > 1 ? nil : merged
    }
}
