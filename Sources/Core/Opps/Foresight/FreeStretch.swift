import Bus
import Pomodoro

/// The time until the next busy event, and what could be done with it.
package struct FreeStretch: Sendable {
    /// It starts later than now if the user is busy now.
    package let span: Interval
    package let current: Agenda.Event?
    package let next: Agenda.Event?
    package let knowsCalendar: Bool
    /// The Opps that are true now, each with the end of its window if that is in sight.
    package let opps: [(opp: Opp, until: Instant?)]
    /// How many Pomodoros there is room for, with their breaks.
    package let room: Int
    package let activities: [Activity]

    package init(_ engine: Engine, at now: Instant) {
        let rhythm = engine.settings.rhythm
        let dayEnd = rhythm.end(of: engine.today(at: now), in: engine.settings.zone)
        let meetings = engine.meetings(in: Interval(from: now, to: dayEnd))
        let start = meetings.reduce(now) { $1.start <= $0 ? max($0, $1.end) : $0 }
        current = meetings.last { $0.start < start && $0.end == start }
        next = meetings.first { $0.start > start }
        span = Interval(from: start, to: max(start, next?.start ?? dayEnd))
        knowsCalendar = engine.knowsCalendar(for: span)
        opps = engine.trackers.filter { $0.isLive && engine.finding(for: $0)?.truth == .yes }.map {
            ($0.opp, engine.comingWindows(of: $0)?.closesAt)
        }
        let room = Schedule(engine.pomodoroState, count: 100, rhythm: rhythm, within: span, busy: []).slots.count
        self.room = room
        activities = Activity.List.allCases.flatMap { engine.pomodoroState.lists[$0] }.filter { $0.remaining <= room }
    }

    package var data: JSONObject {
        JSONObject([
            "free_from": span.from, "free_until": span.to, "calendar_known": knowsCalendar, "current_event": current,
            "next_event": next,
            "opps": opps.map { JSONObject(["opp": $0.name, "until": $1]) }, "pomodoros": room,
            "activities": activities.map(\.data),
        ])
    }
}
