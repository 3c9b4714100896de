import Bus
import Text

/// Why a planned Opp's next slot is where it is, and which time came closest.
package struct SlotChoice: Sendable {
    /// A time that is nearer than this to one of its slots is no other choice.
    private static let sameChoice = Span.hours(2)

    package private(set) var slots: [PlannedSlot]
    /// Whole sentences about the first slot.
    package private(set) var because: [String] = []
    package private(set) var runnerUp: (start: Instant, because: String)?
    /// Why it has fewer slots than it needs.
    package private(set) var lack: String?

    package var data: JSONObject {
        JSONObject([
            "slots": slots.map(\.data), "because": because, "does_not_fit": lack,
            "runner_up": runnerUp.map { JSONObject(["from": $0.start, "because": $0.because]) },
        ])
    }

    fileprivate init(of rank: Int, by given: Planner) {
        var planner = given
        let tracker = planner.trackers[rank]
        let outlook = planner.outlook
        slots = tracker.slots(in: outlook.world.zone)
        lack = tracker.lackWords(in: outlook)
        guard let slot = slots.first else { return }
        if let words = tracker.pinWords(for: slot, in: outlook) {
            because = [words]
            return
        }
        guard tracker.state.firing.snoozedUntil == nil else {
            because = [tr("It is the first time that fits after you put it off.")]
            return
        }
        planner.diary.removeClaims(of: rank)
        planner.plans[rank].slots.removeAll { $0.pin == nil }
        let prospect = Prospect(of: tracker, in: outlook)
        guard let round = prospect.rounds.first(where: { $0.span.contains(slot.span.from) }) else { return }
        let room = planner.room(for: rank, prospect)
        let chances = planner.finder(for: rank, in: room).chances(among: room.starts.intersected(with: [round.span]))
        guard let chosen = chances.first(where: { $0.start == slot.span.from }) else { return }
        let words = ChanceWords(prospect: prospect)
        because = words.merits(of: chosen)
        let policy = planner.policy(for: chances, wanted: round.wanted, in: round, prospect)
        let others = zip(chances, policy.values).filter { [slots] chance, _ in
            slots.allSatisfy { abs(($0.span.from - chance.start).seconds) >= Self.sameChoice.seconds }
        }
        guard let best = others.max(by: { $0.1 < $1.1 })?.0 else {
            because.append(tr("No other time fits."))
            return
        }
        let isNear = slot.span.from <= outlook.now + Planner.steadyTime
        runnerUp = (best.start, words.flaw(of: best, beside: chosen, whichIsNear: isNear))
    }
}

private struct ChanceWords {
    let prospect: Prospect

    private var opp: Opp { prospect.tracker.opp }
    private var world: World { prospect.outlook.world }

    /// The forecast for the first site whose weather it goes by.
    private var periods: [Forecast.Period] {
        opp.condition.weatherSites.first.flatMap { world.seen(at: $0).forecast(at: prospect.outlook.now)?.periods }
            ?? []
    }

    private func chanceOfRain(at chance: Chance) -> Int? {
        let touching = periods.filter {
            $0.span.to > chance.start && $0.span.from < chance.start + prospect.tracker.length
        }
        return touching.compactMap(\.weather.precipitationChancePercent).max().map { Int($0.rounded()) }
    }

    private func isForecast(_ chance: Chance) -> Bool {
        periods.contains { $0.span.contains(chance.start) }
    }

    private var hasOwnAnswers: Bool {
        world.settings.planning.isLearning && !prospect.tracker.state.plan.trials.isEmpty
    }

