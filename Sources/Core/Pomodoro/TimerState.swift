import Bus
import Text

/// The data of `pomodoro`. It changes only when something happens, not as the seconds pass.
package struct TimerState: Sendable, Equatable, Payload {
    package enum Phase: String, Keyword {
        case idle, focusing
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

    package init(_ pomodoroState: PomodoroState) {
        switch pomodoroState.timer.phase {
        case .idle: return
        case .working(let pomodoro):
            phase = .focusing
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

    package init(data: JSONObject) throws {
        phase = try data.required("state")
        activity = try data.optional("activity")
        breakKind = try data.optional("break")
        span = try data.optional("since").map { try Interval(from: $0, to: data.required("until")) }
        estimate = try data.optional("estimate")
        executed = try data.optional("executed")
        interruptions.internal = try data.required("internal")
        interruptions.external = try data.required("external")
    }

    package var data: JSONObject {
        JSONObject([
            "state": phase, "activity": activity?.json ?? .null, "break": breakKind, "since": span?.from,
            "until": span?.to, "estimate": estimate, "executed": executed,
        ]) + interruptions.data
    }

    package func remaining(at now: Instant) -> Span { max(.zero, (span?.to ?? now) - now) }
    package func elapsed(at now: Instant) -> Span { max(.zero, now - (span?.from ?? now)) }

    /// "24:59". A Pomodoro counts down, and a break up.
    package func clock(at now: Instant) -> String {
        let seconds = (phase == .focusing ? remaining(at: now) : elapsed(at: now)).seconds
        return "\((seconds / 60).padded(to: 2)):\((seconds % 60).padded(to: 2))"
    }

    package var title: String {
        switch phase {
        case .idle: tr("Ready")
        case .focusing: tr("Focus")
        case .resting: breakKind == .long ? tr("Long break") : tr("Short break")
        case .overdue: tr("Break over")
        }
    }
}
