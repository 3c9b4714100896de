import Bus
import Pomodoro

/// A condition's timeline with those of its parts.
struct Projection {
    let condition: Condition
    let timeline: Timeline
    var parts: [Projection] = []
}

/// Carries a condition through time that is not the present. Each test is asked for the same verdicts as by `Judge`;
/// all that is decided here is which readings stand for that time.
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
    var visited = Visits()

    /// `wanted` is the value of this part that helps to make the whole true.
    mutating func project(_ condition: Condition, over span: Interval, by basis: Basis, wanted: Bool = true)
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
        case .forTheLast(let inner, let length):
            parts = [project(inner, over: span, by: basis, wanted: wanted)]
            let remembers = (basis == .expected || basis == .forecast) && visited.spells < memory.spells.count
            var history = remembers ? memory.spells[visited.spells] : TruthHistory()
            visited.spells += 1
            timeline = Timeline(over: span) {
                history.verdict(given: parts[0].timeline.verdict(at: $0), lasting: length, at: $0)
            }
        case .ahead(let inner, let extent, let length):
            let start = visited
            let later = projectAhead(
                inner, extent, length, over: span, by: basis == .expected ? .forecast : basis, wanted: wanted)
            parts = [later.inner]
            if basis == .expected {
                visited = start
                parts = [project(inner, over: span, by: basis, wanted: wanted)]
            }
            timeline = Timeline(over: span, parts[0].timeline.combined(with: later.whole, by: extent.join).verdict)
        case .clock, .weather, .calendar, .place, .field, .nearby, .open, .focusing, .onBreak, .done:
            timeline = self.timeline(of: condition, over: span, by: basis, wanted: wanted)
            if case .place = condition { visited.fences += 1 }
        }
        return Projection(condition: condition, timeline: timeline, parts: parts)
    }

    /// What is foreseen of `inner` over the `length` that follows each time.
    mutating func projectAhead(
        _ inner: Condition, _ extent: Condition.Extent, _ length: Span, over span: Interval, by basis: Basis,
        wanted: Bool = true
    ) -> (whole: Timeline, inner: Projection) {
        let part = project(inner, over: Interval(from: span.from, to: span.to + length), by: basis, wanted: wanted)
        let reach = Span.seconds(max(0, length.seconds - 1))
        return (
            extent == .within
                ? part.timeline.anticipated(by: reach) : part.timeline.negated.anticipated(by: reach).negated, part
        )
    }

    private func timeline(of test: Condition, over span: Interval, by basis: Basis, wanted: Bool) -> Timeline {
        switch test {
        case .clock(let test):
            var almanac = world.almanac
            almanac.prepare(test.sunEvents, over: span)
            return Timeline(over: span) { test.verdict(at: $0, by: almanac) }
        case .open(let name):
            return Timeline(over: span) {
                OpeningHours.verdict(of: world.places.named(name)?.hours, at: $0, by: world.almanac)
            }
        case .done(let length):
            let known = Timeline(over: span) { Verdict(at: $0, acceptedAt: lastAccepted, within: length) }
            // An answer may come at any time, but it can only make this true.
            return basis == .clock
                ? known.map { max($0, .unknown) } : basis == .past ? Timeline(.unknown, over: span) : known
        case .weather(let test) where basis != .clock:
            return test.timeline(over: span, by: basis, at: now, in: world)
        case .calendar(let test) where basis != .clock:
            let events = test.intervals(at: span.from, in: world).filter { $0.from < span.to }
            return Timeline(over: span) { test.verdict(at: $0, among: events, in: world) }
        case _ where basis == .clock || basis == .past:
            return Timeline(.unknown, over: span)
        case .focusing, .onBreak:
            let timer = Timeline(over: span) { time in
                var timer = world.timer
                timer.run(to: time, rhythm: world.settings.rhythm)
                return Verdict(
                    Truth(test == .focusing ? timer.isFocusing : timer.isOnBreak), until: timer.due ?? .never)
            }
            return isHopeful && wanted ? Timeline(.yes, over: span) : timer
        case .field(let test)
        where !isHopeful || (test.isTimed && world.reading(test.topic, freshAt: now) != nil):
            return Timeline(over: span) { test.verdict(at: $0, by: world.reading(test.topic, freshAt: now)) }
        case _ where isHopeful:
            return Timeline(Truth(wanted), over: span)
        case .place(let test):
            return Timeline(over: span) { test.verdict(at: $0, by: world.fences[fences[visited.fences]]) }
        case .nearby(let test):
            return Timeline(over: span) { test.verdict(at: $0, was: memory.nearby[test.description], in: world) }
        case .weather, .calendar, .field, .not, .all, .any, .forTheLast, .ahead:
            preconditionFailure("these are taken above")
        }
    }
}

/// How far a walk over a condition has come in the Opp's lists, which are in the order of such a walk.
struct Visits {
    var fences = 0
    var spells = 0
    var moments = 0
}
