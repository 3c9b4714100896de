import Bus
import Text

extension Alert {
    /// The suggestion of a planned Opp's first slot, which is about to be made. It says why now.
    init(suggesting tracker: Tracker, in outlook: Outlook) {
        let opp = tracker.opp
        let now = outlook.now
        let world = outlook.world
        let explainer = Explainer(for: tracker, at: now, in: world)
        let prospect = Prospect(of: tracker, in: outlook)
        let reasons = explainer.reasons(for: tracker.finding(at: now, in: world))
        let occasion = OccasionWords(prospect: prospect).sentences
        let standing = tracker.thingWords(at: now, in: world)
        self.init(
            about: opp, summary: (occasion + [standing].compactMap(\.self)).joined(separator: " "),
            because: occasion + reasons.map(\.sentence).filter { !occasion.contains($0) }, crediting: reasons)
        length = tracker.length
        until = prospect.windows.first { $0.contains(now) }.flatMap { $0.to < outlook.grid.span.to ? $0.to : nil }
    }

    /// Tells that a time which the user has chosen cannot be used.
    init(missedPin pin: Instant, of tracker: Tracker, because cause: String, at now: Instant, in world: World) {
        let sentences = [
            tr("You chose \(world.zone.time(pin, seenFrom: now)) for it."), cause,
            tr("The plan looks for another time."),
        ]
        self.init(
            id: Self.id(of: "\nplan \(tracker.opp.name) \(pin.seconds)", at: now), kind: Self.planKind,
            opp: tracker.opp.name,
            title: tracker.opp.name, body: sentences.joined(separator: " "), because: [cause])
        isAboutThings = true
        channels = tracker.opp.options.channels
    }
}

/// Why the present is a good time for a thing, as a friend would say it.
private struct OccasionWords {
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

extension Engine {
    /// Why a pinned slot cannot be suggested now. Nil if it can.
    func obstacle(toPin pin: Instant, of tracker: Tracker, at now: Instant) -> String? {
        guard isOpen(tracker) else { return tr("It is done for now.") }
        guard now <= pin + Planner.patience else { return tr("No alert could be given then.") }
        let outlook = Outlook(world, at: now)
        let prospect = Prospect(of: tracker, in: outlook)
        if prospect.truth != .yes {
            let explainer = Explainer(for: tracker, at: now, in: world)
            let reasons = explainer.reasons(for: tracker.finding(at: now, in: world))
            return reasons.first?.sentence ?? tr("A reading that it needs is missing.")
        }
        if let clash = prospect.clash(at: now) { return clash }
        guard prospect.holdsNow else { return tr("A reading that it needs is missing.") }
        let isFocusing = tracker.opp.waits && world.timer.isFocusing
        return isFocusing || pace.clearFrom(now, among: trackers) > now
            ? tr("You are in the middle of something else.") : nil
    }
}

extension Prospect {
    /// What is foreseen to be in the way of a slot at `start`, if anything is.
    func clash(at start: Instant) -> String? {
        let span = Interval(from: start, to: start + tracker.length)
        guard span.to <= outlook.grid.span.to else { return nil }
        let zone = outlook.world.zone
        if let event = outlook.world.meetings(in: span).first {
            return tr("Your calendar has \(event.label) from \(zone.time(event.start, seenFrom: start)).")
        }
        if let trip = outlook.world.expectedTrips(in: outlook.grid.span).first(where: {
            $0.span.from < span.to && $0.span.to > start
        }) {
            return tr("You are on the way to \(trip.event.label) from \(zone.time(trip.span.from, seenFrom: start)).")
        }
        let failing = zip(tracker.opp.condition.conjuncts, parts).first {
            !$1.possible.starts(for: tracker.length).cover(start)
        }
        return failing.map { tr("\"\($0.0)\" is not expected to hold for all of that time.") }
    }
}
