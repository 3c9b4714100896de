import Bus
import Client
import Daemon
import EventLoop
import Opps
import Pomodoro

/// Tells of the timer whenever it changes, and each second while it runs. An idle timer costs no wake-ups.
final class TimerFeed {
    private(set) var state: TimerState
    private let session: Session
    private let loop: EventLoop
    private let link: BusLink
    private let handler: (TimerState) throws -> Void
    private var isEvaluatorOnBus = false
    /// When the state must be read again, if no evaluator is there to tell of it.
    private var nextChange = Instant.never
    private var files: PathWatch?
    private lazy var second = Timer(on: loop) { [unowned self] in
        try nextChange <= Timestamp.now.instant && !isEvaluatorOnBus ? reload() : tell()
    }

    init(_ session: Session, on loop: EventLoop, _ handler: @escaping (TimerState) throws -> Void) throws {
        self.session = session
        self.loop = loop
        self.handler = handler
        state = try session.engine().timerState
        link = BusLink(path: session.bus, topics: [Topic.pomodoro, Topic.away], isQuiet: true, on: loop)
        // With no evaluator, a command lets go of this file when it has made its change.
        files = try PathWatch([session.paths.database + ".lock"], on: loop) { [unowned self] in
            if !isEvaluatorOnBus { try reload() }
        }
        try link.start { [unowned self] event in
            switch event {
            case .line(let line) where line.topic == Topic.pomodoro:
                isEvaluatorOnBus = session.isEvaluatorRunning
                guard isEvaluatorOnBus, let new = try? TimerState(data: line.data ?? [:]) else { return }
                state = new
                try tell()
            case .line, .lost:
                isEvaluatorOnBus = false
                nextChange = state.span?.to ?? .never
            case .synced: break
            }
        }
        try reload()
    }

    func reload() throws {
        session.forget()
        let engine = try session.engine()
        state = engine.timerState
        nextChange = min(engine.pomodoroState.timer.due ?? .never, engine.nextTimerChange ?? .never)
        try tell()
    }

    private func tell() throws {
        if state.phase == .idle || state.phase == .paused {
            second.set(at: isEvaluatorOnBus || nextChange == .never ? nil : nextChange)
        } else {
            second.set(at: Timestamp.now.instant + .seconds(1))
        }
        try handler(state)
    }
}
