import Bus
import Text

/// Says what is good and bad about the times that the planner weighed.
struct ChanceWords {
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
