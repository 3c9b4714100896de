import Bus

/// The way from a change to an alert: judge, gates, decide, fire.
extension Engine {
    /// Up to this many missed moments come as alerts of their own.
    private static let mostLateAlerts = 3

    /// Takes these Opps through all four steps. While time is not watched, none gets past the gates.
    mutating func consider(_ indices: [Int], at now: Instant, isWatched: Bool) {
        var candidates: [Candidate] = []
        for index in indices.sorted() {
            guard let truth = trackers[index].judge(at: now, in: world, tally: &tally) else { continue }
            if let passed = trackers[index].withdrawPassedChance() {
                effects.append(.withdraw(alert: passed))
            } else if let due = trackers[index].passGates(given: truth, at: now, in: world, isWatched: isWatched) {
                candidates.append(Candidate(index: index, dueSince: due))
            }
        }
        if !candidates.isEmpty { fire(decide(among: candidates, of: trackers, at: now, in: world), at: now) }
        for index in indices { wakes.set(index, to: trackers[index].wakeAt) }
    }

    /// Gives each its alert. Where many are late at once, those come as one summary.
    private mutating func fire(_ chosen: [Candidate], at now: Instant) {
        var late = chosen.filter {
            now - $0.dueSince >= Condition.momentLength && !trackers[$0.index].opp.options.isUrgent
        }
        if late.count <= Self.mostLateAlerts { late = [] }
        let summarised = Set(late.map(\.index))
        for candidate in chosen where !summarised.contains(candidate.index) {
            var alert = translated {
                Alert(for: trackers[candidate.index], due: candidate.dueSince, at: now, in: world)
            }
            alert.id = trackers[candidate.index].fire(at: now)
            effects.append(.alert(alert, at: now))
        }
        guard !late.isEmpty else { return }
        let summary = translated {
            Alert(missed: late.map { (trackers[$0.index].opp, $0.dueSince) }, at: now, in: world)
        }
        for candidate in late { _ = trackers[candidate.index].fire(at: now, as: summary.id) }
        effects.append(.alert(summary, at: now))
    }
}