    func merits(of chance: Chance) -> [String] {
        let span = Interval(from: chance.start, to: chance.start + prospect.tracker.length)
        let quarter = prospect.outlook.grid.quarterOfCell[prospect.outlook.grid.cell(of: chance.start)]
        var merits: [String] = []
        if opp.usesWeather {
            merits.append(
                isForecast(chance)
                    ? tr("The forecast suits it then.")
                    : tr("Nothing speaks against it, since there is no forecast for that time yet."))
            merits += [chanceOfRain(at: chance).map { tr("The chance of rain is \($0)%.") }].compactMap(\.self)
        }
        for part in opp.condition.conjuncts where !part.usesWeather && world.predicts(part, at: prospect.outlook.now) {
            let timeline = Projector(world: world, now: prospect.outlook.now).project(part, over: span, by: .expected)
                .timeline
            guard timeline.stretches(where: { $0 == .yes }) == [span] else { continue }
            merits.append(tr("It is foreseen that \(Paraphrase.brief.words(for: part)) then."))
        }
        for case .named(let name)? in opp.condition.conjuncts.map({ $0.leaf?.fenceArea?.spot }) {
            let (there, seen) = world.visits(to: name, at: prospect.outlook.now)
            let isUsual = seen[quarter] > 0 && there[quarter] > 0.6 * seen[quarter]
            merits.append(
                isUsual ? tr("You are usually at \(name) then.") : tr("It counts on your being at \(name) then."))
        }
        if world.coverage(for: span.to - span.from, at: span.from).truth == .yes {
            merits.append(tr("Your calendar is free then."))
        }
        if !opp.options.preferences.isEmpty {
            merits.append(
                chance.preferred > 0.7
                    ? tr("It is as you prefer.")
                    : tr("It is not all that you prefer, but waiting for that would cost more."))
        }
        if hasOwnAnswers,
            UsualHours(prospect.tracker.state.plan.trials)?.contains(quarter % PlanGrid.quartersInDay) == true
        {
            merits.append(tr("It is your usual time for it."))
        }
        return merits.isEmpty ? [tr("Nothing else is planned then.")] : merits
    }

    /// The plainest way in which a chance is worse than the chosen one.
    func flaw(of other: Chance, beside chosen: Chance, whichIsNear: Bool) -> String {
        if other.displaces, !chosen.displaces { return tr("Another thing would have to make way.") }
        if other.preferred < chosen.preferred - 0.1 { return tr("It is less as you prefer.") }
        if let rain = chanceOfRain(at: other), rain > (chanceOfRain(at: chosen) ?? 100) + 4 {
            return tr("The chance of rain is \(rain)%.")
        }
        if other.isThere * other.lasts < chosen.isThere * chosen.lasts - 0.08 {
            let goesByPlace = opp.condition.leaves.contains { $0.fenceSlot != nil }
            return goesByPlace && (!opp.usesWeather || isForecast(other))
                ? tr("You are less likely to be in the right place then.") : tr("It is less sure to suit.")
        }
        if other.isTaken < chosen.isTaken - 0.02 {
            return hasOwnAnswers
                ? tr("You take it less often at that hour.") : tr("That hour is less likely to suit you.")
        }
        if other.isSoonAgain, !chosen.isSoonAgain { return tr("It is too soon after the last time.") }
        if other.isTight, !chosen.isTight { return tr("It leaves no pause beside an event or another alert.") }
        if whichIsNear, other.start < chosen.start { return tr("The slot is so near that it stays.") }
        return other.start > chosen.start
            ? tr("It is as good, but later, which leaves fewer chances if something comes up.")
            : tr("It is no better, and the plan does not move for nothing.")
    }
}

extension Engine {
    /// Its next few slots, as a sentence. Nil if the plan has none for it.
    package func plannedWords(of tracker: Tracker) -> String? {
        guard let now, tracker.opp.isPlanned, tracker.isLive else { return nil }
        let times = slots(of: tracker).prefix(4).map { settings.zone.weekdayAndTime($0.span.from, seenFrom: now) }
        return times.isEmpty ? nil : tr("Planned for \(times.listed(tr("and"))).")
    }

    /// Nil for an Opp that is not planned.
    package func slotChoice(of tracker: Tracker) -> SlotChoice? {
        guard let now, tracker.opp.isPlanned, tracker.isLive else { return nil }
        let planner = Planner(trackers, touched: [], pace: pace, at: now, in: world)
        return planner.trackers.firstIndex(where: { $0.key == tracker.key }).map { SlotChoice(of: $0, by: planner) }
    }
}
