import Bus
import Crypto
import Linux
import Settings
import Text

/// The paired devices, and the links that can still pair one. The file has only the hashes of keys and codes.
package struct Devices: Sendable, Equatable {
    private struct Invitation: Sendable, Equatable, Payload {
        let hash: String
        let until: Instant

        init(hash: String, until: Instant) {
            self.hash = hash
            self.until = until
        }

        init(data: JSONObject) throws { try self.init(hash: data.required("hash"), until: data.required("until")) }

        var data: JSONObject { JSONObject(["hash": hash, "until": until]) }
    }

    package static let invitationLife = Span.minutes(5)
    private static let format = 1
    private static let mostDevices = 50
    private static let mostInvitations = 20

    package private(set) var all: [Device] = []
    private var invitations: [Invitation] = []

    package static func path(in paths: Paths) -> String { paths.folder(of: "web") + "/devices.json" }

    package init(_ paths: Paths) throws { try self.init(at: Self.path(in: paths)) }

    package init(at path: String) throws {
        guard let text = try Files.textIfPresent(at: path, limit: 64 << 20) else { return }
        do {
            let data = try JSONObject(json: JSON(parsing: text))
            guard try data.required("format") <= Self.format else { throw Fault.newerFormat }
            all = try data.required("devices")
            invitations = try data.required("invitations")
        } catch {
            throw Fault("\(path): \(error)")
        }
    }

    /// Several processes change the file, so each does it under a lock.
    package static func change<Result>(_ paths: Paths, _ body: (inout Devices) throws -> Result) throws -> Result {
        let path = path(in: paths)
        let lock = try FileLock.hold(toChange: path)
        defer { withExtendedLifetime(lock) {} }
        let old = try Devices(paths)
        var new = old
        let result = try body(&new)
        guard new != old else { return result }
        let data = JSONObject(["format": format, "devices": new.all, "invitations": new.invitations])
        try Files.save(data, at: path)
        return result
    }

    package func device(withKey key: String, of kind: Device.Kind) -> Device? {
        let hash = Crypto.hash(key)
        return all.first { $0.kind == kind && $0.keyHash == hash }
    }

    /// Returns a link that pairs the first browser to open it.
    package mutating func invite(to address: PublicAddress, at now: Instant) throws -> String {
        try requireRoom()
        let code = Crypto.randomText()
        invitations = invitations.filter { $0.until > now }.suffix(Self.mostInvitations - 1)
        invitations.append(Invitation(hash: Crypto.hash(code), until: now + Self.invitationLife))
        return "\(address.origin)/pair?code=\(code)"
    }

    /// Uses the code up. False if it is unknown, spent or too old.
    package mutating func redeem(_ code: String, at now: Instant) -> Bool {
        let hash = Crypto.hash(code)
        guard let index = invitations.firstIndex(where: { $0.hash == hash }) else { return false }
        let left = invitations.remove(at: index).until - now
        // More than its life is left only if the clock has been set back.
        return left > .zero && left <= Self.invitationLife
    }

    /// This is the only time that the key is known here.
    package mutating func add(_ kind: Device.Kind, named name: String, at now: Instant) throws -> (
        device: Device, key: String
    ) {
        try requireRoom()
        let key = Crypto.randomText()
        let device = Device(
            id: Line.newID(), name: name.numbered { wanted in all.contains { $0.name.folded == wanted.folded } },
            kind: kind, keyHash: Crypto.hash(key), pairedAt: now)
        all.append(device)
        return (device, key)
    }

    /// It does nothing for a device that has been removed meanwhile.
    package mutating func update(_ id: String, _ body: (inout Device) -> Void) {
        if let index = all.firstIndex(where: { $0.id == id }) { body(&all[index]) }
    }

    package mutating func remove(where isUnwanted: (Device) -> Bool) { all.removeAll(where: isUnwanted) }

    private func requireRoom() throws {
        guard all.count >= Self.mostDevices else { return }
        throw Fault(tr("\(Self.mostDevices) devices are paired, which is the limit; remove one first"))
    }
}
