import Bus
import Text

/// Why the present is a good time for a thing, as a friend would say it.
struct OccasionWords {
    /// An end that is further off than this is not worth a word.
    private static let nearEnd = Span.hours(3)

    let prospect: Prospect

    private var tracker: Tracker { prospect.tracker }
    private var world: World { prospect.outlook.world }
    private var now: Instant { prospect.outlook.now }

    var sentences: [String] {
        let all = [choice, weather, foreseen, light, nextEvent, preference, scarcity ?? habit].compactMap(\.self)
        return all.isEmpty ? [tr("You have time for it now: \(tracker.length.spoken).")] : all
    }

    private func time(_ instant: Instant) -> String { world.zone.time(instant, seenFrom: now) }

    /// A time of today, or else only its day.
    private func roughly(_ instant: Instant) -> String {
        let today = world.zone.day(of: now)
        let day = world.zone.day(of: instant)
        return day == today ? time(instant) : day.words(seenFrom: today)
    }

    private var choice: String? {
        if tracker.state.plan.slots.first?.pin != nil { return tr("You chose this time.") }
        guard tracker.state.firing.snoozedUntil != nil else { return nil }
        return tracker.state.turn.isPostponed ? tr("You postponed it until now.") : tr("You said later.")
    }

    private var weather: String? {
        let kinds = tracker.opp.condition.conjuncts.compactMap { $0.leaf?.kind as? SkyCondition }
        guard kinds.contains(.dry) else { return otherWeather }
        let timeline = SkyCondition.dry.timeline(over: prospect.outlook.grid.span, by: .expected, at: now, in: world)
        let end = timeline.verdict(at: now).until
        let after = timeline.verdict(at: end)
        guard after.truth == .no, end - now < .days(1) else {
            return end >= world.midnight(after: now) ? tr("Dry for the rest of the day.") : tr("It is dry.")
        }
        let falling = world.forecast(at: now)?.periods.first { $0.span.contains(end) }?.weather.precipitation
        let noun = (falling == .snow ? SkyCondition.snowing : .raining).noun
        guard timeline.verdict(at: after.until).truth == .yes else {
            return tr("Dry until \(time(end)), then \(noun).")
        }
        let isSameDay = world.zone.day(of: after.until) == world.zone.day(of: end)
        return tr(
            "Dry until \(time(end)), then \(noun) until \(isSameDay ? world.zone.time(after.until) : roughly(after.until))."
        )
    }

    private var otherWeather: String? {
        let parts = tracker.finding(at: now, in: world).conjuncts
        let explainer = Explainer(for: tracker, at: now, in: world)
        return parts.filter(\.condition.usesWeather).flatMap(explainer.reasons).first?.sentence
    }

    /// What a plugin foresees, such as clean air or a low price, and when that ends.
    private var foreseen: String? {
        let parts = zip(tracker.opp.condition.conjuncts, prospect.parts)
        guard let (condition, part) = parts.first(where: { !$0.0.usesWeather && world.predicts($0.0, at: now) }) else {
            return nil
        }
        let clause = Paraphrase.brief.words(for: condition)
        guard part.sureUntil - now < .days(1) else { return clause.capitalised + "." }
        return tr("\(clause.capitalised) until \(time(part.sureUntil)).")
    }

    private var light: String? {
        let parts = zip(tracker.opp.condition.conjuncts, prospect.parts)
        guard let end = parts.first(where: { $0.0.leaf?.kind as? DaylightCondition == .daylight })?.1.sureUntil,
            end - now < Self.nearEnd
        else { return nil }
        return tr("Light until \(time(end)).")
    }

    private var nextEvent: String? {
        guard let start = prospect.outlook.busy.first?.from, start - now < Self.nearEnd else { return nil }
        return tr("You are free until \(time(start)).")
    }

    private var preference: String? {
        let met = tracker.opp.options.preferences.first { prospect.outlook.odds(of: $0, for: tracker)[0] > 0.9 }
        return met.map { tr("As you prefer, \(Paraphrase.brief.words(for: $0.condition)).") }
    }

    private var scarcity: String? {
        guard let round = prospect.rounds.first, let end = round.end, end > world.midnight(after: now) else {
            return nil
        }
        let later = prospect.starts(in: prospect.windows, from: world.midnight(after: now)).first?.from
        return (later ?? .never) >= round.span.to ? tr("Today is the last chance in sight.") : nil
    }

    private var habit: String? {
        guard world.settings.planning.isLearning, let usual = UsualHours(tracker.state.plan.trials) else { return nil }
        let quarter = prospect.outlook.grid.quarterOfCell[0] % PlanGrid.quartersInDay
        return usual.contains(quarter) ? tr("This is your usual time for it.") : nil
    }
}
