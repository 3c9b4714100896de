import Bus
import Client
import Daemon
import EventLoop
import Pomodoro

/// Tells of the timer whenever it changes, and each second while it runs. An idle timer costs no wake-ups.
final class TimerFeed {
    private(set) var state: TimerState
    private let session: Session
    private let loop: EventLoop
    private let link: BusLink
    private let handler: (TimerState) throws -> Void
    private var isEvaluatorOnBus = false
    private var files: PathWatch?
    private lazy var second = Timer(on: loop) { [unowned self] in
        let isDue = state.phase != .overdue && state.remaining(at: Timestamp.now.instant) == .zero
        try isDue && !isEvaluatorOnBus ? reload() : tell()
    }

    init(_ session: Session, on loop: EventLoop, _ handler: @escaping (TimerState) throws -> Void) throws {
        self.session = session
        self.loop = loop
        self.handler = handler
        state = try TimerState(session.engine().pomodoroState)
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
            case .line, .lost: isEvaluatorOnBus = false
            case .synced: break
            }
        }
        try tell()
    }

    func reload() throws {
        session.forget()
        state = try TimerState(session.engine().pomodoroState)
        try tell()
    }

    private func tell() throws {
        second.set(at: state.phase == .idle ? nil : Timestamp.now.instant + .seconds(1))
        try handler(state)
    }
}
