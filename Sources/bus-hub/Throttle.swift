import Bus
import Daemon
import EventLoop

/// Holds back a client that publishes faster than a subscriber reads, so that others' lines do not queue behind its own.
///
/// It is never held below a floor rate, and not at all for a subscriber that has stopped reading.
final class Throttle {
    private static let timePerLine = Duration.microseconds(500)
    private static let timePerByte = Duration.nanoseconds(250)
    private static let step = Duration.milliseconds(2)
    /// A subscriber that has taken nothing for this long has stopped.
    private static let patience = Duration.milliseconds(500)

    private let peer: SocketPeer
    private let loop: EventLoop
    private var lagging: [SocketPeer] = []
    /// How long the lines that it has sent into a queue would have taken at the floor rate.
    private var debt = Duration.zero
    private lazy var timer = Timer(on: loop) { [unowned self] in
        debt -= Self.step
        review()
    }

    init(_ peer: SocketPeer, on loop: EventLoop) {
        self.peer = peer
        self.loop = loop
    }

    func charge(_ frames: [LineFramer.Frame], sentTo subscribers: [SocketPeer]) {
        lagging = subscribers
        debt += Self.timePerLine * frames.count + Self.timePerByte * frames.reduce(0) { $0 + ($1.bytes?.count ?? 0) }
        review()
    }

    private func review() {
        lagging.removeAll { $0.backlog == 0 || $0.lastProgress.duration(to: .now) > Self.patience }
        if lagging.isEmpty { debt = .zero }
        peer.isPaused = debt >= Self.step
        if peer.isPaused { timer.set(after: Self.step) } else { lagging = [] }
    }
}
