import Bus
import DBus
import EventLoop

/// Whether a sensor may use the network, which with `wifi-only` is for NetworkManager to say.
package final class Uplink {
    private static let manager = DBusConnection.Target(
        service: "org.freedesktop.NetworkManager", path: "/org/freedesktop/NetworkManager",
        interface: "org.freedesktop.NetworkManager")
    private static let deviceInterface = "org.freedesktop.NetworkManager.Device"
    private static let absent = Status(.failing, "wifi-only is on, but NetworkManager does not answer")

    /// Why nothing may be fetched, as the sensor's status. Nil if it may.
    package private(set) var obstacle: Status? {
        didSet { if obstacle != oldValue { onChange() } }
    }
    package var onChange: () -> Void = {}
    private let loop: EventLoop
    private var connection: DBusConnection?
    /// NetworkManager announces a new connection before it says that it is metered, so good news must last a while.
    private lazy var settling = Timer(on: loop) { [unowned self] in ask(isSettled: true) }

    package init(on loop: EventLoop) { self.loop = loop }

    package func configure(isWifiOnly: Bool) {
        guard isWifiOnly else {
            settling.cancel()
            connection = nil
            obstacle = nil
            return
        }
        guard connection?.isOpen != true else { return }
        obstacle = Status(.waiting, "asking NetworkManager about the connection")
        do {
            connection = try DBusConnection(.system, on: loop)
            try connection?.onSignal(Self.manager.properties, "PropertiesChanged") { [unowned self] _ in
                ask(isSettled: false)
            }
            try connection?.onSignal(from: Self.manager.service, "PropertiesChanged", about: Self.deviceInterface) {
                [unowned self] _ in
                ask(isSettled: false)
            }
            try connection?.onOwnerChange(of: Self.manager.service) { [unowned self] _ in ask(isSettled: false) }
            ask(isSettled: true)
        } catch {
            obstacle = Self.absent
        }
    }

    private func ask(isSettled: Bool) {
        connection?.call(Self.manager.properties, "GetAll", [.string(Self.manager.interface)]) { [unowned self] in
            guard let properties = try? $0.get().values.first else {
                obstacle = Self.absent
                return
            }
            let primary = NetworkLink(manager: properties)
            guard primary.kind == .tunnel else { return conclude(primary.objection, isSettled: isSettled) }
            describe(properties["Devices"]?.elements.compactMap(\.text) ?? []) { [unowned self] links in
                // A tunnel costs what the link beneath it costs.
                let carrier = links.min { $0.kind < $1.kind }
                conclude(primary.objection ?? carrier?.objection, isSettled: isSettled)
            }
        }
    }

    private func describe(
        _ paths: [String], after known: [NetworkLink] = [], completion: @escaping ([NetworkLink]) -> Void
    ) {
        guard let path = paths.first else { return completion(known) }
        let device = DBusConnection.Target(service: Self.manager.service, path: path, interface: Self.deviceInterface)
        connection?.call(device.properties, "GetAll", [.string(device.interface)]) { [unowned self] reply in
            let link = (try? reply.get().values.first).flatMap(NetworkLink.init(device:))
            describe(Array(paths.dropFirst()), after: known + [link].compactMap(\.self), completion: completion)
        }
    }

    private func conclude(_ objection: String?, isSettled: Bool) {
        guard objection != nil || isSettled || obstacle == nil else { return settling.set(after: .seconds(2)) }
        obstacle = objection.map { Status(.waiting, "waiting for Wi-Fi: \($0)") }
    }
}
