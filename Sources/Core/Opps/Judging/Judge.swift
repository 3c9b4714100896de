import Bus

/// What an Opp's conditions remember from one judgement to the next, in the order in which a walk meets them.
struct Memory: Sendable, Equatable, Codable {
    var spells: [TruthHistory] = []
    /// For each moment that is true, which occurrence of it.
    var occurrences: [Int?] = []
    /// The last value of each test of a kind of place, by its text.
    var nearby: [String: Bool] = [:]
}

/// A condition with its value and those of its parts.
package struct Finding: Sendable {
    package let condition: Condition
    package let truth: Truth
    package let parts: [Finding]
    /// Where its value comes from another time than the present: the first time ahead that decides it, or the last
    /// time before.
    var decidedAt: Instant?
}

/// One walk over a condition at one instant. It visits every part, since each may have something to remember.
struct Judge {
    /// A look ahead is worked out for this long at a time.
    private static let horizon = Span.days(1)

    let now: Instant
    /// Where in the world's fences each place condition's fence is.
    let fences: [Int]
    let lastAccepted: Instant?
    var memory: Memory
    /// Set to an empty list to collect the findings.
    var findings: [Finding]?
    private(set) var momentStarted = false
    private var visited = Visits()
    private var decidedAt: Instant?

    init(now: Instant, fences: [Int], lastAccepted: Instant?, memory: Memory) {
        self.now = now
        self.fences = fences
        self.lastAccepted = lastAccepted
        self.memory = memory
    }

    mutating func verdict(on condition: Condition, in world: World) -> Verdict {
        guard let mark = findings?.count else { return evaluate(condition, in: world) }
        let verdict = evaluate(condition, in: world)
        let parts = Array(findings?[mark...] ?? [])
        findings?.removeLast(parts.count)
        findings?.append(Finding(condition: condition, truth: verdict.truth, parts: parts, decidedAt: decidedAt))
        decidedAt = nil
        return verdict
    }

    private mutating func evaluate(_ condition: Condition, in world: World) -> Verdict {
        switch condition {
        case .clock(let test): return noting(test.verdict(at: now, in: world), of: condition)
        case .calendar(let test): return noting(test.verdict(at: now, in: world), of: condition)
        // The engine judges again when a reading goes stale.
        case .weather(let test): return Verdict(test.truth(in: world.weather(at: now)))
        case .field(let test):
            return noting(test.verdict(at: now, by: world.reading(test.topic, freshAt: now)), of: condition)
        case .open(let name):
            return OpeningHours.verdict(of: world.places.named(name)?.hours, at: now, by: world.almanac)
        case .nearby(let test): return look(for: test, in: world)
        case .place(let test):
            visited.fences += 1
            return noting(test.verdict(at: now, by: world.fences[fences[visited.fences - 1]]), of: condition)
        case .focusing: return Verdict(Truth(world.timer.isFocusing))
        case .onBreak: return Verdict(Truth(world.timer.isOnBreak))
        case .done(let span): return Verdict(at: now, acceptedAt: lastAccepted, within: span)
        case .not(let inner): return verdict(on: inner, in: world).negated
        case .all(let parts): return combine(parts, from: .yes, by: min, in: world)
        case .any(let parts): return combine(parts, from: .no, by: max, in: world)
        case .forTheLast(let inner, let span): return lookBack(at: inner, over: span, in: world)
        case .ahead(let inner, let extent, let span): return lookAhead(at: inner, extent, over: span, in: world)
        }
    }

    @inline(__always)
    private mutating func combine(
        _ parts: [Condition], from start: Truth, by join: (Truth, Truth) -> Truth, in world: World
    ) -> Verdict {
        var result = Verdict(start)
        for part in parts {
            let next = verdict(on: part, in: world)
            result = Verdict(join(result.truth, next.truth), until: min(result.until, next.until))
        }
        return result
    }

    @inline(never)
    private mutating func lookBack(at inner: Condition, over span: Span, in world: World) -> Verdict {
        let present = verdict(on: inner, in: world)
        if visited.spells == memory.spells.count { memory.spells.append(TruthHistory()) }
        var history = memory.spells[visited.spells]
        history.note(present.truth, lasting: span, at: now)
        if !history.holes.isEmpty, world.forecast(at: now) != nil, inner.usesWeather {
            history.fill { [now] hole in
                var projector = Projector(world: world, now: now)
                return projector.project(inner, over: hole, by: .past).timeline
            }
        }
        let verdict = history.verdict(given: present, lasting: span, at: now)
        if history != memory.spells[visited.spells] { memory.spells[visited.spells] = history }
        visited.spells += 1
        decidedAt = present.truth == .yes ? history.lastDoubt(given: verdict.truth) : nil
        return verdict
    }

    @inline(never)
    private mutating func lookAhead(at inner: Condition, _ extent: Condition.Extent, over span: Span, in world: World)
        -> Verdict
    {
        let start = visited
        let present = verdict(on: inner, in: world)
        guard span > .seconds(1) else { return Verdict(present.truth, until: present.until) }
        var projector = Projector(
            world: world, now: now, fences: fences, memory: memory, lastAccepted: lastAccepted, visited: start)
        let (whole, part) = projector.projectAhead(
            inner, extent, span, over: Interval(from: now, to: now + Self.horizon), by: .forecast)
        let later = whole.verdict(at: now)
        let truth = extent.join(present.truth, later.truth)
        decidedAt = truth == present.truth ? nil : part.timeline.stretches { $0 == truth }.first?.from
        return Verdict(truth, until: min(present.until, later.until, now + Self.horizon))
    }

    @inline(never)
    private mutating func look(for test: NearbyTest, in world: World) -> Verdict {
        let key = test.description
        let verdict = test.verdict(at: now, was: memory.nearby[key], in: world)
        if memory.nearby[key] != verdict.truth.value { memory.nearby[key] = verdict.truth.value }
        return verdict
    }

    private mutating func noting(_ verdict: Verdict, of condition: Condition) -> Verdict {
        guard condition.isMoment else { return verdict }
        if visited.moments == memory.occurrences.count { memory.occurrences.append(nil) }
        let occurrence = verdict.occurrence
        let last = memory.occurrences[visited.moments]
        if let occurrence, occurrence > last ?? .min { momentStarted = true }
        if last != occurrence { memory.occurrences[visited.moments] = occurrence }
        visited.moments += 1
        return verdict
    }
}
