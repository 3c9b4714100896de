import Bus

/// The time that the plan has given away.
struct Diary {
    struct Claim {
        /// The owner's place in the order of importance, in which 0 matters most.
        let owner: Int
        /// The slot, and the pause that follows it.
        let span: Interval
        let day: Int
        /// It is too near to be moved.
        let isFixed: Bool
        /// It is among the suggestions of which a day has only so many.
        let isCounted: Bool
    }

    /// The times that the user has chosen.
    private let reserved: [Interval]
    /// For each day, how many more suggestions it has room for, before any claim.
    private let allowance: [Int]
    /// Earliest first. None overlaps another.
    private var claims: [Claim] = []
    private var counts = [Int](repeating: 0, count: PlanGrid.days)

    init(reserved: [Interval], allowance: [Int]) {
        self.reserved = reserved.merged
        self.allowance = allowance
    }

    func isClear(_ span: Interval) -> Bool {
        overlapping(span).isEmpty && (reserved.firstTime(from: span.from) ?? .never) >= span.to
    }

    func hasRoom(on day: Int) -> Bool { counts[day] < allowance[day] }

    private func overlapping(_ span: Interval) -> Range<Int> {
        let first = claims.firstIndex(past: { $0.span.to > span.from })
        return first..<max(first, claims.firstIndex(past: { $0.span.from >= span.to }))
    }

    /// Adds a claim in place of those that it overlaps, and returns their owners.
    @discardableResult
    mutating func add(_ claim: Claim) -> [Int] {
        let range = overlapping(claim.span)
        let displaced = claims[range].map(\.owner)
        for old in claims[range] where old.isCounted { counts[old.day] -= 1 }
        claims.replaceSubrange(range, with: [claim])
        if claim.isCounted { counts[claim.day] += 1 }
        return displaced
    }

    /// Makes room on a full day by taking away the least important claim that may go, and returns its owner.
    mutating func makeRoom(on day: Int, sparing isFirm: (Claim) -> Bool) -> Int? {
        let movable = claims.indices.filter { claims[$0].day == day && claims[$0].isCounted && !isFirm(claims[$0]) }
        guard let index = movable.max(by: { claims[$0].owner < claims[$1].owner }) else { return nil }
        counts[day] -= 1
        return claims.remove(at: index).owner
    }

    mutating func removeClaims(of owner: Int) {
        for claim in claims where claim.owner == owner && claim.isCounted { counts[claim.day] -= 1 }
        claims.removeAll { $0.owner == owner }
    }

    /// The starts at which something with this footprint would run into a firm claim, and into one that can make way.
    /// On the days before `countedDays`, so does all of a day that is full.
    func obstacles(to footprint: Span, countedDays: Int, on grid: PlanGrid, isFirm: (Claim) -> Bool)
        -> (firm: [Interval], movable: [Interval])
    {
        func starts(meeting span: Interval) -> Interval {
            Interval(from: span.from - footprint + .seconds(1), to: span.to)
        }
        var firm = reserved.map(starts)
        var movable: [Interval] = []
        var firmCounts = [Int](repeating: 0, count: PlanGrid.days)
        for claim in claims {
            guard isFirm(claim) else {
                movable.append(starts(meeting: claim.span))
                continue
            }
            firm.append(starts(meeting: claim.span))
            if claim.isCounted { firmCounts[claim.day] += 1 }
        }
        for day in 0..<countedDays where !hasRoom(on: day) {
            if firmCounts[day] >= allowance[day] {
                firm.append(grid.whole(day: day))
            } else {
                movable.append(grid.whole(day: day))
            }
        }
        return (firm.merged, movable.merged)
    }
}
