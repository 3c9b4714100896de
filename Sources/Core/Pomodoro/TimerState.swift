import Bus
import Text
import Zones

/// The data of `pomodoro`. It changes only when something happens, not as the seconds pass.
package struct TimerState: Sendable, Equatable, Payload {
    package enum Phase: String, Keyword {
        case idle, focusing, paused
        case resting = "break"
        case overdue = "break-over"
    }

    package private(set) var phase = Phase.idle
    package private(set) var activity: String?
    package private(set) var breakKind: PomodoroTimer.Break?
    /// The start and the end of the running Pomodoro or break.
    package private(set) var span: Interval?
    package private(set) var estimate: Int?
    package private(set) var executed: Int?
    package private(set) var interruptions = Interruption.Counts()
    /// Today's finished Pomodoros, and the day's number.
    package private(set) var today = 0
    package private(set) var planned: Int?
    /// How many of the present set are finished.
    package private(set) var inSet = 0
    package private(set) var pausedAt: Instant?
    /// When the Pomodoro began that waits for the user to say whether it counts.
    package private(set) var sleptSince: Instant?
    /// The end of the meeting in which the break ran out. Its alert is not shown until then.
    package var heldUntil: Instant?

    /// So long after a break's end the timer shows as idle.
    private static let overdueLimit = Span.hours(2)

    package init(_ pomodoroState: PomodoroState, at now: Instant, rhythm: Rhythm, zone: Zone) {
        let day = rhythm.day(of: now, in: zone)
        today = pomodoroState.finishedCount(on: day, rhythm: rhythm, zone: zone)
        planned = pomodoroState.planned(on: day)
        inSet = pomodoroState.timer.placeInSet(at: now, rhythm: rhythm)
        sleptSince = pomodoroState.slept?.start
        switch pomodoroState.timer.phase {
        case .idle: return
        case .overdue(_, _, let until) where until + Self.overdueLimit <= now: return
        case .working(let pomodoro):
            pausedAt = pomodoroState.timer.pausedAt
            phase = pausedAt == nil ? .focusing : .paused
            span = Interval(from: pomodoro.start, to: pomodoro.end)
            activity = pomodoro.activity
            interruptions = Interruption.Counts(pomodoro.interruptions)
        case .resting(let kind, let since, let until):
            phase = .resting
            breakKind = kind
            span = Interval(from: since, to: until)
        case .overdue(let kind, let since, let until):
            phase = .overdue
            breakKind = kind
            span = Interval(from: since, to: until)
        }
        activity = pomodoroState.currentOpp?.name ?? activity
        guard let current = pomodoroState.current else { return }
        activity = current.name
        estimate = current.estimate
        executed = current.executed
    }

    /// When time alone next changes it, other than by an alarm.
    package func nextChange(of timer: PomodoroTimer, after now: Instant, rhythm: Rhythm, zone: Zone) -> Instant? {
        let dayEnd = today > 0 || planned != nil ? rhythm.end(of: rhythm.day(of: now, in: zone), in: zone) : nil
        let idle = phase == .overdue ? span.map { $0.to + Self.overdueLimit } : nil
        return [dayEnd, idle, heldUntil, timer.endOfSet(rhythm: rhythm)].compactMap(\.self).filter { $0 > now }.min()
    }

    package init(data: JSONObject) throws {
        phase = try data.required("state")
        activity = try data.optional("activity")
        breakKind = try data.optional("break")
        span = try data.optional("since").map { try Interval(from: $0, to: data.required("until")) }
        estimate = try data.optional("estimate")
        executed = try data.optional("executed")
        interruptions.internal = try data.required("internal")
        interruptions.external = try data.required("external")
        today = try data.optional("today") ?? 0
        planned = try data.optional("planned")
        inSet = try data.optional("in_set") ?? 0
        pausedAt = try data.optional("paused_at")
        sleptSince = try data.optional("slept")
        heldUntil = try data.optional("held_until")
    }

    package var data: JSONObject {
        JSONObject([
            "state": phase, "activity": activity?.json ?? .null, "break": breakKind, "since": span?.from,
            "until": span?.to, "estimate": estimate, "executed": executed,
        ]) + interruptions.data
            + JSONObject([
                "today": today, "planned": planned?.json ?? .null, "in_set": inSet, "paused_at": pausedAt,
                "slept": sleptSince, "held_until": heldUntil,
            ])
    }

    package func remaining(at now: Instant) -> Span { max(.zero, (span?.to ?? now) - (pausedAt ?? now)) }
    package func elapsed(at now: Instant) -> Span { max(.zero, (pausedAt ?? now) - (span?.from ?? now)) }

    /// Whether a Pomodoro is under way, even if it stands still.
    package var isWork: Bool { phase == .focusing || phase == .paused }

    /// "3/8", or "3" where the day has no number.
    package var tally: String { planned.map { "\(today)/\($0)" } ?? "\(today)" }

    /// "24:59". A Pomodoro counts down, and a break up.
    package func clock(at now: Instant) -> String {
        let seconds = (isWork ? remaining(at: now) : elapsed(at: now)).seconds
        return "\((seconds / 60).padded(to: 2)):\((seconds % 60).padded(to: 2))"
    }

    package var dayWords: String { tr("Today \(tally), and \(inSet) in this set") }

    /// Nil unless a break is under way.
    package var breakAdvice: String? {
        guard phase == .resting, let length = span.map({ ($0.to - $0.from).spoken }) else { return nil }
        return breakKind == .long ? tr("Take a long break: \(length).") : tr("Take a short break: \(length).")
    }

    package var title: String {
        switch phase {
        case .idle: tr("Ready")
        case .focusing: tr("Focus")
        case .paused: tr("Paused")
        case .resting: breakKind == .long ? tr("Long break") : tr("Short break")
        case .overdue: tr("Break over")
        }
    }
}
