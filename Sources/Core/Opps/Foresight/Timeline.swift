import Bus

/// A condition's value through a stretch of time.
package struct Timeline: Sendable {
    package let span: Interval
    /// Each holds until the next, and differs from it.
    private var steps: [(from: Instant, truth: Truth)]

    init(_ truth: Truth, over span: Interval) {
        self.span = span
        steps = [(span.from, truth)]
    }

    /// Asks for a verdict at the start, and again whenever the last one runs out.
    init(over span: Interval, _ verdict: (Instant) -> Verdict) {
        self.init(.unknown, over: span)
        var time = span.from
        while time < span.to {
            let next = verdict(time)
            set(next.truth, from: time)
            time = next.until
        }
    }

    /// True inside the intervals, which are in the order of both their starts and their ends.
    init(inside intervals: [Interval], over span: Interval) {
        self.init(.no, over: span)
        for interval in intervals {
            set(.yes, from: interval.from)
            set(.no, from: interval.to)
        }
    }

    /// Asks for a timeline for each stretch that has a value. The rest is unknown.
    init<Value>(joining stretches: [Stretch<Value>], over span: Interval, _ timeline: (Interval, Value) -> Timeline) {
        self.init(.unknown, over: span)
        for stretch in stretches {
            set(.unknown, from: stretch.span.from)
            for step in stretch.value.map({ timeline(stretch.span, $0).steps }) ?? [] {
                set(step.truth, from: step.from)
            }
            set(.unknown, from: stretch.span.to)
        }
    }

    /// Replaces all from `time` on.
    mutating func set(_ truth: Truth, from time: Instant) {
        guard time < span.to else { return }
        let time = max(time, span.from)
        while let last = steps.last, last.from >= time { steps.removeLast() }
        if steps.last?.truth != truth { steps.append((time, truth)) }
    }

    func verdict(at time: Instant) -> Verdict {
        let next = steps.firstIndex(past: { $0.from > time })
        return Verdict(steps[max(0, next - 1)].truth, until: next < steps.count ? steps[next].from : span.to)
    }

    package func stretches(where matches: (Truth) -> Bool) -> [Interval] {
        var found: [Interval] = []
        for (index, step) in steps.enumerated() where matches(step.truth) {
            let end = index + 1 < steps.count ? steps[index + 1].from : span.to
            let start = found.last?.to == step.from ? found.removeLast().from : step.from
            found.append(Interval(from: start, to: end))
        }
        return found
    }

    func map(_ change: (Truth) -> Truth) -> Timeline {
        var result = Timeline(.unknown, over: span)
        for step in steps { result.set(change(step.truth), from: step.from) }
        return result
    }

    var negated: Timeline { map(\.negated) }

    /// `other` reaches at least as far.
    func combined(with other: Timeline, by join: (Truth, Truth) -> Truth) -> Timeline {
        Timeline(over: span) { time in
            let left = verdict(at: time)
            let right = other.verdict(at: time)
            return Verdict(join(left.truth, right.truth), until: min(left.until, right.until))
        }
    }

    /// At each time, the greatest value from then until `lead` later.
    func anticipated(by lead: Span) -> Timeline {
        func reached(_ level: Truth) -> Timeline {
            Timeline(inside: stretches { $0 >= level }.map { Interval(from: $0.from - lead, to: $0.to) }, over: span)
        }
        return reached(.unknown).combined(with: reached(.yes)) { $1 == .yes ? .yes : min($0, .unknown) }
    }
}

extension RandomAccessCollection where Index == Int {
    /// By bisection, the first index at which `isPast` holds, or else the end. It must hold for all after that.
    func firstIndex(past isPast: (Element) -> Bool) -> Int {
        var low = startIndex
        var high = endIndex
        while low < high {
            let middle = (low + high) / 2
            if isPast(self[middle]) { high = middle } else { low = middle + 1 }
        }
        return low
    }
}
