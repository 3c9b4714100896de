import DBus

/// A connection or a device, as NetworkManager describes it.
struct NetworkLink {
    /// In the order in which NetworkManager prefers them for the default route.
    enum Kind: Comparable { case cable, wifi, mobile, tunnel, absent }

    let kind: Kind
    let isMetered: Bool

    /// The connection that has the default route.
    init(manager properties: DBusValue) {
        kind =
            switch properties["PrimaryConnectionType"]?.text ?? "" {
            case "": .absent
            case "gsm", "cdma", "bluetooth", "ppp": .mobile
            case "tun", "vpn", "wireguard", "ip-tunnel": .tunnel
            default: .cable
            }
        isMetered = Self.saysMetered(properties)
    }

    /// Nil for a device that is not connected, or cannot carry a tunnel out of the machine.
    init?(device properties: DBusValue) {
        let activated: UInt32 = 100
        let kinds: [UInt32: Kind] = [1: .cable, 20: .cable, 2: .wifi, 5: .mobile, 8: .mobile, 23: .mobile]
        guard properties["State"] == .uint32(activated), case .uint32(let type) = properties["DeviceType"],
            let kind = kinds[type]
        else { return nil }
        self.kind = kind
        isMetered = Self.saysMetered(properties)
    }

    /// Why nothing is to be fetched over it, if anything speaks against that.
    var objection: String? {
        switch kind {
        case .absent: "there is no connection"
        case .mobile: "the connection is mobile"
        case .cable, .wifi, .tunnel: isMetered ? "the connection is metered" : nil
        }
    }

    /// 1 is "yes" and 3 "probably", as for a phone's hotspot.
    private static func saysMetered(_ properties: DBusValue) -> Bool {
        [.uint32(1), .uint32(3)].contains(properties["Metered"])
    }
}
