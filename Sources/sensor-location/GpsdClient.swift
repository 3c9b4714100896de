import Bus
import Daemon
import EventLoop
import Sensing
import Settings

/// Reads fixes from gpsd, reconnects by itself, and says so when none come.
final class GpsdClient {
    private let address: HostAndPort
    private let silence: Span
    private let loop: EventLoop
    private let report: (LocationEvent) -> Void
    private var dialler: Dialler?
    private var peer: SocketPeer?
    private var backoff = Backoff(from: .seconds(1), to: .seconds(60))
    /// Why there has been no fix, as far as gpsd has told.
    private var cause = ""
    private lazy var retry = Timer(on: loop) { [unowned self] in connect() }
    private lazy var watchdog = Timer(on: loop) { [unowned self] in complain() }

    init(_ address: HostAndPort, silence: Span, on loop: EventLoop, report: @escaping (LocationEvent) -> Void) {
        self.address = address
        self.silence = silence
        self.loop = loop
        self.report = report
        retry.set(after: .zero)
    }

    private func connect() {
        cause = "does not answer"
        watchdog.set(after: silence.duration)
        dialler = Dialler(address, on: loop) { [unowned self] result in
            do {
                peer = try SocketPeer(result.get(), on: loop) { [unowned self] in receive($0) }
                peer?.send(#"?WATCH={"enable":true,"json":true};"#.utf8)
                peer?.flush()
            } catch {
                fail("gpsd: \(error); is it running?")
            }
        }
    }

    private func receive(_ event: SocketPeer.Event) {
        guard case .frames(let frames) = event else { return fail("gpsd at \(address) closed the connection") }
        for frame in frames {
            guard let message = try? JSONObject(json: frame.json()) else { continue }
            switch GpsdReport(message) {
            case .fix(let fix):
                backoff.reset()
                cause = "has gone silent"
                watchdog.set(after: silence.duration)
                report(.fix(fix, at: .now))
            case .noFix: learn("has a receiver with no fix")
            case .noReceiver: learn("has no receiver")
            case .greeting: learn("is silent")
            case nil: break
            }
        }
    }

    private func learn(_ newCause: String) {
        cause = newCause
        if !watchdog.isSet { complain() }
    }

    private func complain() { report(.trouble(Status(.failing, "no fix: gpsd at \(address) \(cause)"))) }

    private func fail(_ reason: String) {
        peer = nil
        watchdog.cancel()
        let wait = backoff.next()
        retry.set(after: wait)
        report(
            .trouble(Status(.failing, reason, retryIn: wait)))
    }
}
