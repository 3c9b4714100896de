import Bus
import Text

/// Finds why a planned thing has fewer slots than it needs, by adding one limit at a time until too few times are left.
struct Shortfall {
    let prospect: Prospect
    let round: Round
    /// How many slots it has in the round.
    let planned: Int

    private var tracker: Tracker { prospect.tracker }
    private var outlook: Outlook { prospect.outlook }

    /// Nil if it has all that it needs for the present week, day or deadline.
    init?(of tracker: Tracker, in outlook: Outlook) {
        guard tracker.opp.isPlanned, tracker.isLive, let round = tracker.rounds(in: outlook).first else { return nil }
        planned = tracker.count(of: tracker.state.plan.slots, in: round)
        guard planned < round.wanted else { return nil }
        self.round = round
        prospect = Prospect(of: tracker, in: outlook)
    }

    /// Nil if it only waits for something that cannot be foreseen, or has been put off.
    var words: String? {
        guard let cause else { return nil }
        guard planned > 0 else { return cause }
        return tr(one: "Only \(planned) more time fits.", many: "Only \(planned) more times fit.", for: planned) + " "
            + cause
    }

    private var cause: String? {
        let conjuncts = Array(zip(tracker.opp.condition.conjuncts, prospect.parts))
        var windows = prospect.ownHours
        guard fits(in: windows) else {
            if let rest = tracker.quietUntil, rest > outlook.now, tracker.state.plan.misses > 0 {
                return tr(
                    "It was let go, and is not suggested again before \(outlook.world.zone.time(rest, seenFrom: outlook.now))."
                )
            }
            let isPutOff = prospect.earliest > outlook.now && planned == 0
            return isPutOff || (round.end == nil && fitsADay) ? nil : tr("There is too little time left.")
        }
        for (condition, part) in conjuncts where !condition.usesWeather {
            windows = windows.intersected(with: part.possible)
        }
        guard fits(in: windows) else { return tr("Its times leave no \(length) \(when).") }
        let weather = conjuncts.filter(\.0.usesWeather)
        for (condition, part) in weather {
            windows = windows.intersected(with: part.possible)
            guard !fits(in: windows) else { continue }
            return condition.leaf?.kind as? SkyCondition == .dry
                ? tr("No dry \(length) are forecast \(when).")
                : tr("No \(length) with the right weather are forecast \(when).")
        }
        guard fits(in: windows.intersected(with: outlook.free)) else {
            return tr("Your calendar leaves no \(length) for it \(when).")
        }
        return tracker.state.plan.isCrowded && !tracker.state.plan.isWatching
            ? tr("Things that matter more take its times, or the day's suggestions, \(when).") : nil
    }

    private var fitsADay: Bool { tracker.length <= outlook.world.settings.routine.wakingHours.length }

    private func fits(in windows: [Interval]) -> Bool {
        let starts = prospect.starts(in: windows, from: prospect.earliest).intersected(with: [round.span])
        var next = round.span.from
        for _ in 0..<round.wanted {
            guard let start = starts.firstTime(from: next) else { return false }
            next = prospect.spacing.earliest(after: start)
        }
        return true
    }

    private var length: String {
        let minutes = (tracker.length.seconds + 59) / 60
        guard minutes < 120 || minutes % 60 != 0 else { return tr("\(minutes / 60) hours") }
        return tr(one: "\(minutes) minute", many: "\(minutes) minutes", for: minutes)
    }

    private var when: String {
        guard planned == 0 else { return tr("for the rest") }
        guard let end = round.end else { return tr("in the next two weeks") }
        let zone = outlook.world.zone
        let lastDay = zone.day(of: end - .seconds(1))
        let day = lastDay.words(seenFrom: outlook.grid.today)
        return zone.day(of: end) == lastDay ? tr("before \(day) at \(zone.time(end))") : tr("before \(day) is over")
    }
}

extension Tracker {
    var missingReadingWords: String? {
        state.plan.lacksReading ? tr("Its last slot passed because a reading or the forecast was missing.") : nil
    }

    /// The times of its slots on the day of `now`, as a sentence. Nil if it has none.
    func slotWords(on now: Instant, in world: World) -> String? {
        let end = max(world.midnight(after: now), world.wakingHours(on: world.zone.day(of: now)).to)
        let times = state.plan.slots.map { $0.pin ?? $0.start }.filter { $0 < end }.map(world.zone.time)
        return opp.isPlanned && !times.isEmpty ? tr("Planned for \(times.listed(tr("and"))).") : nil
    }
}

extension Engine {
    /// Why the things that have a time limit will not fit within it, by their positions.
    func shortfalls(at now: Instant) -> [Int: String] {
        guard !dependents[.plan].isEmpty else { return [:] }
        let outlook = Outlook(world, at: now)
        var words: [Int: String] = [:]
        for index in dependents[.plan] where (trackers[index].postponedUntil ?? now) <= now {
            guard let shortfall = Shortfall(of: trackers[index], in: outlook), shortfall.round.end != nil else {
                continue
            }
            words[index] = shortfall.words
        }
        return words
    }
}
