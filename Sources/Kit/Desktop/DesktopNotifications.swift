import Bus
import DBus
import Daemon
import EventLoop
import Settings
import Text

/// Desktop notifications over D-Bus.
package final class DesktopNotifications {
    /// A notification that may be on the screen. Its number means something only to the server that gave it.
    private struct Shown {
        let alert: String
        let subject: String
        let receipt: String
        var number: UInt32? { receipt.split(separator: " ").last.flatMap { UInt32($0) } }
    }

    private static let server = DBusConnection.Target(
        service: "org.freedesktop.Notifications", path: "/org/freedesktop/Notifications",
        interface: "org.freedesktop.Notifications")

    private let loop: EventLoop
    private let pressed: (_ key: String, _ alert: String) -> Void
    private let recovered: () -> Void
    /// Kept open, since a server may send a button's signal only to the connection that showed it.
    private var connection: DBusConnection?
    private var shown: [Shown] = []
    /// For each alert on its way to the screen, whether it is still wanted there.
    private var inFlight: [String: Bool] = [:]

    /// `recovered` is called when a server comes.
    package init(on loop: EventLoop, pressed: @escaping (String, String) -> Void, recovered: @escaping () -> Void) {
        self.loop = loop
        self.pressed = pressed
        self.recovered = recovered
        _ = try? connect()
    }

    /// What would keep a notification from being shown, if anything would. It blocks.
    package static func obstacle() -> String? {
        var obstacle: String?
        do {
            let loop = try EventLoop()
            let connection = try DBusConnection(.session, on: loop)
            connection.call(server, "GetCapabilities", timeout: .seconds(5)) { result in
                if case .failure(let failure) = result { obstacle = "\(fault(for: failure))" }
                loop.stop()
            }
            try withExtendedLifetime(connection, loop.run)
        } catch { return "\(error)" }
        return obstacle
    }

    private static func fault(for failure: DBusConnection.Failure) -> Fault {
        Fault(failure.isServiceAbsent ? "no notification server is running" : "\(failure)")
    }

    /// Takes over one that an earlier run showed.
    package func adopt(alert: String, subject: String, receipt: String) {
        shown.removeAll { $0.subject == subject }
        shown.append(Shown(alert: alert, subject: subject, receipt: receipt))
    }

    /// It ends with a receipt for `adopt`.
    package func show(
        _ alert: Alert, buttons: [(key: String, label: String)], completion: @escaping (Result<String, Fault>) -> Void
    ) {
        let connection: DBusConnection
        do { connection = try connect() } catch { return completion(.failure(Fault("\(error)"))) }
        inFlight[alert.id] = true
        func fail(_ failure: DBusConnection.Failure) {
            inFlight[alert.id] = nil
            completion(.failure(Self.fault(for: failure)))
        }
        connection.call(Self.server, "GetCapabilities") { [self] result in
            switch result {
            case .failure(let failure): fail(failure)
            case .success(let reply):
                let abilities = reply.values.first?.elements.compactMap(\.text) ?? []
                connection.call(
                    Self.server, "Notify", arguments(for: alert, buttons.flatMap { [$0, $1] }, abilities: abilities)
                ) {
                    [self] result in
                    switch result {
                    case .failure(let failure): fail(failure)
                    case .success(let reply):
                        completion(.success(note(alert, shownBy: reply)))
                        if !abilities.contains("sound") { playSound(of: alert) }
                    }
                }
            }
        }
    }

    package func withdraw(alert id: String) {
        if inFlight[id] != nil { inFlight[id] = false }
        close { $0.alert == id }
    }

    private func sound(of alert: Alert) -> Sound { alert.hasSound ? (try? Config(Paths()).value(.sound)) ?? .on : .off }

    private func playSound(of alert: Alert) {
        let sound = sound(of: alert)
        do { if sound != .off { try Chime.play(sound.file) } } catch { Console.log("\(error)") }
    }

    private func arguments(for alert: Alert, _ buttons: [String], abilities: [String]) -> [DBusValue] {
        let text = alert.fullBody.printableLines
        let body = abilities.contains("body-markup") ? text.escapedAsMarkup : text

        var hints: [(String, DBusValue)] = [("urgency", .byte(alert.isUrgent ? 2 : 1))]
        switch sound(of: alert) {
        case .on: hints.append(("sound-name", .string("alarm-clock-elapsed")))
        case .file(let path): hints.append(("sound-file", .string(path)))
        case .off: break
        }
        let never: Int32 = 0
        return [
            .string("Opportunity"), .uint32(0), .string("appointment-soon"), .string(alert.wording.title.printable),
            .string(body),
            .strings(buttons), .properties(hints), .int32(never),
        ]
    }

    private func note(_ alert: Alert, shownBy reply: DBusConnection.Message) -> String {
        close { $0.subject == alert.subject }
        let receipt = receipt(in: reply)
        shown.append(Shown(alert: alert.id, subject: alert.subject, receipt: receipt))
        if inFlight.removeValue(forKey: alert.id) == false { withdraw(alert: alert.id) }
        return receipt
    }

    /// "BUS SERVER NUMBER", from a message whose first value is a notification's number.
    private func receipt(in message: DBusConnection.Message) -> String {
        guard case .uint32(let number) = message.values.first, let connection else { return "" }
        return "\(connection.instance) \(message.sender) \(number)"
    }

    private func close(where matches: (Shown) -> Bool) {
        for old in shown.filter(matches) {
            let parts = old.receipt.split(separator: " ").map(String.init)
            guard let connection, let number = old.number, parts.count == 3, parts[0] == connection.instance else {
                continue
            }
            let owner = DBusConnection.Target(
                service: parts[1], path: Self.server.path, interface: Self.server.interface)
            connection.call(owner, "CloseNotification", [.uint32(number)])
        }
        shown.removeAll(where: matches)
    }

    private func connect() throws -> DBusConnection {
        if let connection, connection.isOpen { return connection }
        let fresh = try DBusConnection(.session, on: loop)
        try fresh.onSignal(Self.server, "ActionInvoked") { [unowned self] signal in
            guard let source = shown.first(where: { $0.receipt == receipt(in: signal) }),
                let key = signal.values.last?.text
            else { return }
            pressed(key, source.alert)
            withdraw(alert: source.alert)
        }
        try fresh.onOwnerChange(of: Self.server.service) { [unowned self] isThere in
            if isThere { recovered() }
        }
        connection = fresh
        return fresh
    }
}
