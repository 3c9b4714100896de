import Bus
import DBus
import EventLoop

/// A chain of D-Bus calls that is run again whenever something may have changed, but never twice at once.
final class CoalescedJob {
    private let kind: DBusConnection.Kind
    private let loop: EventLoop
    private var connection: DBusConnection?
    private var isRunning = false
    private var isOutdated = false
    private var backoff = Backoff(from: .seconds(2), to: .seconds(300))
    private lazy var timer = Timer(on: loop) { [unowned self] in run() }
    var listen: (DBusConnection) throws -> Void = { _ in }
    /// It must end in `finish`, or throw.
    var start: () throws -> Void = {}
    var finished: ((any Error)?) -> Void = { _ in }

    init(_ kind: DBusConnection.Kind, on loop: EventLoop) {
        self.kind = kind
        self.loop = loop
    }

    func schedule() { if isRunning { isOutdated = true } else { timer.set(after: .milliseconds(10)) } }

    /// Without `failed`, a failure ends the chain.
    func call(
        _ target: DBusConnection.Target, _ method: String, _ arguments: [DBusValue] = [],
        failed: ((DBusConnection.Failure) throws -> Void)? = nil,
        then next: @escaping (DBusValue) throws -> Void
    ) {
        // Sending a long message on a weak network takes minutes.
        connection?.call(target, method, arguments, timeout: .minutes(5)) { [unowned self] result in
            do {
                switch result {
                case .success(let reply): try next(reply.values.first ?? .bool(true))
                case .failure(let failure): try (failed ?? { throw $0 })(failure)
                }
            } catch { finish(error) }
        }
    }

    /// A call that is on its way when this returns.
    func tell(_ target: DBusConnection.Target, _ method: String, _ arguments: [DBusValue]) {
        connection?.call(target, method, arguments)
        connection?.flush()
    }

    func finish(_ error: (any Error)? = nil) {
        isRunning = false
        if error == nil { backoff.reset() }
        // A service that is absent says so when it comes.
        if error != nil, (error as? DBusConnection.Failure)?.isServiceAbsent != true {
            timer.set(after: backoff.next())
        }
        if exchange(&isOutdated, with: false) { schedule() }
        finished(error)
    }

    private func run() {
        isRunning = true
        do {
            if connection?.isOpen != true {
                let fresh = try DBusConnection(kind, on: loop)
                try listen(fresh)
                connection = fresh
            }
            try start()
        } catch { finish(error) }
    }
}
