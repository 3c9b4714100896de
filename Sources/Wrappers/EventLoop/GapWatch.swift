import Bus
import CLinux

/// Notices suspends and jumps of the clock, by how the wall clock moves against one that stops in suspend.
package final class GapWatch {
    /// Less than this is the clock being corrected.
    private static let tolerance = Duration.seconds(5)

    private let handler: (Gap) throws -> Void
    private var lead = Duration.lead(of: CLOCK_REALTIME)
    private var watch: Watch?

    package init(on loop: EventLoop, _ handler: @escaping (Gap) throws -> Void) throws {
        self.handler = handler
        // The kernel cancels this timer when the clock is set and on resume. It never fires otherwise.
        let timer = Descriptor(
            owning: try attempt("watch the clock") { timerfd_create(CLOCK_REALTIME, O_NONBLOCK | O_CLOEXEC) })
        var never = itimerspec(it_interval: timespec(), it_value: timespec(tv_sec: 1 << 33, tv_nsec: 0))
        try attempt("watch the clock") {
            timerfd_settime(timer.number, Int32(TFD_TIMER_ABSTIME | TFD_TIMER_CANCEL_ON_SET), &never, nil)
        }
        watch = try Watch(timer, for: .readable, on: loop) { [unowned self] _ in
            _ = try? timer.read(named: "the clock")
            try check()
        }
    }

    /// Reports a gap that has just ended. Call it before stamping a line, so that the gap comes first.
    package func check() throws {
        let jump = Duration.lead(of: CLOCK_REALTIME) - lead
        lead += jump
        guard jump > Self.tolerance || jump < .zero - Self.tolerance else { return }
        let now = Timestamp.now.instant
        try handler(Gap(from: now - .seconds(Int(jump.components.seconds)), to: now))
    }
}
