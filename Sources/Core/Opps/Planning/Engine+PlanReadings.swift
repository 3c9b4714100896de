import Bus

/// What the plan knew of a topic before a new reading of it came.
enum PlanBasis: Equatable {
    case forecast([Forecast.Period]?)
    /// `isRead` tells demand whether the topic is still to show if it foresees anything.
    case foreseen([ForeseenPeriod]?, isRead: Bool)
    /// The busy times touch every slot. The rest touches only a WHEN that asks about it.
    case calendar(busy: [Interval], events: [Agenda.Event], holidays: Set<Day>)
    /// The trips are those of the next hours, which start from where the user is.
    case location(takenAt: Instant?, trips: [Interval])
    case routes(trips: [Interval])

    init(for topic: String, at now: Instant, in world: World) {
        if let site = WeatherSite(topic: topic), topic == site.forecastTopic {
            self = .forecast(world.seen(at: site).forecast(at: now)?.periods)
        } else if topic == Topic.location {
            let trips = world.expectedTrips(in: Interval(from: now, to: now + .hours(3))).map(\.span)
            self = .location(takenAt: world.location?.time.instant, trips: trips)
        } else if topic == Topic.routing, !world.outings.isEmpty {
            self = .routes(
                trips: world.expectedTrips(in: Interval(from: now, to: now + .days(PlanGrid.days))).map(\.span))
        } else if topic.hasPrefix(Topic.calendarPrefix) {
            let span = Interval(
                from: now, to: world.zone.start(of: world.zone.day(of: now).advanced(by: PlanGrid.days)))
            let events = world.events(EventFilter(), at: now).filter { $0.start < span.to }
            self = .calendar(busy: world.busyTimes(in: span), events: events, holidays: world.almanac.holidays)
        } else {
            self = .foreseen(world.reading(topic, freshAt: now)?.foreseen, isRead: world[topic]?.isWithdrawn == false)
        }
    }
}

extension Engine {
    /// Stays that were learnt for a plan that is gone must still end, and expire, so fixes bear on them too.
    func bearsOnPlan(_ topic: String) -> Bool {
        guard !dependents[.plan].isEmpty else { return !world.stays.all.isEmpty && topic == Topic.location }
        // Any other topic reaches the plan only through the values of WHENs.
        return topic == Topic.location || topic == Topic.routing || topic.hasPrefix(Topic.calendarPrefix)
            || dependents.plannedByTopic[topic] != nil
    }

    /// Has the plan take in a reading. One that only says again what was known touches nothing.
    mutating func followInPlan(_ reading: Reading, after before: PlanBasis, at now: Instant) {
        switch (before, PlanBasis(for: reading.topic, at: now, in: world)) {
        case (.routes, let after):
            if before != after { outdatePlans(of: dependents[.plan]) }
        case (.location(let previous, let trips), let after):
            if case .location(_, let newTrips) = after, newTrips != trips { outdatePlans(of: dependents[.plan]) }
            let isLearning = settings.planning.isLearning && !reading.isMock && !dependents[.plan].isEmpty
            let time = min(reading.time.instant, now)
            world.stays.observe(
                isLearning ? world.fix(at: now) : nil, at: time, previous: previous ?? time, among: places)
        case (.forecast, let after), (.foreseen, let after):
            if before != after { outdatePlans(of: dependents.plannedByTopic[reading.topic] ?? []) }
        case (.calendar(let busy, _, _), .calendar(let newBusy, _, _)) where busy != newBusy:
            outdatePlans(of: dependents[.plan])
        case (.calendar, let after):
            if before != after {
                outdatePlans(of: dependents[.calendars].filter { trackers[$0].opp.options.length != nil })
            }
        }
    }
}
