import Bus
import EventLoop

/// Decides when one source is fetched: as demand asks while fetches work, and ever further apart while they fail.
///
/// Each call only notes a fact. `due` then works out the next fetch from all of them, so no call can put off a fetch that
/// another has asked for.
package final class Poller {
    package struct Pace: Sendable {
        /// A reading is repeated at least this often, however little is asked for, so that it does not go stale.
        let longestInterval: Span
        /// The wait after the first failure, which doubles with each further one up to the upper bound.
        let retries: ClosedRange<Span>

        package init(longestInterval: Span = .hours(12), retries: ClosedRange<Span> = .seconds(30)...(.minutes(30))) {
            self.longestInterval = longestInterval
            self.retries = retries
        }
    }

    package enum Outcome {
        /// `nextIn` holds until demand says otherwise. `respite` is what the server has asked for.
        case succeeded(nextIn: Span, respite: Span = .zero)
        case failed(any Error)
        /// No fetch could be tried, as when there is no network. The owner says when that changes.
        case blocked(Status)
        /// The owner gave it up, and nothing was learnt.
        case abandoned
    }

    private enum Phase {
        case stopped, waiting, fetching
    }

    /// A server that asks for more is asked again after this long.
    private static let longestRespite = Span.days(1)

    private let clock: any Scheduler
    private let pace: Pace
    private let fetch: () -> Void
    private let finished: () -> Void
    private lazy var timer = clock.countdown { [unowned self] in begin() }
    private var phase = Phase.stopped
    private var backoff: Backoff
    /// What the timer is set for. Like the other times here, it is by `Scheduler.elapsed`.
    private var armedFor: Duration?
    private var lastSuccess: (at: Duration, interval: Span)?
    /// What went wrong with the last fetch, and when to try again.
    private var setback: (status: Status, retryAt: Duration)?
    /// The server has asked not to be called before this.
    private var embargo = Duration.zero
    /// The earliest time for which a fetch has been asked since the last one began.
    private var requestedAt: Duration?
    /// A lack of demand is disregarded until a fetch has succeeded or failed.
    private var isInsisted = false
    private var askers: [(Bool) -> Void] = []

    /// `fetch` must lead to a call of `finish`. `finished` is called after each, before anyone who waits for it is told.
    /// It does nothing until it is started.
    package init(
        on clock: any Scheduler, pace: Pace = Pace(), fetch: @escaping () -> Void, finished: @escaping () -> Void = {}
    ) {
        self.clock = clock
        self.pace = pace
        self.fetch = fetch
        self.finished = finished
        backoff = Backoff(from: pace.retries.lowerBound.duration, to: pace.retries.upperBound.duration)
    }

    package var need = SensorDemand.untold {
        didSet {
            // What failed before a rest may well work now.
            if oldValue == .nothing, need != .nothing, setback != nil { request(at: .zero) }
            reschedule()
        }
    }

    /// Why there is no new reading, as the sensor's status. Nil if the last fetch worked.
    package var trouble: Status? {
        guard var status = setback?.status else { return nil }
        if need == .nothing { status.retryAt = nil }
        return status
    }

    package var isFetching: Bool { phase == .fetching }

    /// Whether anyone waits for `fetchOnce`.
    package var isAwaited: Bool { !askers.isEmpty }

    /// Starts, and forgets what earlier fetches led to, as is right when the settings have changed.
    package func restart() {
        if phase == .stopped { phase = .waiting }
        embargo = .zero
        lastSuccess = nil
        setback = nil
        resetBackoff(from: pace.retries.lowerBound)
        fetchSoon()
    }

    /// Starts, and fetches once whether anything is needed or not.
    package func insist() {
        isInsisted = true
        restart()
    }

    /// Starts from a reading that was taken `age` ago, as one from a cache.
    package func resume(fromReadingAged age: Span, nextIn interval: Span) {
        if phase == .stopped { phase = .waiting }
        lastSuccess = (clock.elapsed - max(age, .zero).duration, interval)
        reschedule()
    }

    /// Fetches no more until it is started again. The owner drops any fetch that is under way.
    package func stop() {
        phase = .stopped
        reschedule()
        answerAskers(fetched: false)
    }

    /// Time has passed unwatched. It fetches as soon as it may, and retries briskly, since the network may be coming back.
    package func wake() {
        resetBackoff(from: min(.seconds(2), pace.retries.lowerBound))
        lastSuccess = nil
        fetchSoon()
    }

    /// Fetches no later than after `delay`, if a reading is needed and the server allows it. A fetch that is under way does
    /// not count, since it may have missed what this one is for.
    package func fetchSoon(after delay: Span = .zero) {
        request(at: delay > .zero ? clock.elapsed + delay.duration : .zero)
        reschedule()
    }

    /// Fetches though nothing is needed, unless the last reading is younger than `age` or it is too early to try again.
    package func fetchOnce(unlessWithin age: Span, then done: @escaping (_ fetched: Bool) -> Void) {
        let now = clock.elapsed
        let isRecent = lastSuccess.map { now - $0.at < age.duration } ?? false
        // What blocked it may be gone by now, and finding out costs no request.
        let hasFailed = setback?.status.retryAt != nil
        let mustWait = now < embargo || (hasFailed && now < routine)
        guard phase != .stopped, !isRecent, !mustWait else { return done(false) }
        askers = askers.suffix(100) + [done]
        reschedule()
    }

    /// Tells those who wait for `fetchOnce`. `finish` does that, so this is for a fetch that gives readings as it goes on.
    package func answerAskers(fetched: Bool = true) {
        for done in exchange(&askers, with: []) { done(fetched) }
    }

    /// Ends a fetch, once whatever it gave has been published.
    package func finish(_ outcome: Outcome) {
        guard phase == .fetching else { return }
        phase = .waiting
        note(outcome)
        finished()
        answerAskers()
        reschedule()
    }

    private func note(_ outcome: Outcome) {
        let now = clock.elapsed
        switch outcome {
        case .succeeded(let interval, let respite):
            resetBackoff(from: pace.retries.lowerBound)
            embargo = now + min(respite, Self.longestRespite).duration
            lastSuccess = (now, interval)
            setback = nil
            isInsisted = false
        case .failed(let error):
            let asked = min((error as? RetryableError)?.wait ?? .zero, Self.longestRespite)
            let wait = max(.seconds(Int(backoff.next().components.seconds)), asked)
            embargo = now + asked.duration
            setback = (Status(.failing, "\(error)", retryAt: clock.now + wait), now + wait.duration)
            isInsisted = false
        case .blocked(let status):
            setback = (status, now + pace.longestInterval.duration)
        case .abandoned:
            break
        }
    }

    private func request(at time: Duration) { requestedAt = min(requestedAt ?? time, time) }

    private func resetBackoff(from first: Span) {
        backoff = Backoff(from: first.duration, to: pace.retries.upperBound.duration)
    }

    /// When the next fetch would come if nobody asked for one.
    private var routine: Duration {
        if let setback { return setback.retryAt }
        guard let lastSuccess else { return .zero }
        return lastSuccess.at + min(need.demand?.every ?? lastSuccess.interval, pace.longestInterval).duration
    }

    /// When the next fetch begins. Zero is at once.
    private var due: Duration? {
        guard phase == .waiting else { return nil }
        if isAwaited { return embargo }
        guard need != .nothing || isInsisted else { return nil }
        return max(embargo, min(routine, requestedAt ?? routine))
    }

    /// A timer that is already right is left alone, so that a flood of calls cannot keep it from firing.
    private func reschedule() {
        let due = due
        guard due != armedFor else { return }
        armedFor = due
        if let due { timer.set(after: due - clock.elapsed) } else { timer.cancel() }
    }

    private func begin() {
        phase = .fetching
        armedFor = nil
        requestedAt = nil
        // The owner asks again when what blocked it has changed, so the old cause must not be told any more.
        if setback?.status.retryAt == nil { setback = nil }
        fetch()
    }
}

extension [Poller] {
    /// `fetchOnce` for each of them. `done` is called when the last has answered.
    package func fetchOnce(unlessWithin ages: [Span], then done: @escaping (_ fetched: Bool) -> Void) {
        var waiting = count + 1
        var hasFetched = false
        func noteAnswer(_ fetched: Bool) {
            waiting -= 1
            hasFetched = hasFetched || fetched
            if waiting == 0 { done(hasFetched) }
        }
        for (poller, age) in zip(self, ages) { poller.fetchOnce(unlessWithin: age, then: noteAnswer) }
        noteAnswer(false)
    }
}
