import Bus

/// A condition on the events in the user's calendars.
protocol CalendarCondition: ConditionKind {
    /// The events that it is about.
    var filter: EventFilter { get }

    /// The time during which an event decides it.
    func interval(of event: Agenda.Event) -> Interval

    /// How long before an event's start its interval can begin.
    var lead: Span { get }

    /// Its value, given the intervals of the events around `now`.
    func verdict(at now: Instant, among intervals: [Interval], in world: World) -> Verdict
}

extension CalendarCondition {
    var inputs: [Input] { [.calendars] }

    func verdict(_ context: JudgingContext, in world: World) -> Verdict {
        let intervals = events(around: context.now, in: world).map(interval)
        return limited(verdict(at: context.now, among: intervals, in: world), at: context.now, in: world)
    }

    func timeline(_ request: TimelineRequest, in world: World) -> Timeline {
        let span = request.span
        guard request.basis != .clock else { return Timeline(.unknown, over: span) }
        return Timeline(over: span) { time in
            let intervals = events(around: time, present: span.from, in: world).map(interval)
            return limited(verdict(at: time, among: intervals, in: world), at: time, in: world)
        }
    }

    /// The events that decide it at `time`, and the next that will.
    func events(around time: Instant, present: Instant? = nil, in world: World) -> [Agenda.Event] {
        world.eventIndex.events(filter, around: time, present: present ?? time, lead: lead) { event in
            // An event of no length decides nothing, so the look must go on past it.
            let interval = interval(of: event)
            return interval.from < interval.to ? interval.from : time
        }
    }

    /// Of the events that decide it now, the one that started last.
    func decidingEvent(at now: Instant, in world: World) -> Agenda.Event? {
        events(around: now, in: world).filter { interval(of: $0).contains(now) }.max { $0.start < $1.start }
    }

    /// The verdict, lasting no longer than any calendar stays fresh.
    private func limited(_ verdict: Verdict, at now: Instant, in world: World) -> Verdict {
        var verdict = verdict
        for calendar in world.calendars {
            verdict.mayChange(at: calendar.staleAt, after: now)
        }
        return verdict
    }
}

extension Verdict {
    /// True inside any of the intervals. Outside them it is false only while `covered` is true, and else unknown.
    init(at now: Instant, inside intervals: [Interval], covered: Verdict) {
        self.init(at: now, inside: intervals)
        if truth == .no, covered.truth == .no { truth = .unknown }
        mayChange(at: covered.until, after: now)
    }
}

extension Span {
    /// From the first second of a span of this length to its last.
    var reach: Span { .seconds(max(0, seconds - 1)) }
}
