import Bus

/// The readings that could change one Opp's outcome, now or soon.
///
/// The WHEN is carried ahead by the clock alone. A condition matters wherever it is unknown and so is everything above it.
/// Sensors never gate each other: two that slept could each wait for the other.
struct OppNeeds: Sendable, Equatable {
    /// How long before a condition matters its sensor starts, so that the reading has come, and an old one has gone.
    private static let lead = Span.minutes(10)
    /// The location comes first, since the weather is fetched for it. An arrival that the first fix only seems to
    /// show is over by then too.
    private static let locationLead = Span.minutes(15)
    private static let horizon = Span.days(8)

    private(set) var weather: Set<WeatherSite> = []
    /// The sites that it names, whether they matter now or not.
    private(set) var sites: Set<WeatherSite> = []
    /// How far back it looks at the weather.
    private(set) var pastWeather = Span.zero
    /// A rough position, for the weather.
    private(set) var area = false
    private(set) var sun = false
    private(set) var calendar = false
    private(set) var holidays = false
    /// The plan needs these a few times a day, to look ahead by.
    private(set) var forecastForPlan: Set<WeatherSite> = []
    private(set) var calendarForPlan = false
    private(set) var fences: [Int] = []
    private(set) var topics: [String] = []
    /// The conditions that read the exact position.
    private(set) var nearby: [Leaf] = []
    /// The conditions that need the positions of events, and the trips to them.
    private(set) var trips: [Leaf] = []

    /// The needs at `now`, and until when they hold if the Opp's state does not change.
    static func of(_ tracker: Tracker, at now: Instant, in world: World) -> (needs: OppNeeds, until: Instant) {
        guard tracker.isLive else { return (OppNeeds(), .never) }
        let opp = tracker.opp
        let lookBack = opp.condition.lookBack
        let span = Interval(from: now, to: now + min(lookBack, .days(400)) + horizon)
        let projector = Projector(world: world, now: now, lastAccepted: tracker.state.lastAccepted)
        let projection = projector.project(opp.condition, over: span, by: .clock)
        let matters = tracker.timesOpenToReadings(over: span, in: world)
        var walk = Walk(fences: tracker.fences, places: world.places, now: now)
        // While a moment lasts for want of a reading, the clock rules nothing out.
        let isLingering = tracker.state.memory.lingersUntil != nil
        walk.visit(projection, matters: matters, lookBack: .zero, isAhead: isLingering)
        if opp.isPlanned { walk.notePlan(of: tracker, suggesting: matters, in: world) }
        let isSteady =
            !opp.followsSchedule && walk.until >= span.to && (tracker.restsUntil(at: now, in: world) ?? now) <= now
            && opp.goal == nil
            && world.settings.quietHours == nil
        return (walk.needs, isSteady && !walk.isBounded ? .never : min(walk.until, now + horizon - locationLead))
    }

    private struct Walk {
        let fences: [Int]
        let places: Places
        let now: Instant
        var needs = OppNeeds()
        var until = Instant.never
        /// Some condition does not matter yet, and may come to beyond the horizon.
        var isBounded = false

        /// Inside a look ahead, the present reading stands for later times too, so the clock rules nothing out.
        mutating func visit(_ part: Projection, matters above: Timeline, lookBack: Span, isAhead: Bool) {
            // The start of a moment arms an Opp that is already true.
            let rearms = part.condition.leaves.contains(where: \.isMoment)
            let matters =
                isAhead
                ? above
                : above.combined(with: part.timeline) { min($0, Truth($1 == .unknown || (rearms && $1 == .yes))) }
            switch part.condition {
            case .forTheLast(_, let length, _):
                visit(
                    part.parts[0], matters: matters.anticipated(by: length), lookBack: lookBack + length,
                    isAhead: isAhead)
            case .ahead:
                visit(part.parts[0], matters: matters, lookBack: lookBack, isAhead: true)
            case .not, .all, .any:
                for inner in part.parts { visit(inner, matters: matters, lookBack: lookBack, isAhead: isAhead) }
            case .leaf(let leaf):
                let early = leaf.kind.delay == .zero ? matters : matters.anticipated(by: leaf.kind.delay)
                for input in leaf.inputs(among: places) { note(input, of: leaf, matters: early, lookBack: lookBack) }
            }
        }

        /// A suggestion needs the calendar, whatever the WHEN says. The plan itself is kept up during the waking hours, from two
        /// days before the thing is open.
        mutating func notePlan(of tracker: Tracker, suggesting matters: Timeline, in world: World) {
            if isDue(matters, lead: lead) { needs.calendar = true }
            let start = tracker.silentUntil(after: now, in: world).map { $0 - .days(2) } ?? now
            let hours = world.settings.routine.wakingHours
            let isAwake = Timeline(over: matters.span) {
                Verdict(at: $0, inside: hours.stretches(around: $0, in: world.zone))
            }
            let isNear = Timeline(inside: [Interval(from: start, to: .never)], over: matters.span)
            guard isDue(isAwake.combined(with: isNear, by: min), lead: locationLead) else { return }
            needs.calendarForPlan = true
            for topic in tracker.opp.predictedTopics.sorted() {
                if let site = WeatherSite(topic: topic) {
                    needs.forecastForPlan.insert(site)
                } else if world[topic]?.isWithdrawn != false || world[topic]?.foreseen != nil {
                    // Only a first reading shows whether a plugin foresees anything.
                    needs.topics.append(topic)
                }
            }
        }

        private mutating func note(_ input: Input, of leaf: Leaf, matters: Timeline, lookBack: Span) {
            switch input {
            case .sun:
                needs.sun = true
            case .weather(let site):
                noteWeather(at: site, matters: matters, lookBack: lookBack)
            case .forecast(let site, let past):
                noteWeather(at: site, matters: matters, lookBack: lookBack + past)
            case .calendars:
                if isDue(matters, lead: lead) { needs.calendar = true }
            case .fence:
                if let slot = leaf.fenceSlot, isDue(matters, lead: locationLead) { needs.fences.append(fences[slot]) }
            case .position:
                if isDue(matters, lead: locationLead) { needs.nearby.append(leaf) }
            case .trips:
                if isDue(matters, lead: locationLead) { needs.trips.append(leaf) }
            case .reading(let topic), .timetable(let topic):
                // A reading that goes with the position is needed as early as that is.
                let lead = leaf.inputs.contains(.position) ? locationLead : lead
                if isDue(matters, lead: lead) { needs.topics.append(topic) }
                if leaf.kind.followsArea, isDue(matters, lead: locationLead) { needs.area = true }
            case .holidays:
                needs.holidays = true
            case .clock, .openingHours, .pomodoro, .answers:
                break
            }
        }

        private mutating func noteWeather(at site: WeatherSite, matters: Timeline, lookBack: Span) {
            needs.pastWeather = max(needs.pastWeather, lookBack)
            needs.sites.insert(site)
            if isDue(matters, lead: lead) { needs.weather.insert(site) }
            if site == .here, isDue(matters, lead: locationLead) { needs.area = true }
        }

        private mutating func isDue(_ matters: Timeline, lead: Span) -> Bool {
            let verdict = matters.anticipated(by: lead).verdict(at: now)
            until = min(until, verdict.until)
            isBounded = isBounded || verdict.truth != .yes
            return verdict.truth == .yes
        }
    }
}

extension Condition {
    /// How far into the past its value reaches.
    fileprivate var lookBack: Span {
        let inner = children.map(\.lookBack).max() ?? .zero
        if let leaf { return leaf.kind.delay }
        return if case .forTheLast(_, let length, _) = self { inner + length } else { inner }
    }
}
