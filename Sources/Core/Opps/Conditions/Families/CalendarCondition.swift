import Bus

/// A condition on the events in the user's calendars.
protocol CalendarCondition: ConditionKind {
    /// The events that it is about.
    var filter: EventFilter { get }

    /// The time during which an event decides it.
    func interval(of event: Agenda.Event) -> Interval

    /// How long before an event's start its interval can begin.
    var lead: Span { get }

    /// Its value, given the intervals of the events around `now`, in no particular order.
    func verdict(at now: Instant, among intervals: [Interval], in world: World) -> Verdict
}

extension CalendarCondition {
    var inputs: [Input] { [.calendars] }

    func verdict(_ context: JudgingContext, in world: World) -> Verdict {
        verdict(at: context.now, present: context.now, in: world)
    }

    func timeline(_ request: TimelineRequest, in world: World) -> Timeline {
        let span = request.span
        guard request.basis != .clock else { return Timeline(.unknown, over: span) }
        return Timeline(over: span) { verdict(at: $0, present: span.from, in: world) }
    }

    /// The events that decide it at `time`, and the next that will, in the calendars' own order.
    func events(around time: Instant, in world: World) -> [Agenda.Event] {
        var serials: [Int] = []
        world.eventIndex.visit(filter, around: time, present: time, lead: lead, interval: interval) { serial, _ in
            serials.append(serial)
        }
        return serials.sorted().map { world.eventIndex[$0] }
    }

    /// Its value at `time`, by the calendars that are fresh at `present`. It lasts no longer than any of them stays fresh.
    private func verdict(at time: Instant, present: Instant, in world: World) -> Verdict {
        var intervals: [Interval] = []
        intervals.reserveCapacity(4)
        world.eventIndex.visit(filter, around: time, present: present, lead: lead, interval: interval) { _, deciding in
            intervals.append(deciding)
        }
        var verdict = verdict(at: time, among: intervals, in: world)
        for calendar in world.calendars { verdict.mayChange(at: calendar.staleAt, after: time) }
        return verdict
    }

    /// Of the events that decide it now, the one that started last.
    func decidingEvent(at now: Instant, in world: World) -> Agenda.Event? {
        events(around: now, in: world).filter { interval(of: $0).contains(now) }.max { $0.start < $1.start }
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
