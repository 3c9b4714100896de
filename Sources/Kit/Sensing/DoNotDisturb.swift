import Bus
import Daemon
import EventLoop
import Notation
import Pomodoro
import Settings
import Zones

/// Keeps a plugin from disturbing the user during a Pomodoro or quiet hours. Its owner subscribes to `pomodoro` and passes
/// events on.
package final class DoNotDisturb {
    private let paths: Paths
    private let ending: Timer
    private let release: () -> Void
    private var isSynced = false
    private var pomodoro: TimerState?

    /// `release` is called whenever the hold may have ended.
    package init(service: Service, release: @escaping () -> Void) {
        paths = service.paths
        ending = Timer(on: service.loop, release)
        self.release = release
    }

    package func handle(_ event: LinkEvent) {
        switch event {
        case .line(let line) where line.topic == Topic.pomodoro: pomodoro = try? line.data.map(TimerState.init(data:))
        case .line: return
        case .synced: isSynced = true
        case .lost: isSynced = false
        }
        release()
    }

    /// Whether the user may be disturbed now. If they may not, `release` is called once they may.
    package func mayDisturb() -> Bool {
        ending.set(at: end(after: Timestamp.now.instant))
        return isSynced && !ending.isSet
    }

    private func end(after now: Instant) -> Instant? {
        if pomodoro?.phase == .focusing, let end = pomodoro?.span?.to, end > now { return end }
        guard let config = try? Config(paths), let hours = try? config.value(.quietHours), let zone = try? config.zone()
        else { return nil }
        return hours.end(after: now, in: zone)
    }
}
