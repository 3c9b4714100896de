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
        /// The key of the button that a click on it stands for.
        var clickKey: String?

        var number: UInt32? { receipt.split(separator: " ").last.flatMap { UInt32($0) } }
    }

    private static let server = NotificationServer.target

    /// Called when one leaves the screen with no answer, and with whether it was the user who closed it.
    package var closed: (_ alert: String, _ byUser: Bool) -> Void = { _, _ in }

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

    /// It ends with a receipt for `adopt`. One that is shown `again` is silent, and takes its own place if it is still there.
    package func show(
        _ alert: Alert, buttons: [(key: String, label: String)], again: Bool = false,
        completion: @escaping (Result<String, Fault>) -> Void
    ) {
        let connection: DBusConnection
        do { connection = try connect() } catch { return completion(.failure(Fault("\(error)"))) }
        inFlight[alert.id] = true
        func fail(_ failure: DBusConnection.Failure) {
            inFlight[alert.id] = nil
            completion(.failure(Self.fault(for: failure)))
        }
        NotificationServer.ask(over: connection) { [self] result in
            switch result {
            case .failure(let failure): fail(failure)
            case .success(let server):
                let sound = again ? .off : sound(of: alert)
                // GNOME plays a sound only with a banner, and has none while the screen is locked.
                let leavesSound = server.abilities.contains("sound") && !Chime.hasPlayer
                let old = shown.first {
                    $0.alert == alert.id && $0.receipt.hasPrefix("\(connection.instance) \(server.owner) ")
                }
                let arguments = server.arguments(
                    for: alert, buttons: buttons, sound: leavesSound ? sound : .off, replacing: old?.number ?? 0)
                connection.call(Self.server, "Notify", arguments) { [self] result in
                    switch result {
                    case .failure(let failure): fail(failure)
                    case .success(let reply):
                        completion(.success(note(alert, shownBy: reply, clickKey: server.clicked(among: buttons)?.key)))
                        if !leavesSound, !server.isInhibited { play(sound) }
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

    private func play(_ sound: Sound) {
        do { if sound != .off { try Chime.play(sound.file) } } catch { Console.log("\(error)") }
    }

    private func note(_ alert: Alert, shownBy reply: DBusConnection.Message, clickKey: String?) -> String {
        let receipt = receipt(in: reply)
        shown.removeAll { $0.receipt == receipt }
        close { $0.subject == alert.subject }
        shown.append(Shown(alert: alert.id, subject: alert.subject, receipt: receipt, clickKey: clickKey))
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
                let action = signal.values.last?.text,
                let key = action == NotificationServer.click ? source.clickKey : action
            else { return }
            pressed(key, source.alert)
            withdraw(alert: source.alert)
        }
        try fresh.onSignal(Self.server, "NotificationClosed") { [unowned self] signal in
            guard let index = shown.firstIndex(where: { $0.receipt == receipt(in: signal) }) else { return }
            let dismissed: UInt32 = 2
            closed(shown.remove(at: index).alert, signal.values.last == .uint32(dismissed))
        }
        try fresh.onOwnerChange(of: Self.server.service) { [unowned self] isThere in
            if isThere { recovered() }
        }
        connection = fresh
        return fresh
    }
}
