import Bus

/// When one planned Opp could be done, leaving the other things aside.
struct Prospect {
    let tracker: Tracker
    let outlook: Outlook
    let rounds: [Round]
    let spacing: Spacing
    /// One for each of the parts that `and` joins in its WHEN.
    let parts: [Outlook.Part]
    /// Whether its WHEN is true now, and is foreseen to stay so for as long as it takes.
    let holdsNow: Bool
    let truth: Truth
    /// The present value of the parts that can turn out otherwise than foreseen.
    let chancyTruth: Truth

    init(of tracker: Tracker, in outlook: Outlook) {
        self.tracker = tracker
        self.outlook = outlook
        rounds = tracker.rounds(in: outlook)
        spacing = Spacing(of: tracker, in: outlook)
        let conjuncts = tracker.opp.condition.conjuncts
        let parts = conjuncts.map { outlook.part($0, of: tracker) }
        let finding = tracker.finding(at: outlook.now, in: outlook.world)
        let findings = finding.conjuncts
        self.parts = parts
        truth = finding.truth
        chancyTruth = zip(parts, findings).filter { $0.0.odds != nil }.map(\.1.truth).min() ?? .yes
        holdsNow = truth == .yes && parts.allSatisfy { $0.sureUntil >= outlook.now + tracker.length }
    }

    /// The hours that it keeps to, less the days that the user has ruled out.
    var ownHours: [Interval] {
        let grid = outlook.grid
        var hours = [grid.span]
        if tracker.opp.keepsToWakingHours(from: outlook.world.settings.routine.wakingHours.start) {
            hours = hours.intersected(with: outlook.waking)
        }
        let daysOff = tracker.state.turn.daysOff.map(grid.today.distance).filter((0..<PlanGrid.days).contains)
        return hours.subtracting(daysOff.sorted().map(grid.whole))
    }

    /// When it is foreseen to be possible, with no busy event in the way.
    var windows: [Interval] {
        parts.reduce(ownHours.intersected(with: outlook.free)) { $0.intersected(with: $1.possible) }
    }

    /// The first time at which its own state lets it be suggested.
    var earliest: Instant {
        let state = tracker.state
        let opening = tracker.silentUntil(after: outlook.now, in: outlook.world)
        if let end = state.firing.snoozedUntil { return max(outlook.now, end, opening ?? end) }
        let afterDone = state.progress.lastDone.map(spacing.earliest)
        return [opening, tracker.quietUntil, afterDone].compactMap(\.self).reduce(outlook.now, max)
    }

    /// The times from `start` on at which it can begin within `windows`.
    func starts(in windows: [Interval], from start: Instant) -> [Interval] {
        let fitting = windows.starts(for: tracker.length).intersected(with: [Interval(from: start, to: .never)])
        return tracker.opp.waits ? fitting.subtracting(outlook.quiet) : fitting
    }

    /// For each cell, how likely its WHEN is to be true. Nil if that is certain wherever it is foreseen.
    var odds: [Float]? {
        var all = parts.compactMap(\.odds)
        guard var product = all.popLast() else { return nil }
        for other in all {
            for cell in product.indices { product[cell] *= other[cell] }
        }
        return product
    }
}
