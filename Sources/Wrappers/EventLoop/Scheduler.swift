import Bus
import Glibc

/// The time, and timers that run on it. A program uses its event loop, and a test a clock that it moves by hand.
package protocol Scheduler: AnyObject {
    /// The wall clock, which may jump. It is for telling people of a time.
    var now: Instant { get }
    /// A clock that never jumps and that counts time spent suspended. It is for deciding when something is due.
    var elapsed: Duration { get }
    func countdown(_ handler: @escaping () -> Void) -> any Countdown
}

/// Calls its handler once for each time that it is set.
package protocol Countdown: AnyObject {
    func set(after delay: Duration)
    func cancel()
}

extension EventLoop: Scheduler {
    package var now: Instant { Timestamp.now.instant }
    package var elapsed: Duration { .reading(CLOCK_BOOTTIME) }

    package func countdown(_ handler: @escaping () -> Void) -> any Countdown { Timer(on: self, handler) }
}

extension Timer: Countdown {}
