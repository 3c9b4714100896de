import Bus
import Daemon
import EventLoop

/// A failed fetch, with the least time that the other side wants left before the next.
package struct RetryableError: Error, CustomStringConvertible {
    package let description: String
    package let wait: Span

    package init(_ description: String, wait: Span = .zero) {
        self.description = description
        self.wait = wait
    }
}

/// Schedules a sensor's fetches: as demand asks while they work, and ever further apart while they fail.
package final class Poller {
    private static let longestWait = Duration.seconds(1800)
    private static var usualBackoff: Backoff { Backoff(from: .seconds(30), to: longestWait) }

    private let fetch: () -> Void
    private let loop: EventLoop
    private var backoff = Poller.usualBackoff
    /// The server asked not to be called before this.
    private var embargo: Instant?
    private var last: (at: Instant, interval: Span)?
    private var isFailing = false
    private var isOwed = false
    private var askers: [(Bool) -> Void] = []
    private lazy var heapTrimmer = HeapTrimmer(on: loop)
    private lazy var timer = Timer(on: loop) { [unowned self] in fetch() }

    package var need = SensorDemand.untold {
        didSet {
            if need == .nothing {
                if askers.isEmpty, !isOwed { timer.cancel() }
            } else if oldValue == .nothing || (need != oldValue && last != nil && !isFailing) {
                hurry(after: wait ?? .zero)
            }
        }
    }

    /// A reading is repeated at least this often, however little is asked for, so that it does not go stale.
    package var longestInterval = Span.hours(12)

    private var wait: Span? {
        need.wait(after: last?.at, usually: last?.interval ?? .zero, atMost: longestInterval, at: Timestamp.now.instant)
    }

    /// Fetches though nothing is needed, unless the last reading is as recent as `age` or the server forbids it.
    package func fetchOnce(unlessWithin age: Span, then done: @escaping (_ fetched: Bool) -> Void) {
        let now = Timestamp.now.instant
        guard need == .nothing, last.map({ now - $0.at >= age }) ?? true, embargo ?? now <= now else {
            return done(false)
        }
        askers = askers.suffix(100) + [done]
        if askers.count == 1 { timer.set(after: .zero) }
    }

    /// Tells those who wait for `fetchOnce`. Call it when a fetch is over and published, or was not possible.
    package func release() {
        heapTrimmer.schedule()
        let waiting = askers
        askers = []
        for done in waiting { done(true) }
    }

    /// `fetch` must lead to a call of `succeeded` or `failed`.
    package init(on loop: EventLoop, _ fetch: @escaping () -> Void) {
        self.loop = loop
        self.fetch = fetch
    }

    /// Fetches at once and forgets past failures, as is right when the settings have changed.
    package func restart() {
        embargo = nil
        last = nil
        backoff.reset()
        hurry()
    }

    /// Fetches at once, and disregards a lack of need until a fetch has succeeded or failed.
    package func insist() {
        isOwed = true
        hurry()
    }

    /// Fetches as soon as the server allows, and retries briskly, since the network may be just coming back.
    package func wake() {
        backoff = Backoff(from: .seconds(2), to: Self.longestWait)
        last = nil
        hurry()
    }

    /// Fetches as soon as the server allows.
    package func hurry(after delay: Span = .zero) {
        guard need != .nothing || isOwed else { return }
        let now = Timestamp.now.instant
        timer.set(after: max(delay, (embargo ?? now) - now).duration)
    }

    package func stop() { timer.cancel() }

    /// `interval` holds until demand says otherwise. `respite` is what the server has asked for.
    package func succeeded(nextIn interval: Span, respite: Span = .zero) {
        let now = Timestamp.now.instant
        backoff = Self.usualBackoff
        embargo = now + respite
        last = (now, interval)
        isFailing = false
        isOwed = false
        hurry(after: wait ?? .zero)
    }

    /// Schedules the next try, and returns the status that says so.
    package func failed(_ error: any Error) -> Status {
        let asked = min((error as? RetryableError)?.wait ?? .zero, .days(1))
        let wait = max(.seconds(Int(backoff.next().components.seconds)), asked)
        let now = Timestamp.now.instant
        embargo = now + asked
        isFailing = true
        isOwed = false
        hurry(after: wait)
        return Status(.failing, "\(error)", retryAt: need == .nothing ? nil : now + wait)
    }
}

extension Status {
    package init(_ state: State, _ detail: String, retryIn wait: Duration) {
        self.init(state, detail, retryAt: Timestamp.now.instant + .seconds(Int(wait.components.seconds)))
    }
}
