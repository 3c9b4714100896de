import Bus

/// A condition with its value and those of its parts.
package struct Finding: Sendable {
    package let condition: Condition
    package let truth: Truth
    package let parts: [Finding]
    /// Where its value comes from another time than the present: the first time ahead that decides it, or the last
    /// time before.
    var decidedAt: Instant?

    /// Those of the parts that `and` joins, or else the whole.
    package var conjuncts: [Finding] { if case .all = condition { parts } else { [self] } }
}

/// One walk over a condition at one instant. It visits every part, since each may have something to remember.
struct Judge {
    /// A look ahead is worked out for this long at a time.
    private static let horizon = Span.days(1)
    private static let mostDelayed = 100

    let now: Instant
    /// Where in the world's fences each place condition's fence is.
    let fences: [Int]
    let lastAccepted: Instant?
    var memory: Memory
    /// Set to an empty list to collect the findings.
    var findings: [Finding]?
    private(set) var momentStarted = false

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
        case .leaf(let leaf): return verdict(on: leaf, in: world)
        case .not(let inner): return verdict(on: inner, in: world).negated
        case .all(let parts): return verdict(onAll: parts, in: world)
        case .any(let parts): return parts.reduce(Verdict(.no)) { $0.or(verdict(on: $1, in: world)) }
        case .forTheLast(let inner, let span, let slot): return lookBack(at: inner, over: span, slot: slot, in: world)
        case .ahead(let inner, let extent, let span):
            return lookAhead(at: inner, extent, over: span, from: verdict(on: inner, in: world), in: world)
        }
    }

    /// Looking ahead is costly, so it comes last, and is left out where another part is false and nobody asks for findings.
    private mutating func verdict(onAll parts: [Condition], in world: World) -> Verdict {
        var result = Verdict(.yes)
        var looks: [(inner: Condition, extent: Condition.Extent, span: Span, present: Verdict)] = []
        for part in parts {
            guard case .ahead(let inner, let extent, let span) = part, findings == nil else {
                result = result.and(verdict(on: part, in: world))
                continue
            }
            let present = verdict(on: inner, in: world)
            result.until = min(result.until, present.until)
            looks.append((inner, extent, span, present))
        }
        for look in looks where result.truth != .no {
            result = result.and(lookAhead(at: look.inner, look.extent, over: look.span, from: look.present, in: world))
        }
        return result
    }

    @inline(never)
    private mutating func lookBack(at inner: Condition, over span: Span, slot: Int, in world: World) -> Verdict {
        let present = verdict(on: inner, in: world)
        if slot == memory.spells.count { memory.spells.append(TruthHistory()) }
        var history = memory.spells[slot]
        history.note(present.truth, lasting: span, at: now)
        if !history.holes.isEmpty, inner.usesWeather, world.hasForecast(for: inner, at: now) {
            history.fill { [now] hole in
                Projector(world: world, now: now).project(inner, over: hole, by: .past).timeline
            }
        }
        let verdict = history.verdict(given: present, lasting: span, at: now)
        if history != memory.spells[slot] { memory.spells[slot] = history }

        decidedAt = present.truth == .yes ? history.lastDoubt(given: verdict.truth) : nil
        return verdict
    }

    @inline(never)
    private mutating func lookAhead(
        at inner: Condition, _ extent: Condition.Extent, over span: Span, from present: Verdict, in world: World
    ) -> Verdict {
        // What is false now is not true throughout, and what is true now is true within any time.
        let isDecided = present.truth == (extent == .throughout ? .no : .yes)
        guard span > .seconds(1), !isDecided else { return Verdict(present.truth, until: present.until) }
        let projector = Projector(world: world, now: now, fences: fences, memory: memory, lastAccepted: lastAccepted)
        // It is judged again when the present value changes, so it need not be worked out beyond that.
        let end = min(present.until, now + Self.horizon)
        let (whole, part) = projector.projectAhead(
            inner, extent, span, over: Interval(from: now, to: end), by: .forecast)
        let later = whole.verdict(at: now)
        let truth = extent.join(present.truth, later.truth)
        decidedAt = truth == present.truth ? nil : part.timeline.stretches { $0 == truth }.first?.from
        return Verdict(truth, until: min(later.until, end))
    }

    private mutating func verdict(on leaf: Leaf, in world: World) -> Verdict {
        if let slot = leaf.momentSlot, leaf.fenceSlot != nil, let delayed = leaf.kind as? DelayedCondition {
            remember(delayed, of: leaf, slot: slot, in: world)
        }
        if leaf.usesTrips { memory.departures = TimeToLeaveCondition.renewing(memory.departures, at: now, in: world) }
        let context = JudgingContext(for: leaf, now: now, fences: fences, memory: memory, lastAccepted: lastAccepted)
        let verdict = leaf.kind.verdict(context, in: world)
        if let end = memory.lingersUntil, now < end, verdict.truth == .no, let slot = leaf.momentSlot,
            slot < memory.occurrences.count, memory.occurrences[slot] != nil
        {
            return Verdict(.yes, until: min(end, verdict.until))
        }
        if let key = leaf.memoryKey, context.lastValue != verdict.truth.value {
            memory.nearby[key] = verdict.truth.value
        }
        if let slot = leaf.momentSlot { note(verdict.occurrence, ofMoment: slot) }
        return verdict
    }

    private mutating func remember(_ delayed: DelayedCondition, of leaf: Leaf, slot: Int, in world: World) {
        let context = JudgingContext(for: leaf, now: now, fences: fences, memory: memory, lastAccepted: lastAccepted)
        var starts = context.pastMoments.filter { $0 <= now && now < $0 + delayed.delay + Condition.momentLength }
        let present = delayed.moment.verdict(context, in: world)
        let start = present.until - Condition.momentLength
        if present.truth == .yes, !starts.contains(start), starts.count < Self.mostDelayed { starts.append(start) }
        var delays = memory.delays ?? [:]
        delays[slot] = starts.isEmpty ? nil : starts
        memory.delays = delays.isEmpty ? nil : delays
    }

    private mutating func note(_ occurrence: Int?, ofMoment slot: Int) {
        if slot == memory.occurrences.count { memory.occurrences.append(nil) }
        let last = memory.occurrences[slot]
        if let occurrence, occurrence > (last ?? .min) { momentStarted = true }
        if last != occurrence { memory.occurrences[slot] = occurrence }
    }
}
