import Bus
import Daemon

/// A failed fetch, with the least time that the other side wants left before the next.
package struct Setback: Error, CustomStringConvertible {
    package let description: String
    package let wait: Span

    package init(_ description: String, wait: Span = .zero) {
        self.description = description
        self.wait = wait
    }
}

/// Schedules a sensor's fetches: at an interval while they work, and ever further apart while they fail.
package final class Poller {
    private static let longestWait = Duration.seconds(1800)
    private static var usualBackoff: Backoff { Backoff(from: .seconds(30), to: longestWait) }

    private let fetch: () -> Void
    private let loop: EventLoop
    private var backoff = Poller.usualBackoff
    /// The server asked not to be called before this.
    private var embargo: Instant?
    private lazy var timer = Timer(on: loop) { [unowned self] in fetch() }

    /// `fetch` must lead to a call of `succeeded` or `failed`.
    package init(on loop: EventLoop, _ fetch: @escaping () -> Void) {
        self.loop = loop
        self.fetch = fetch
    }

    /// Fetches at once and forgets past failures, as is right when the settings have changed.
    package func restart() {
        embargo = nil
        backoff.reset()
        hurry()
    }

    /// Fetches as soon as the server allows, and retries briskly, since the network may be just coming back.
    package func wake() {
        backoff = Backoff(from: .seconds(2), to: Self.longestWait)
        hurry()
    }

    /// Fetches as soon as the server allows.
    package func hurry(after delay: Span = .zero) {
        let now = Timestamp.now.instant
        timer.set(after: max(delay, (embargo ?? now) - now).duration)
    }

    package func stop() { timer.cancel() }

    package func succeeded(nextIn interval: Span) {
        backoff = Self.usualBackoff
        embargo = nil
        timer.set(after: interval.duration)
    }

    /// Schedules the next try, and returns the status that says so.
    package func failed(_ error: any Error) -> Status {
        let asked = min((error as? Setback)?.wait ?? .zero, .days(1))
        let wait = max(.seconds(Int(backoff.next().components.seconds)), asked)
        let now = Timestamp.now.instant
        embargo = now + asked
        timer.set(after: wait.duration)
        return Status(.failing, "\(error)", retryAt: now + wait)
    }
}

extension Status {
    package init(_ state: State, _ detail: String, retryIn wait: Duration) {
        self.init(state, detail, retryAt: Timestamp.now.instant + .seconds(Int(wait.components.seconds)))
    }
}
