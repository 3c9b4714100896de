import Bus
import Text

/// The Pomodoro timer. It has no clock: it says when its next alarm is due, and is told when to ring.
package struct PomodoroTimer: Sendable, Equatable, Codable {
    package enum Break: String, Keyword, Codable { case short, long }

    package enum Phase: Sendable, Equatable, Codable {
        case idle
        case working(Pomodoro)
        case resting(Break, since: Instant, until: Instant)
        /// The break has reached its length and still counts up.
        case overdue(Break, since: Instant, until: Instant)
    }

    package enum Alarm: Sendable, Equatable {
        case done(Pomodoro, next: Break, lasting: Span)
        case slept(Pomodoro)
        case breakOver(Break, lasted: Span)
    }

    private static let interruptionLimit = 1000

    package private(set) var phase = Phase.idle
    /// Pomodoros finished since the last long break.
    var finishedInSet = 0
    var lastFinish: Instant?
    /// What ended before this is of an earlier set.
    var setStart: Instant?
    /// Since when the running Pomodoro has stood still.
    package private(set) var pausedAt: Instant?
    /// How much of the running Pomodoro the machine has slept through.
    private var slept = Span.zero

    package init() {}

    package var running: Pomodoro? { if case .working(let pomodoro) = phase { pomodoro } else { nil } }
    package var isFocusing: Bool { running != nil && pausedAt == nil }
    package var isOnBreak: Bool { if case .resting = phase { true } else { false } }

    package var phaseStart: Instant? {
        switch phase {
        case .working(let pomodoro): pomodoro.start
        case .resting(_, let since, _), .overdue(_, let since, _): since
        case .idle: nil
        }
    }

    package var due: Instant? {
        switch phase {
        case .working(let pomodoro): pausedAt == nil ? pomodoro.end : nil
        case .resting(_, _, let until): until
        case .idle, .overdue: nil
        }
    }

    mutating func start(_ pomodoro: Pomodoro, rhythm: Rhythm) throws {
        switch phase {
        case .working:
            throw PomodoroRefusal.alreadyRunning.fault()
        case .idle, .resting, .overdue:
            renewSet(before: pomodoro.start, rhythm: rhythm)
            phase = .working(pomodoro)
            slept = .zero
        }
    }

    mutating func pause(at now: Instant) throws {
        guard running != nil else { throw PomodoroRefusal.notRunning.fault() }
        pausedAt = pausedAt ?? now
    }

    mutating func resume(at now: Instant) throws {
        guard var pomodoro = running, let pausedAt else { throw PomodoroRefusal.notPaused.fault() }
        let length = max(.zero, now - pausedAt)
        pomodoro.end = pomodoro.end + length
        pomodoro.paused = (pomodoro.paused ?? .zero) + length
        phase = .working(pomodoro)
        self.pausedAt = nil
    }

    mutating func rest(_ kind: Break, from start: Instant, rhythm: Rhythm) {
        phase = .resting(kind, since: start, until: start + rhythm.length(of: kind))
    }

    mutating func interrupt(_ interruption: Interruption) throws {
        guard var pomodoro = running else { throw PomodoroRefusal.notRunning.fault() }
        if pomodoro.interruptions.count < Self.interruptionLimit { pomodoro.interruptions.append(interruption) }
        phase = .working(pomodoro)
    }

    /// Returns the Pomodoro, if it was not a break that ended.
    mutating func abort(at now: Instant) throws -> Pomodoro? {
        guard phase != .idle else { throw PomodoroRefusal.idle.fault() }
        var pomodoro = running
        pomodoro?.end = pausedAt ?? now
        pausedAt = nil
        pomodoro?.outcome = .aborted
        phase = .idle
        return pomodoro
    }

    /// A short sleep in the middle of a Pomodoro does no harm. One over its end, or over half of it, does.
    mutating func sleep(through gap: Gap) {
        guard gap.to - gap.from >= .minutes(1), pausedAt == nil else { return }
        switch phase {
        case .working(let pomodoro):
            let overlap = max(.zero, min(gap.to, pomodoro.end) - max(gap.from, pomodoro.start))
            slept = gap.from < pomodoro.end && pomodoro.end <= gap.to ? .longest : min(slept + overlap, .longest)
        case .resting(let kind, let since, let until):
            // That a break ended long ago is no news.
            if gap.to - until > until - since { phase = .overdue(kind, since: since, until: until) }
        case .idle, .overdue:
            break
        }
    }

    /// The clock was set back, or forward if `jump` is negative.
    mutating func rewind(by jump: Span) {
        lastFinish = lastFinish.map { $0 - jump }
        setStart = setStart.map { $0 - jump }
        pausedAt = pausedAt.map { $0 - jump }
        switch phase {
        case .working(var pomodoro):
            pomodoro.start = pomodoro.start - jump
            pomodoro.end = pomodoro.end - jump
            phase = .working(pomodoro)
        case .resting(let kind, let since, let until): phase = .resting(kind, since: since - jump, until: until - jump)
        case .overdue(let kind, let since, let until): phase = .overdue(kind, since: since - jump, until: until - jump)
        case .idle: break
        }
    }

    /// For a copy that looks ahead.
    package mutating func run(to time: Instant, rhythm: Rhythm) {
        while ring(at: time, rhythm: rhythm) != nil {}
    }

    /// Moves to the next phase if its time has come by `now`.
    mutating func ring(at now: Instant, rhythm: Rhythm) -> (alarm: Alarm, due: Instant)? {
        guard let due, due <= now else { return nil }
        switch phase {
        case .working(var pomodoro) where slept + slept > pomodoro.length:
            pomodoro.outcome = .slept
            phase = .idle
            return (.slept(pomodoro), due)
        case .working(var pomodoro):
            pomodoro.outcome = .finished
            let next = addToSet(pomodoro, rhythm: rhythm)
            rest(next, from: due, rhythm: rhythm)
            return (.done(pomodoro, next: next, lasting: rhythm.length(of: next)), due)
        case .resting(let kind, let since, let until):
            phase = .overdue(kind, since: since, until: until)
            return (.breakOver(kind, lasted: until - since), due)
        case .idle, .overdue:
            return nil
        }
    }
}
