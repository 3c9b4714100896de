import Bus
import Pomodoro
import Text
import Zones

/// The time until the next busy event, and what could be done with it.
package struct FreeStretch: Sendable {
    /// It starts later than now if the user is busy now.
    package let span: Interval
    package let current: Agenda.Event?
    package let next: Agenda.Event?
    package let knowsCalendar: Bool
    /// The Opps that are true now, each with the end of its window if that is in sight. What is due by tomorrow comes first,
    /// and then the planned ones that fit in the stretch.
    package let opps: [(opp: Opp, until: Instant?)]
    /// How many Pomodoros there is room for, with their breaks.
    package let room: Int
    package let activities: [Activity]

    /// With a `length`, the user has said how long they are free. `most` limits the Opps, each of which must be foreseen.
    package init(_ engine: Engine, at now: Instant, length: Span? = nil, most: Int = .max) {
        let rhythm = engine.settings.rhythm
        let dayEnd = rhythm.end(of: engine.today(at: now), in: engine.settings.zone)
        let meetings = engine.meetings(in: Interval(from: now, to: dayEnd))
        var start = now
        for meeting in meetings where length == nil && meeting.start <= start { start = max(start, meeting.end) }
        current = meetings.last { $0.start < start && $0.end == start }
        next = meetings.first { $0.start > start }
        span = Interval(from: start, to: length.map { now + $0 } ?? max(start, next?.start ?? dayEnd))
        knowsCalendar = engine.knowsCalendar(for: span)
        let unplanned = engine.trackers.filter {
            $0.isLive && !$0.opp.isPlanned && engine.finding(for: $0)?.truth == .yes
        }
        func pressingDeadline(_ tracker: Tracker) -> Instant {
            let end = tracker.opp.goal?.deadline?.end(in: engine.settings.zone) ?? .never
            return end <= engine.world.midnight(after: now) + .days(1) ? end : .never
        }
        let fitting = engine.plannedThings(fitting: span, at: now) + unplanned
        opps = fitting.map { ($0, pressingDeadline($0)) }.sorted { $0.1 < $1.1 }.map(\.0).prefix(most).map {
            ($0.opp, engine.comingWindows(of: $0)?.closesAt)
        }
        let room = Schedule([], after: engine.world.timer, count: 100, rhythm: rhythm, within: span, busy: []).slots
            .count
        self.room = room
        activities = Activity.List.allCases.flatMap { engine.pomodoroState.lists[$0] }.filter {
            $0.remaining <= room && ($0.list == .todo || $0.plannedDay == nil)
        }
    }

    /// What the calendar says of it, as sentences. There are none where the calendar is not known.
    package func calendarWords(at now: Instant, in zone: Zone) -> [String] {
        let length = (span.to - span.from).roundedToMinutes.spoken
        let busy = current.map { tr("Your calendar has \($0.label) until \(zone.time($0.end, seenFrom: now)).") }
        let free = next.map { tr("You have \(length) before \($0.label) at \(zone.time($0.start, seenFrom: now)).") }
        return [busy, free ?? (knowsCalendar ? tr("You are free for the rest of the day.") : nil)].compactMap(\.self)
    }

    /// How long one of its Opps takes, when its window ends, and when it is due.
    package static func facts(of opp: Opp, until end: Instant?, at now: Instant, in zone: Zone) -> String {
        let length = opp.options.length.map { tr("takes \($0.spoken)") }
        let until = end.map { tr("until \(zone.time($0, seenFrom: now))") }
        let due = opp.goal?.deadline.map { tr("due \($0.words(seenFrom: zone.day(of: now)))") }
        return [length, until, due].compactMap(\.self).joined(separator: ", ")
    }

    package var data: JSONObject {
        JSONObject([
            "free_from": span.from, "free_until": span.to, "calendar_known": knowsCalendar, "current_event": current,
            "next_event": next,
            "opps": opps.map { JSONObject(["opp": $0.name, "until": $1, "length_s": $0.options.length]) },
            "pomodoros": room,
            "activities": activities.map(\.data),
        ])
    }
}

extension Engine {
    /// The open things that could be done at the start of a stretch. Those that the plan has soonest come first, after any
    /// whose deadline is near.
    fileprivate func plannedThings(fitting span: Interval, at now: Instant) -> [Tracker] {
        guard !dependents[.plan].isEmpty else { return [] }
        let outlook = Outlook(world, at: now)
        let fitting = dependents[.plan].map { trackers[$0] }.filter { tracker in
            guard tracker.opp.isPlanned, tracker.isLive, tracker.length <= span.to - span.from,
                tracker.silentUntil(after: span.from, in: world) == nil,
                !tracker.state.turn.daysOff.contains(outlook.grid.today)
            else { return false }
            let prospect = Prospect(of: tracker, in: outlook)
            guard prospect.rounds.contains(where: { $0.span.from <= span.from }) else { return false }
            guard span.from > now else { return prospect.holdsNow }
            return prospect.chancyTruth == .yes
                && prospect.parts.allSatisfy { $0.possible.starts(for: tracker.length).cover(span.from) }
        }
        func rank(_ tracker: Tracker) -> (Int, Instant) {
            let next = tracker.openSuggestion(at: now)?.from ?? tracker.state.plan.slots.first?.start
            return (tracker.countedDays(on: outlook.grid) == 0 ? 0 : 1, next ?? .never)
        }
        return fitting.sorted { rank($0) < rank($1) }
    }
}
