import Bus
import EventLoop
import Text

/// Keeps "Break over" back while the user is in a meeting, as the topic `pomodoro` tells.
final class HeldAlarm {
    private let loop: EventLoop
    private let release: (Alert, Instant) -> Void
    private var end: Instant?
    private var held: (alert: Alert, time: Instant)?
    private lazy var ending = Timer(on: loop) { [unowned self] in letGo() }

    init(on loop: EventLoop, release: @escaping (Alert, Instant) -> Void) {
        self.loop = loop
        self.release = release
    }

    func follow(_ timer: JSONObject?) {
        end = try? timer?.optional("held_until")
        guard held != nil else { return }
        // Where the user has started the next Pomodoro, the alert's withdrawal comes just after this line.
        if let end { ending.set(at: end) } else { ending.set(after: .milliseconds(200)) }
    }

    /// Returns whether it has taken the alert, to hand it back later.
    func takes(_ alert: Alert, at time: Instant) -> Bool {
        guard alert.kind == "break-over", let end, end > Timestamp.now.instant else { return false }
        held = (alert, time)
        ending.set(at: end)
        return true
    }

    private func letGo() {
        guard var (alert, time) = held else { return }
        held = nil
        // The second line warns of the meeting, which is now over.
        alert.body = String(alert.body.lines[0])
        alert.local = alert.local.map { Alert.Wording(title: $0.title, body: String($0.body.lines[0])) }
        time = Timestamp.now.instant
        release(alert, time)
    }
}
