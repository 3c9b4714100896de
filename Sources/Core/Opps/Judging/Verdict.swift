import Bus

/// True, false or unknown, ordered so that `and` is the least of its parts and `or` the greatest, as in SQL.
package enum Truth: Sendable, Comparable, Hashable {
    case no, unknown, yes

    init(_ value: Bool?) { self = value.map { $0 ? .yes : .no } ?? .unknown }

    var negated: Truth { Truth(value.map(!)) }
    package var value: Bool? { self == .unknown ? nil : self == .yes }
    package var json: JSON { value?.json ?? .null }
}

/// A condition's value at one instant.
struct Verdict {
    var truth: Truth
    /// The value holds at least until then, unless a line comes.
    var until = Instant.never
    /// For a moment that is true: a number that is greater for each later occurrence.
    var occurrence: Int?

    init(_ truth: Truth, until: Instant = .never) {
        self.truth = truth
        self.until = until
    }

    /// True inside any of the intervals.
    init(at now: Instant, inside intervals: some Sequence<Interval>) {
        self.init(.no)
        for interval in intervals where interval.from < interval.to {
            if interval.contains(now) { truth = .yes }
            mayChange(at: interval.from, after: now)
            mayChange(at: interval.to, after: now)
        }
    }

    /// True for a moment's length from each start.
    init(at now: Instant, moments: some Sequence<(start: Instant, occurrence: Int)>) {
        self.init(.no)
        for moment in moments {
            let end = moment.start + Condition.momentLength
            mayChange(at: moment.start, after: now)
            mayChange(at: end, after: now)
            guard moment.start <= now, now < end else { continue }
            truth = .yes
            occurrence = max(occurrence ?? .min, moment.occurrence)
        }
    }

    mutating func mayChange(at instant: Instant, after now: Instant) {
        if instant > now { until = min(until, instant) }
    }

    func and(_ other: Verdict) -> Verdict { Verdict(min(truth, other.truth), until: min(until, other.until)) }
    func or(_ other: Verdict) -> Verdict { Verdict(max(truth, other.truth), until: min(until, other.until)) }

    var negated: Verdict { Verdict(truth.negated, until: until) }
}
