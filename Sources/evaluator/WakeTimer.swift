import Bus
import EventLoop
import Glibc

/// Wakes the evaluator, and notices when the process was held long past that time.
final class WakeTimer {
    enum Event {
        case due
        /// The timer is late, as after swapping or the pause of a virtual machine.
        case overdue
        /// The process was stopped by a signal, and has been continued after its time.
        case continued
    }

    private static let patience = Span.minutes(10)

    private let loop: EventLoop
    private let handler: (Event) throws -> Void
    private var deadline: Instant?
    private var clockLead = Duration.zero
    private lazy var timer = Timer(on: loop, priority: .urgent) { [unowned self] in
        try handler(isLate ? .overdue : .due)
    }

    init(on loop: EventLoop, _ handler: @escaping (Event) throws -> Void) throws {
        self.loop = loop
        self.handler = handler
        try loop.onSignal(SIGCONT, priority: .first) { [unowned self] in
            if isLate { try handler(.continued) }
        }
    }

    /// Nil cancels.
    func set(at time: Instant?) {
        deadline = time
        clockLead = .lead(of: CLOCK_REALTIME)
        timer.set(at: time)
    }

    /// A suspend or a change of the clock does not count, since the hub tells of those.
    private var isLate: Bool {
        guard let deadline, Timestamp.now.instant - deadline > Self.patience else { return false }
        return Duration.lead(of: CLOCK_REALTIME) - clockLead < .seconds(5)
    }
}
