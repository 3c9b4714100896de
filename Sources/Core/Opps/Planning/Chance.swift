import Bus

/// A time at which a thing could be suggested, and how good a time that is. The odds are from 0 to 1.
struct Chance {
    /// With lower odds of being there, a chance gets no slot, and is taken only if it comes.
    static let leastOddsForSlot: Float = 0.35

    let start: Instant
    /// Counted from today.
    let day: Int
    /// That the WHEN is true at the start.
    var isThere: Float = 1
    /// That it then stays true to the end.
    var lasts: Float = 1
    /// That the user takes the suggestion.
    var isTaken: Float = 1
    /// The share of the Opp's preferences that it meets.
    var preferred: Float = 1
    /// Whether another thing would have to make way.
    var displaces = false
    /// Whether it is close on the last time that the thing is done.
    var isSoonAgain = false
    /// Whether it is close to an event or another alert.
    var isTight = false
    /// Whether the plan had it already.
    var isKept = false

    var isUnsure: Bool { isThere < Self.leastOddsForSlot }
}

/// Finds and rates the chances of one Opp.
struct ChanceFinder {
    /// With lower odds of lasting, the user is expected to leave before the end.
    private static let leastLasting: Float = 0.2

    let prospect: Prospect
    let hours: Hours
    /// Starts at which another thing would have to make way.
    var displacing: [Interval] = []
    /// Starts that are close on another time of the same thing.
    var soonAgain: [Interval] = []
    /// Starts that are close to an event or another alert.
    var tight: [Interval] = []
    /// Whether a slot has just come, and the WHEN was not as foreseen.
    var hasFailed = false

    /// A new slot is best laid a little ahead, so that readings which come together have all been seen.
    static func soon(after now: Instant) -> Instant { (now + .seconds(30)).rounded(upTo: .minutes(1)) }

    /// Every quarter of an hour in `starts`, and the first time of each stretch.
    func chances(among starts: [Interval]) -> [Chance] {
        let grid = prospect.outlook.grid
        let kept = prospect.tracker.state.plan.slots.map(\.start)
        var chances: [Chance] = []
        chances.reserveCapacity(starts.reduce(0) { $0 + ($1.to - $1.from).seconds / 900 + 3 })
        for stretch in starts {
            var times = firstTimes(in: stretch) + kept.filter(stretch.contains)
            times.sort(by: >)
            var quarter = stretch.from.rounded(upTo: PlanGrid.step)
            while quarter < stretch.to || !times.isEmpty {
                let time = min(quarter < stretch.to ? quarter : .never, times.last ?? .never)
                while times.last == time { times.removeLast() }
                if quarter == time { quarter = quarter + PlanGrid.step }
                guard time > grid.span.from || prospect.holdsNow else { continue }
                chances.append(Chance(start: time, day: grid.day(of: time)))
            }
        }
        rateOdds(of: &chances)
        rateLiking(of: &chances)
        chances.mark(displacing) { $0.displaces = true }
        chances.mark(soonAgain) { $0.isSoonAgain = true }
        chances.mark(tight) { $0.isTight = true }
        chances.mark(kept.map { Interval(from: $0, to: $0 + .seconds(1)) }) { $0.isKept = true }
        return chances.filter { $0.lasts >= Self.leastLasting }
    }

    /// A round time is taken where the stretch has room for one.
    private func firstTimes(in stretch: Interval) -> [Instant] {
        let soon = Self.soon(after: prospect.outlook.now)
        if stretch.from < soon { return [stretch.from] + (soon < stretch.to ? [soon] : []) }
        let round = stretch.from.rounded(upTo: .minutes(5))
        let isSnoozeEnd = stretch.from == prospect.tracker.state.firing.snoozedUntil
        return [round < stretch.to && !isSnoozeEnd ? round : stretch.from]
    }

    /// Where the present is not as expected, that is taken to last for some hours.
    private func rateOdds(of chances: inout [Chance]) {
        let grid = prospect.outlook.grid
        guard let odds = prospect.odds ?? (hasFailed ? grid.filled(with: 1) : nil) else { return }
        let present: Float? = if hasFailed { 0 } else { prospect.chancyTruth.value.map { $0 ? 1 : 0 } }
        let surprise = present.map { $0 - odds[0] } ?? 0
        let length = prospect.tracker.length
        for index in chances.indices {
            let start = chances[index].start
            let first = grid.cell(of: start)
            var least = odds[first]
            for cell in first...grid.cell(of: start + length - .seconds(1)) { least = min(least, odds[cell]) }
            let expected = odds[first] + surprise * Trust.fading(after: grid.hoursAhead(ofCell: first))
            chances[index].isThere = min(1, max(0, expected))
            chances[index].lasts = (least + 0.01) / (odds[first] + 0.01) * (0.6 + 0.4 * least)
        }
    }

    private func rateLiking(of chances: inout [Chance]) {
        let grid = prospect.outlook.grid
        let tracker = prospect.tracker
        for index in chances.indices {
            chances[index].isTaken = hours.odds(atQuarter: grid.quarterOfCell[grid.cell(of: chances[index].start)])
        }
        let preferences = tracker.opp.options.preferences
        for preference in preferences {
            let odds = prospect.outlook.odds(of: preference, for: tracker)
            let reach =
                preference.condition.leaves.contains(where: \.isMoment)
                ? Span.zero : .seconds(tracker.length.seconds - 1)
            for index in chances.indices {
                let start = chances[index].start
                let met = (odds[grid.cell(of: start)] + odds[grid.cell(of: start + reach)]) / 2
                chances[index].preferred -= (1 - met) / Float(preferences.count)
            }
        }
    }
}

extension [Chance] {
    fileprivate mutating func mark(_ stretches: [Interval], by change: (inout Chance) -> Void) {
        for stretch in stretches {
            for index in indices(in: stretch) { change(&self[index]) }
        }
    }

    func indices(in stretch: Interval) -> Range<Int> {
        let first = firstIndex(past: { $0.start >= stretch.from })
        return first..<Swift.max(first, firstIndex(past: { $0.start >= stretch.to }))
    }
}

extension Instant {
    fileprivate func rounded(upTo step: Span) -> Instant {
        Instant(seconds: (seconds + step.seconds - 1).flooredQuotient(step.seconds) * step.seconds)
    }
}
