import Bus

/// Sets of time. In each list the intervals are in order, and none overlaps another.
extension [Interval] {
    func intersected(with other: [Interval]) -> [Interval] {
        var result: [Interval] = []
        var left = 0
        var right = 0
        while left < count, right < other.count {
            let from = Swift.max(self[left].from, other[right].from)
            let to = Swift.min(self[left].to, other[right].to)
            if from < to { result.append(Interval(from: from, to: to)) }
            if self[left].to < other[right].to { left += 1 } else { right += 1 }
        }
        return result
    }

    func subtracting(_ other: [Interval]) -> [Interval] {
        guard let first, !other.isEmpty else { return self }
        let starts = [first.from] + other.map(\.to)
        let ends = other.map(\.from) + [.never]
        return intersected(with: zip(starts, ends).map { Interval(from: $0, to: $1) })
    }

    /// The times at which something of this length can start and stay inside one of them.
    func starts(for length: Span) -> [Interval] {
        compactMap { $0.to - $0.from < length ? nil : Interval(from: $0.from, to: $0.to - length + .seconds(1)) }
    }

    /// The first time in any of them that is not before `time`.
    func firstTime(from time: Instant) -> Instant? {
        let index = firstIndex(past: { $0.to > time })
        return index < count ? Swift.max(self[index].from, time) : nil
    }

    func cover(_ time: Instant) -> Bool { firstTime(from: time) == time }

    /// Makes such a list of any intervals.
    var merged: [Interval] { filter { $0.from < $0.to }.sorted { $0.from < $1.from }.joined }
}
