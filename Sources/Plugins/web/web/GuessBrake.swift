import EventLoop

/// Holds back the refusals of wrong keys, for longer the more of them there have lately been. A right key never waits, so
/// nobody can lock the user out by guessing.
final class GuessBrake {
    private static let step = Duration.milliseconds(100)
    private static let longestWait = Duration.seconds(3)
    private static let memory = Duration.seconds(600)

    private let loop: EventLoop
    private var wait = Duration.zero
    private var lastGuess = ContinuousClock.now
    /// The server's limit on connections also limits these.
    private var held: [(until: ContinuousClock.Instant, release: () -> Void)] = []
    private lazy var timer = Timer(on: loop) { [unowned self] in releaseDue() }

    init(on loop: EventLoop) { self.loop = loop }

    /// How long the refusal of a guess at that time must wait.
    func delay(at now: ContinuousClock.Instant) -> Duration {
        if now - lastGuess > Self.memory { wait = .zero }
        lastGuess = now
        wait = min(wait + Self.step, Self.longestWait)
        return wait
    }

    func hold(_ release: @escaping () -> Void) {
        held.append((.now + delay(at: .now), release))
        releaseDue()
    }

    private func releaseDue() {
        while let first = held.first, first.until <= .now { held.removeFirst().release() }
        if let first = held.first { timer.set(after: max(.zero, first.until - .now)) }
    }
}
