import Bus
import Client
import Settings
import Text

extension ChannelName {
    package static let push = ChannelName(rawValue: "push") ?? .desktop
}

/// The changes to a device that also change a setting.
extension Session {
    private static let trackerKey = "web.owntracks"

    /// From now on alerts go to this device too.
    package func subscribe(device id: String, with subscription: PushSubscription, isChosen: Bool) throws {
        try Devices.change(paths) { devices in
            devices.update(id) { device in
                // A browser may go on offering a subscription that its push service has ended.
                if device.subscription != subscription { device.expiredAt = nil }
                device.subscription = subscription
            }
        }
        if isChosen { try alsoSend(by: .push) }
    }

    package func unsubscribe(device id: String) throws {
        try Devices.change(paths) { devices in
            devices.update(id) { device in
                device.subscription = nil
                device.expiredAt = nil
            }
        }
        try dropUnusedSettings()
    }

    /// One phone gives the location, so any earlier one is removed. Returns the new one's key.
    package func addTracker() throws -> String {
        let (device, key) = try Devices.change(paths) { devices in
            devices.remove { $0.kind == .owntracks }
            return try devices.add(.owntracks, named: "OwnTracks", at: now)
        }
        try store(device.name, as: Self.trackerKey, isSecret: false)
        return key
    }

    package func remove(device id: String) throws {
        try Devices.change(paths) { devices in devices.remove { $0.id == id } }
        try dropUnusedSettings()
    }

    /// A channel that leads nowhere would hold every alert as undelivered.
    private func dropUnusedSettings() throws {
        let devices = try Devices(paths).all
        if !devices.contains(where: { $0.kind == .owntracks }) { try store(nil, as: Self.trackerKey, isSecret: false) }
        let channels = try config().value(.channels)
        guard channels.contains(.push), devices.allSatisfy({ $0.subscription == nil }) else { return }
        let rest = channels.filter { $0 != .push }
        try send(by: rest.contains { $0 != .journal } ? rest : rest + [.desktop])
    }
}
