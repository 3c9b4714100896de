import Bus
import EventLoop

/// A scheduler whose time passes only when a test says so.
package final class ManualClock: Scheduler {
    private final class Entry: Countdown {
        unowned let clock: ManualClock
        let handler: () -> Void
        var deadline: Duration?

        init(clock: ManualClock, handler: @escaping () -> Void) {
            self.clock = clock
            self.handler = handler
        }

        func set(after delay: Duration) { deadline = clock.elapsed + max(delay, .zero) }
        func cancel() { deadline = nil }
    }

    /// What the wall clock showed when `elapsed` was zero. Changing it makes that clock jump.
    package var start = Instant(seconds: 1_800_000_000)
    package private(set) var elapsed = Duration.zero
    private var entries: [Entry] = []

    package init() {}

    package var now: Instant { start + .seconds(Int(elapsed.components.seconds)) }

    /// Whether any timer is set, and so would wake the process.
    package var hasTimers: Bool { entries.contains { $0.deadline != nil } }

    package func countdown(_ handler: @escaping () -> Void) -> any Countdown {
        let entry = Entry(clock: self, handler: handler)
        entries.append(entry)
        return entry
    }

    /// Runs each timer that falls due, at its own time.
    package func advance(by span: Span = .zero) {
        let end = elapsed + span.duration
        while let deadline = entries.compactMap(\.deadline).min(), deadline <= end {
            let entry = entries.first { $0.deadline == deadline }
            elapsed = deadline
            entry?.deadline = nil
            entry?.handler()
        }
        elapsed = end
    }
}
