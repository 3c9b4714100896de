import Bus

/// The clauses of a sentence, each in its place.
struct Draft {
    var timing = Timing()
    var deadline: (timing: Timing, isBefore: Bool)?
    var start: Timing?
    var end: Timing?
    var after: Timing?
    var exceptions: [DayWish] = []
    var count: Int?
    var lasting: Length?
    var length: Span?
    var habit: (count: Int, period: Length)?
    var quietTime: Span?
    var chore: Length?
    var lead: Length?
    var eve: DayPart?
    var warning: Length?
    var situations: [Situation] = []
    var occasion: Occasion?
    /// The time that a forecast is about.
    var foreseen: Timing?
    var unknownPlace: String?
    var options: [String] = []
    var wantsBestTime = false
    var isAnytime = false
    var isDayAndNight = false
    var isUntilDone = false
    /// Whether "keep reminding me" comes before the repeat, which then says how often.
    var isLedByNagging = false
    var preferences: [Clause] = []

    /// False if it has no room for the clause, since it has another that says otherwise.
    mutating func add(_ clause: Clause) -> Bool {
        func fill<Value>(_ field: WritableKeyPath<Draft, Value?>, _ value: Value) -> Bool {
            guard self[keyPath: field] == nil else { return false }
            self[keyPath: field] = value
            return true
        }
        switch clause {
        case .request: break
        case .timing(let other):
            guard let merged = timing.merging(other) else { return false }
            timing = merged
        case .deadline(let timing, let isBefore): return fill(\.deadline, (timing, isBefore))
        case .start(let timing): return fill(\.start, timing)
        case .end(let last): return end == nil && takeTimeOfDay(from: last) && fill(\.end, last)
        case .stretch(let first, let last):
            return start == nil && (first.hasTimeOfDay ? fill(\.end, last) : add(.end(last))) && fill(\.start, first)
        case .after(let timing): return fill(\.after, timing)
        case .except(let days): exceptions += days
        case .count(let count, _): return fill(\.count, count)
        case .lasting(let length, _): return fill(\.lasting, length)
        case .length(let span, _): return fill(\.length, span)
        case .habit(let count, let period): return chore == nil && fill(\.habit, (count, period))
        case .quietTime(let span): return fill(\.quietTime, span)
        case .chore(let step): return habit == nil && fill(\.chore, step)
        case .lead(let length): return eve == nil && fill(\.lead, length)
        case .eve(let part): return lead == nil && fill(\.eve, part)
        case .warning(let length): return fill(\.warning, length)
        case .situations(let more, let own, let about):
            situations += more
            occasion = occasion == .each ? .each : own
            foreseen = about ?? foreseen
        case .unknownPlace(let name): return fill(\.unknownPlace, name)
        case .untilDone: isUntilDone = true
        case .preference(let clause): preferences.append(clause)
        case .several(let clauses): return clauses.allSatisfy { add($0) }
        case .option(let option):
            if option == OptionWord.nagging.option, timing.isEmpty { isLedByNagging = true }
            if !options.contains(option) { options.append(option) }
        case .bestTime: wantsBestTime = true
        case .anytime: isAnytime = true
        case .dayAndNight: isDayAndNight = true
        }
        return true
    }

    /// In "every day until Friday at 6", the time is that of every day.
    private mutating func takeTimeOfDay(from last: Timing) -> Bool {
        guard !last.days.isEmpty, !timing.hasTimeOfDay, (timing.step?.seconds ?? 0) == 0 else { return true }
        return add(.timing(Timing(clocks: last.clocks, parts: last.parts)))
    }

    var isRepeating: Bool { timing.isRepeating || deadline?.timing.isRepeating == true || habit != nil || chore != nil }

    /// Whether its time is one that comes again, as "at 7pm" and "on Monday" are.
    var mayRepeat: Bool { !timing.isEmpty && timing.instant == nil && timing.days.allSatisfy { $0.range == nil } }

    /// Whether it says anything of when.
    var hasTime: Bool {
        let limits = [deadline?.timing, start, after].compactMap(\.self)
        let hasTiming = !timing.isEmpty && timing != Timing(isRepeating: true)
        return hasTiming || !limits.isEmpty || habit != nil || chore != nil || !situations.isEmpty || wantsBestTime
            || isAnytime
    }

    /// Whether the clause has a use, given the rest. "for 7 days" has none in "book the cabin for 7 days tomorrow".
    func uses(_ clause: Clause) -> Bool {
        switch clause {
        case .count(_, let saysNext):
            // Only the clock tells on which day the last time will be.
            isRepeating || (saysNext && situations.isEmpty && mayRepeat)
        case .lasting(let length, let saysNext):
            isRepeating || occasion == .each || (saysNext && length.isWholeDays && mayRepeat)
        case .except, .end: isRepeating || occasion == .each
        case .quietTime: !situations.isEmpty && !isRepeating
        case .length(_, let isBare): hasTime ? timing.instant == nil : isBare
        case .lead, .warning: !timing.isEmpty || deadline != nil
        case .eve: !timing.days.isEmpty && deadline == nil && situations.isEmpty && length == nil && habit == nil
        case .dayAndNight: (timing.step?.seconds ?? 0) > 0
        default: true
        }
    }
}
