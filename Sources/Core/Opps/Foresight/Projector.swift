import Bus

/// A condition's timeline with those of its parts.
struct Projection {
    let condition: Condition
    let timeline: Timeline
    var parts: [Projection] = []
    /// For a single condition in a hopeful projection: whether all that it goes by is foreseen.
    var isForeseen = false
}

/// Carries a condition through time that is not the present. Each single condition gives its own timeline, and
/// the basis says which readings stand for that time.
struct Projector {
    enum Basis {
        /// The present weather for as long as it is the best guess, and then the forecast.
        case expected
        case forecast
        /// The forecast's periods that had begun when it was fetched.
        case past
        /// Whatever a sensor could say is unknown.
        case clock
    }

    let world: World
    let now: Instant
    /// Where in `world.fences` each place condition's fence is.
    var fences: [Int] = []
    var memory = Memory()
    var lastAccepted: Instant?
    /// What cannot be foreseen goes the Opp's way, instead of staying as it is.
    var isHopeful = false

    /// `wanted` is the value of this part that helps to make the whole true.
    func project(_ condition: Condition, over span: Interval, by basis: Basis, wanted: Bool = true)
        -> Projection
    {
        var parts: [Projection] = []
        let timeline: Timeline
        switch condition {
        case .not(let inner):
            parts = [project(inner, over: span, by: basis, wanted: !wanted)]
            timeline = parts[0].timeline.negated
        case .all(let inner), .any(let inner):
            parts = inner.map { project($0, over: span, by: basis, wanted: wanted) }
            let join: (Truth, Truth) -> Truth = if case .all = condition { min } else { max }
            timeline = parts.dropFirst().reduce(parts[0].timeline) { $0.combined(with: $1.timeline, by: join) }
        case .forTheLast(let inner, let length, let slot):
            parts = [project(inner, over: span, by: basis, wanted: wanted)]
            let remembers = (basis == .expected || basis == .forecast) && slot < memory.spells.count
            var history = remembers ? memory.spells[slot] : TruthHistory()

            timeline = Timeline(over: span) {
                history.verdict(given: parts[0].timeline.verdict(at: $0), lasting: length, at: $0)
            }
        case .ahead(let inner, let extent, let length):

            let later = projectAhead(
                inner, extent, length, over: span, by: basis == .expected ? .forecast : basis, wanted: wanted)
            parts = [basis == .expected ? project(inner, over: span, by: basis, wanted: wanted) : later.inner]
            timeline = Timeline(over: span, parts[0].timeline.combined(with: later.whole, by: extent.join).verdict)
        case .leaf(let leaf):
            let context = JudgingContext(
                for: leaf, now: now, fences: fences, memory: memory, lastAccepted: lastAccepted)
            let request = TimelineRequest(
                span: span, basis: basis, isHopeful: isHopeful, wanted: wanted, context: context)
            let isForeseen = isHopeful && leaf.inputs.allSatisfy { world.foresees($0, at: now) }
            return Projection(
                condition: condition, timeline: leaf.kind.timeline(request, in: world), isForeseen: isForeseen)
        }
        return Projection(condition: condition, timeline: timeline, parts: parts)
    }

    /// The first stretch of `span` in which the clock does not rule the condition out.
    func firstChance(of condition: Condition, over span: Interval) -> Interval? {
        // The days before a date that it names need not be gone through for its other parts.
        var rest = span
        let conjuncts = condition.conjuncts
        if conjuncts.allSatisfy({ $0.leaf != nil }), let dated = conjuncts.first(where: { $0.lastDay != nil }) {
            guard let first = project(dated, over: span, by: .clock).timeline.stretches(where: { $0 != .no }).first
            else { return nil }
            rest.from = first.from
        }
        return project(condition, over: rest, by: .clock).timeline.stretches { $0 != .no }.first
    }

    /// What is foreseen of `inner` over the `length` that follows each time.
    func projectAhead(
        _ inner: Condition, _ extent: Condition.Extent, _ length: Span, over span: Interval, by basis: Basis,
        wanted: Bool = true
    ) -> (whole: Timeline, inner: Projection) {
        let part = project(inner, over: Interval(from: span.from, to: span.to + length), by: basis, wanted: wanted)
        let reach = Span.seconds(max(0, length.seconds - 1))
        switch extent {
        case .within: return (part.timeline.anticipated(by: reach), part)
        case .throughout: return (part.timeline.negated.anticipated(by: reach).negated, part)
        }
    }

}
