import Bus

/// The Pomodoro timer. It has no clock: it says when its next alarm is due, and is told when to ring.
package struct PomodoroTimer: Sendable, Equatable, Codable {
    package enum Break: String, Sendable, Codable {
        case short, long

        package var length: Span { self == .long ? .minutes(15) : .minutes(5) }
    }

    package enum Interruption: String, Keyword { case `internal`, external }

    package struct Work: Sendable, Equatable, Codable {
        package var activity: String?
        package var start: Instant
        package var internalInterruptions = 0
        package var externalInterruptions = 0
    }

    package enum Phase: Sendable, Equatable, Codable {
        case idle
        case working(Work)
        case resting(Break, since: Instant)
        /// The break has reached its length and still counts up.
        case overdue(Break, since: Instant)
    }

    package enum Alarm: Sendable, Equatable {
        case done(Work, next: Break)
        case breakOver(Break)
    }

    package static let workLength = Span.minutes(25)
    private static let setLength = 4
    private static let setExpiry = Span.hours(2)

    package private(set) var phase = Phase.idle
    /// Pomodoros finished since the last long break.
    private var finishedInSet = 0
    private var lastFinish: Instant?

    package init() {}

    package var isFocusing: Bool { if case .working = phase { true } else { false } }
    package var isOnBreak: Bool { if case .resting = phase { true } else { false } }

    package var due: Instant? {
        switch phase {
        case .working(let work): work.start + Self.workLength
        case .resting(let kind, let since): since + kind.length
        case .idle, .overdue: nil
        }
    }

    package mutating func start(activity: String?, at now: Instant) throws {
        switch phase {
        case .working:
            throw Fault("a Pomodoro is already running; abort it first")
        case .idle, .resting, .overdue:
            if let lastFinish, now - lastFinish > Self.setExpiry { finishedInSet = 0 }
            phase = .working(Work(activity: activity, start: now))
        }
    }

    package mutating func interrupt(_ kind: Interruption) throws {
        switch phase {
        case .working(var work):
            switch kind {
            case .internal: work.internalInterruptions += 1
            case .external: work.externalInterruptions += 1
            }
            phase = .working(work)
        case .idle, .resting, .overdue:
            throw Fault("no Pomodoro is running")
        }
    }

    package mutating func abort() throws {
        switch phase {
        case .working, .resting, .overdue: phase = .idle
        case .idle: throw Fault("no Pomodoro or break is running")
        }
    }

    /// The clock was set back.
    package mutating func rewind(by jump: Span) {
        lastFinish = lastFinish.map { $0 - jump }
        switch phase {
        case .working(var work):
            work.start = work.start - jump
            phase = .working(work)
        case .resting(let kind, let since): phase = .resting(kind, since: since - jump)
        case .overdue(let kind, let since): phase = .overdue(kind, since: since - jump)
        case .idle: break
        }
    }

    /// Moves to the next phase if its time has come by `now`.
    package mutating func ring(at now: Instant) -> (alarm: Alarm, due: Instant)? {
        guard let due, due <= now else { return nil }
        switch phase {
        case .working(let work):
            finishedInSet = finishedInSet < Self.setLength - 1 ? finishedInSet + 1 : 0
            let next: Break = finishedInSet == 0 ? .long : .short
            lastFinish = due
            phase = .resting(next, since: due)
            return (.done(work, next: next), due)
        case .resting(let kind, let since):
            phase = .overdue(kind, since: since)
            return (.breakOver(kind), due)
        case .idle, .overdue:
            return nil
        }
    }
}
