import Bus
import CSystemd
import Glibc

/// Calls a handler once for each time that it is set. Both kinds of deadline count time spent suspended.
package final class Timer {
    private let loop: EventLoop
    private let handler: () throws -> Void
    private var source: EventSource?

    private let priority: EventLoop.Priority

    package init(on loop: EventLoop, priority: EventLoop.Priority = .usual, _ handler: @escaping () throws -> Void) {
        self.loop = loop
        self.priority = priority
        self.handler = handler
    }

    package var isSet: Bool { source != nil }

    /// By the wall clock. Nil cancels.
    package func set(at instant: Instant?) {
        guard let instant else { return cancel() }
        arm(CLOCK_REALTIME, microseconds: UInt64(min(max(instant.seconds, 0), 1 << 40)) * 1_000_000)
    }

    package func set(after delay: Duration) {
        // For a deadline of "now" sd-event would first sleep through its accuracy, which costs a wake-up.
        let deadline = delay > .zero ? Duration.reading(CLOCK_BOOTTIME) + delay : .zero
        arm(CLOCK_BOOTTIME, microseconds: UInt64(deadline / .microseconds(1)))
    }

    package func cancel() { source = nil }

    private func arm(_ clock: clockid_t, microseconds: UInt64) {
        let source = EventSource(loop: loop) { [weak self] _ in
            self?.source = nil
            try self?.handler()
        }
        self.source = source
        let accuracy: UInt64 = 1000
        loop.perform {
            try checkSystemd(
                "set a timer",
                sd_event_add_time(
                    loop.handle, &source.handle, clock, microseconds, accuracy, { EventSource.dispatch($2, .plain) },
                    source.context))
        }
        source.set(priority)
    }
}

extension Duration {
    package static func reading(_ clock: clockid_t) -> Duration {
        var time = timespec()
        clock_gettime(clock, &time)
        return .seconds(time.tv_sec) + .nanoseconds(time.tv_nsec)
    }

    /// How far a clock is ahead of the one that stops in suspend. If the process is held up between the readings, as by
    /// swapping, they are taken again, or the delay would look like a jump.
    package static func lead(of clock: clockid_t, read: (clockid_t) -> Duration = reading) -> Duration {
        while true {
            let before = read(CLOCK_MONOTONIC)
            let time = read(clock)
            let after = read(CLOCK_MONOTONIC)
            if after - before < .milliseconds(100) { return time - after }
        }
    }
}
