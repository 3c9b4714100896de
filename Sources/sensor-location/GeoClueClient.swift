import Bus
import DBus
import EventLoop
import Sensing

/// Reads fixes from GeoClue, which finds a laptop by Wi-Fi or a modem, and says so when none come.
final class GeoClueClient {
    private static let service = "org.freedesktop.GeoClue2"
    private static let exact: UInt32 = 8
    /// GeoClue tells only of moves. Asking afresh keeps a laptop that stays put from going stale.
    private static let renewal = Duration.seconds(3600)

    private let silence: Span
    private let loop: EventLoop
    private let report: (LocationEvent) -> Void
    /// A client lives as long as the connection that made it.
    private var connection: DBusConnection?
    private var backoff = Backoff(from: .seconds(5), to: .seconds(600))
    private lazy var retry = Timer(on: loop) { [unowned self] in connect() }
    private lazy var watchdog = Timer(on: loop) { [unowned self] in
        report(.trouble(Status(.failing, "no fix: GeoClue has not found a position")))
    }

    init(silence: Span, on loop: EventLoop, report: @escaping (LocationEvent) -> Void) {
        self.silence = silence
        self.loop = loop
        self.report = report
        retry.set(after: .zero)
    }

    private static func target(_ interface: String, at path: String) -> DBusConnection.Target {
        DBusConnection.Target(service: service, path: path, interface: "\(service).\(interface)")
    }

    private func connect() {
        retry.set(after: Self.renewal)
        watchdog.set(after: silence.duration)
        do {
            connection = try DBusConnection(.system, on: loop)
            try connection?.onOwnerChange(of: Self.service) { [unowned self] isThere in
                if !isThere { fail("GeoClue has stopped") }
            }
        } catch {
            return fail("GeoClue: \(error)")
        }
        call(Self.target("Manager", at: "/org/freedesktop/GeoClue2/Manager"), "GetClient") { [unowned self] in
            try start(Self.target("Client", at: $0.first?.text ?? "/"))
        }
    }

    private func start(_ client: DBusConnection.Target) throws {
        let wishes: [(String, DBusValue)] = [
            ("DesktopId", .string("opportunity")), ("RequestedAccuracyLevel", .uint32(Self.exact)),
        ]
        for (name, value) in wishes {
            call(client.properties, "Set", [.string(client.interface), .string(name), .variant(value)])
        }
        try connection?.onSignal(client, "LocationUpdated") { [unowned self] in read($0.values.last?.text ?? "/") }
        try connection?.onSignal(client.properties, "PropertiesChanged") { [unowned self] in
            if $0.values.dropFirst().first?["Active"] == .bool(false) { fail("location services were switched off") }
        }
        call(client, "Start")
    }

    private func read(_ path: String) {
        let location = Self.target("Location", at: path)
        // It fails if a newer position has already taken this one's place.
        connection?.call(location.properties, "GetAll", [.string(location.interface)]) { [unowned self] in
            guard let fields = try? $0.get().values.first else { return }
            func number(_ name: String) -> Double? { if case .double(let value) = fields[name] { value } else { nil } }
            func amount(_ name: String) -> Double? { number(name).flatMap { (0...1e8).contains($0) ? $0 : nil } }
            guard let lat = number("Latitude"), let lon = number("Longitude"),
                let position = try? Coordinate(lat: lat, lon: lon)
            else { return }
            var time = Timestamp.now
            // A position that GeoClue has kept from earlier is not passed off as new.
            if case .uint64(let seconds) = fields["Timestamp"]?.elements.first, seconds > 0,
                seconds < time.unixSeconds - 60
            {
                time = Timestamp(Instant(seconds: Int(seconds)))
            }
            backoff.reset()
            watchdog.cancel()
            let speed = amount("Speed").flatMap { $0 < 1e4 ? $0 : nil }
            report(
                .fix(
                    Fix(position: position, accuracy: amount("Accuracy").map(Distance.metres), metresPerSecond: speed),
                    at: time))
        }
    }

    private func call(
        _ target: DBusConnection.Target, _ method: String, _ arguments: [DBusValue] = [],
        then next: @escaping ([DBusValue]) throws -> Void = { _ in }
    ) {
        connection?.call(target, method, arguments, timeout: .seconds(10)) { [unowned self] result in
            do { try next(result.get().values) } catch let failure as DBusConnection.Failure
                where failure.isServiceAbsent
            {
                fail("GeoClue is not installed; its package is geoclue-2.0")
            } catch let failure as DBusConnection.Failure where failure.name.hasSuffix("AccessDenied") {
                fail("GeoClue refuses: \(failure); allow location services in your desktop's privacy settings")
            } catch let failure as DBusConnection.Failure where failure.isTimeout && method == "GetClient" {
                fail("GeoClue waits for an agent; start /usr/libexec/geoclue-2.0/demos/agent in your session")
            } catch { fail("GeoClue: \(error)") }
        }
    }

    private func fail(_ reason: String) {
        watchdog.cancel()
        let wait = backoff.next()
        retry.set(after: wait)
        report(.trouble(Status(.failing, reason, retryIn: wait)))
    }
}
