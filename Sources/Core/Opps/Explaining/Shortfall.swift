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
        // What opens only at the end of the plan has not had its chances yet.
        let opening = tracker.silentUntil(after: outlook.now, in: outlook.world) ?? outlook.now
        guard planned < round.wanted, round.end != nil || opening < outlook.now + .days(7) else { return nil }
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
        guard fits(in: windows) else { return causeInOwnHours }
        func isPredicted(_ condition: Condition) -> Bool { outlook.world.predicts(condition, at: outlook.now) }
        for (condition, part) in conjuncts where !isPredicted(condition) {
            windows = windows.intersected(with: part.possible)
        }
        guard fits(in: windows) else {
            let longest = windows.map { $0.to - $0.from }.max()
            if let longest, longest < tracker.length, windows.count > 1 {
                return tr("Its times are never as long as \(length).")
            }
            // With no limit in sight, its days may simply be further off.
            return round.end == nil ? nil : tr("Its times leave no \(length) \(when).")
        }
        for (condition, part) in conjuncts where isPredicted(condition) {
            windows = windows.intersected(with: part.possible)
            guard !fits(in: windows) else { continue }
            guard condition.usesWeather else {
                return tr("No \(length) in which \(Paraphrase.brief.words(for: condition)) are foreseen \(when).")
            }
            return condition.leaf?.kind as? SkyCondition == .dry
                ? tr("No dry \(length) are forecast \(when).")
                : tr("No \(length) with the right weather are forecast \(when).")
        }
        guard fits(in: windows.intersected(with: outlook.free)) else {
            return tr("Your calendar leaves no \(length) for it \(when).")
        }
        return tracker.state.plan.isCrowded && !tracker.state.plan.isWatching
            ? tr("Other things take its times, or all the suggestions that a day may have.") : nil
    }

    private var causeInOwnHours: String? {
        let state = tracker.state
        guard !prospect.starts(in: prospect.ownHours, from: outlook.now).isEmpty else {
            return tr("It does not fit in your waking hours, outside any quiet hours.")
        }
        let isRuledOut = state.turn.daysOff.contains {
            round.span.contains(max(outlook.now, outlook.world.zone.start(of: $0))) && $0 >= outlook.grid.today
        }
        if state.firing.snoozedUntil != nil || round.end == nil
            || (isRuledOut && tracker.opp.goal?.habit?.period == .day)
        {
            return nil
        }
        if isRuledOut { return tr("The days that you have not ruled out are too few.") }
        if let rest = tracker.quietUntil, rest > outlook.now, state.plan.misses > 0 {
            return tr("It is not suggested again before \(outlook.world.zone.time(rest, seenFrom: outlook.now)).")
        }
        return prospect.earliest > outlook.now && planned == 0 ? nil : tr("There is too little time left.")
    }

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
        guard planned == 0 else { return tr("at any other time") }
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
        let end = world.endOfDay(at: now)
        let times = state.plan.slots.map(\.shownStart).filter { $0 < end }.map(world.zone.time)
        return opp.isPlanned ? PlannedSlot.sentence(for: times) : nil
    }
}

extension Engine {
    /// Why things will not fit, by their positions.
    func shortfalls(at now: Instant) -> [Int: String] {
        guard !dependents[.plan].isEmpty else { return [:] }
        let outlook = Outlook(world, at: now)
        var words: [Int: String] = [:]
        for index in dependents[.plan] where (trackers[index].postponedUntil ?? now) <= now {
            guard let shortfall = Shortfall(of: trackers[index], in: outlook) else {
                continue
            }
            words[index] = shortfall.words
        }
        return words
    }
}
