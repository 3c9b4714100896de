import Bus

/// A condition on the events in the user's calendars.
protocol CalendarCondition: ConditionKind {
    /// The events that it is about.
    var filter: EventFilter { get }

    /// The time during which an event decides it.
    func interval(of event: Agenda.Event) -> Interval

    /// Its value, given the interval of each of its events.
    func verdict(at now: Instant, among intervals: [Interval], in world: World) -> Verdict
}

extension CalendarCondition {
    var inputs: [Input] { [.calendars] }

    func verdict(_ context: JudgingContext, in world: World) -> Verdict {
        let intervals = world.events(filter, at: context.now, interval)
        return limited(verdict(at: context.now, among: intervals, in: world), at: context.now, in: world)
    }

    func timeline(_ request: TimelineRequest, in world: World) -> Timeline {
        let span = request.span
        guard request.basis != .clock else { return Timeline(.unknown, over: span) }
        let intervals = world.events(filter, at: span.from, interval).filter { $0.from < span.to }
        return Timeline(over: span) { limited(verdict(at: $0, among: intervals, in: world), at: $0, in: world) }
    }

    /// Of the events that decide it now, the one that started last.
    func decidingEvent(at now: Instant, in world: World) -> Agenda.Event? {
        world.events(filter, at: now).filter { interval(of: $0).contains(now) }.max { $0.start < $1.start }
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
