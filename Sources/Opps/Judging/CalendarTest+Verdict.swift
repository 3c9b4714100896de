import Bus
import Text

extension CalendarTest {
    func verdict(at now: Instant, in world: World) -> Verdict {
        verdict(at: now, among: events(at: now, in: world), in: world)
    }

    func verdict(at now: Instant, among events: [Agenda.Event], in world: World) -> Verdict {
        var verdict: Verdict
        if case .event = self {
            verdict = Verdict(at: now, moments: events.map { interval(of: $0).from }.map { ($0, $0.seconds) })
        } else {
            verdict = Verdict(at: now, inside: events.lazy.map(interval))
            let covered = coverage(at: now, in: world)
            if verdict.truth == .no, covered.truth == .no { verdict.truth = .unknown }
            verdict.mayChange(at: covered.until, after: now)
            if case .free = self { verdict = verdict.negated }
        }
        for calendar in world.calendars { verdict.mayChange(at: calendar.staleAt, after: now) }
        return verdict
    }

    /// The events that this test is about, in the calendars that are not stale.
    func events(at now: Instant, in world: World) -> [Agenda.Event] {
        let all = world.calendars.flatMap { reading -> [Agenda.Event] in
            guard reading.isFresh(at: now), case .calendar(let agenda) = reading.content else { return [] }
            return agenda.events.filter { $0.end + Condition.momentLength > now }
        }
        switch self {
        case .busy, .free: return all.filter(\.isBusy)
        case .event(nil, _, _): return all.filter { !$0.isAllDay }
        case .during(let text), .event(let text?, _, _):
            let wanted = text.folded
            return all.filter { wanted.isEmpty || $0.title.folded.contains(wanted) }
        }
    }

    /// The time during which `event` decides this test.
    func interval(of event: Agenda.Event) -> Interval {
        guard case .event(_, let edge, let lead) = self else {
            return Interval(from: event.start - reach, to: event.end)
        }
        let start = (edge == .begins ? event.start : event.end) - lead
        return Interval(from: start, to: start + Condition.momentLength)
    }

    /// From now to the last second that the test asks about.
    private var reach: Span {
        if case .free(let length) = self { .seconds(max(0, length.seconds - 1)) } else { .zero }
    }

    /// Whether there is a calendar, and every one covers what the test asks about.
    func coverage(at now: Instant, in world: World) -> Verdict {
        var covered = Interval(from: Instant(seconds: -Instant.never.seconds), to: .never)
        for reading in world.calendars {
            guard case .calendar(let agenda) = reading.content else { continue }
            covered.from = max(covered.from, agenda.span.from)
            covered.to = min(covered.to, agenda.span.to - reach, reading.staleAt)
        }
        return Verdict(at: now, inside: world.calendars.isEmpty || world.lacksCalendar ? [] : [covered])
    }
}
