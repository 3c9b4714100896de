import Bus
import Text

extension CalendarTest {
    func verdict(at now: Instant, in world: World) -> Verdict {
        verdict(at: now, among: intervals(at: now, in: world), in: world)
    }

    func verdict(at now: Instant, among intervals: [Interval], in world: World) -> Verdict {
        var verdict: Verdict
        if case .event = self {
            verdict = Verdict(at: now, moments: intervals.map { ($0.from, $0.from.seconds) })
        } else {
            verdict = Verdict(at: now, inside: intervals)
            let covered = coverage(at: now, in: world)
            if verdict.truth == .no, covered.truth == .no { verdict.truth = .unknown }
            verdict.mayChange(at: covered.until, after: now)
            if case .free = self { verdict = verdict.negated }
        }
        for calendar in world.calendars { verdict.mayChange(at: calendar.staleAt, after: now) }
        return verdict
    }

    /// The events that this test is about, in the calendars that are not stale.
    func events(at now: Instant, in world: World) -> [Agenda.Event] { collect(at: now, in: world) { $0 } }

    func intervals(at now: Instant, in world: World) -> [Interval] { collect(at: now, in: world, interval) }

    private func collect<Item>(at now: Instant, in world: World, _ item: (Agenda.Event) -> Item) -> [Item] {
        var needsBusy = false
        var needsTimed = false
        var text = ""
        switch self {
        case .busy, .free: needsBusy = true
        case .event(nil, _, _): needsTimed = true
        case .during(let title), .event(let title?, _, _): text = title.folded
        }
        var items: [Item] = []
        for reading in world.calendars where reading.isFresh(at: now) {
            guard case .calendar(let agenda) = reading.content else { continue }
            items.reserveCapacity(items.count + agenda.events.count)
            for event in agenda.events where event.end + Condition.momentLength > now && (event.isBusy || !needsBusy) {
                if !(needsTimed && event.isAllDay), text.isEmpty || event.title.folded.contains(text) {
                    items.append(item(event))
                }
            }
        }
        return items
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
