import Bus

/// What an Opp's conditions remember from one judgement to the next, in the order in which a walk meets them.
struct Memory: Sendable, Equatable, Codable {
    /// The recent past of the X in `X for the last D`.
    struct Spell: Sendable, Equatable, Codable {
        var trueSince: Instant?
        var isFalse = false
        var falseUntil: Instant?

        mutating func verdict(given truth: Truth, lasting span: Span, at now: Instant) -> Verdict {
            trueSince = truth == .yes ? trueSince ?? now : nil
            if isFalse, truth != .no { falseUntil = now }
            isFalse = truth == .no
            if isFalse { return Verdict(.no) }
            if let falseUntil, now < falseUntil + span { return Verdict(.no, until: falseUntil + span) }
            guard let trueSince else { return Verdict(.unknown) }
            return now < trueSince + span ? Verdict(.unknown, until: trueSince + span) : Verdict(.yes)
        }
    }

    var spells: [Spell] = []
    /// For each moment that is true, which occurrence of it.
    var occurrences: [Int?] = []
}

/// A condition with its value and those of its parts.
package struct Finding: Sendable {
    package let condition: Condition
    package let truth: Truth
    package let parts: [Finding]
}

/// One walk over a condition at one instant. It visits every part, since each may have something to remember.
struct Judge {
    let world: World
    let now: Instant
    /// Where in `world.fences` each place condition's fence is.
    let fences: [Int]
    let lastAccepted: Instant?
    var memory: Memory
    /// Set to an empty list to collect the findings.
    var findings: [Finding]?
    private(set) var momentStarted = false

    private var visited = (fences: 0, spells: 0, moments: 0)

    init(world: World, now: Instant, fences: [Int], lastAccepted: Instant?, memory: Memory) {
        self.world = world
        self.now = now
        self.fences = fences
        self.lastAccepted = lastAccepted
        self.memory = memory
    }

    mutating func verdict(on condition: Condition) -> Verdict {
        let mark = findings?.count
        let verdict = evaluate(condition)
        if condition.isMoment { note(verdict.occurrence) }
        if let mark, let parts = findings?[mark...] {
            findings?[mark...] = [Finding(condition: condition, truth: verdict.truth, parts: Array(parts))]
        }
        return verdict
    }

    private mutating func evaluate(_ condition: Condition) -> Verdict {
        switch condition {
        case .clock(let test): return test.verdict(at: now, in: world)
        case .weather(let test): return test.verdict(at: now, in: world)
        case .calendar(let test): return test.verdict(at: now, in: world)
        case .field(let test): return test.verdict(at: now, in: world)
        case .place(let test):
            defer { visited.fences += 1 }
            return test.verdict(at: now, by: world.fences[fences[visited.fences]])
        case .focusing: return Verdict(Truth(world.timer.isFocusing))
        case .onBreak: return Verdict(Truth(world.timer.isOnBreak))
        case .done(let span):
            return Verdict(at: now, inside: lastAccepted.map { [Interval(from: $0, to: $0 + span)] } ?? [])
        case .not(let inner): return verdict(on: inner).negated
        case .all(let parts): return combine(parts, from: .yes, by: min)
        case .any(let parts): return combine(parts, from: .no, by: max)
        case .forTheLast(let inner, let span):
            let present = verdict(on: inner)
            if visited.spells == memory.spells.count { memory.spells.append(Memory.Spell()) }
            var verdict = memory.spells[visited.spells].verdict(given: present.truth, lasting: span, at: now)
            visited.spells += 1
            verdict.mayChange(at: present.until, after: now)
            return verdict
        }
    }

    private mutating func combine(_ parts: [Condition], from start: Truth, by join: (Truth, Truth) -> Truth) -> Verdict
    {
        var result = Verdict(start)
        for part in parts {
            let next = verdict(on: part)
            result = Verdict(join(result.truth, next.truth), until: min(result.until, next.until))
        }
        return result
    }

    private mutating func note(_ occurrence: Int?) {
        if visited.moments == memory.occurrences.count { memory.occurrences.append(nil) }
        if let occurrence, occurrence > memory.occurrences[visited.moments] ?? .min { momentStarted = true }
        if memory.occurrences[visited.moments] != occurrence { memory.occurrences[visited.moments] = occurrence }
        visited.moments += 1
    }
}

extension Condition {
    /// What a single test depends on, its fence apart.
    var input: Input? {
        switch self {
        case .clock(let test): test.needsSun ? .sun : nil
        case .weather: .topic(Topic.weather)
        case .calendar: .calendars
        case .field(let test): .topic(test.topic)
        case .focusing, .onBreak: .pomodoro
        case .place, .done, .not, .all, .any, .forTheLast: nil
        }
    }
}
