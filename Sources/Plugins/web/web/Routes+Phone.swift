import Bus
import Client
import QRCode
import Settings
import Text
import WebAccess

/// The screen that leads from nothing to a phone that buzzes.
extension Routes {
    func phone() throws -> JSONObject {
        let config = try session.config()
        let zone = session.settings.zone
        let devices = try Devices(session.paths).all.map { one in
            one.summary
                + JSONObject([
                    "standing": one.standing, "paired": zone.time(one.pairedAt, seenFrom: session.now),
                    "is_this": one.id == device?.id,
                ])
        }
        return try JSONObject([
            "url": (try? config.optional(PublicAddress.setting))?.origin, "port": Int(port), "devices": devices,
            "push_key": PushIdentity(session.paths).publicKey, "has_ntfy": config.given(Setting.ntfy) != nil,
        ])
    }

    func invite() throws -> JSONObject {
        let address = try PublicAddress.required(in: session.config())
        let url = try Devices.change(session.paths) { try $0.invite(to: address, at: session.now) }
        return try code(for: url) + JSONObject(["life_s": Devices.invitationLife])
    }

    func removeDevice(_ id: String) throws -> JSONObject {
        try session.remove(device: id)
        return [:]
    }

    /// A page also sends its subscription each time that it loads, with `is_check`, since they change unannounced.
    func subscribe(_ request: JSONObject) throws -> JSONObject {
        let id = try pairedDevice().id
        let subscription: PushSubscription = try request.required("subscription")
        _ = try subscription.encrypt("")
        try session.subscribe(device: id, with: subscription, isChosen: request["is_check"] != true)
        return [:]
    }

    func unsubscribe() throws -> JSONObject {
        try session.unsubscribe(device: pairedDevice().id)
        return [:]
    }

    func sendTestAlert(via channel: ChannelName) throws -> JSONObject {
        try session.sendTestAlert(via: [channel])
        return [:]
    }

    /// With a `server` it makes a topic there that nobody can guess, and has alerts go to it.
    func setUpNtfy(_ request: JSONObject) throws -> JSONObject {
        if let server = try request.optional("server", as: String.self)?.trimmed {
            try session.setUpNtfy(topic: Session.newNtfyTopic(on: server))
        }
        return try code(for: session.config().value(.ntfy).withoutCredentials)
    }

    func code(for url: String) throws -> JSONObject {
        let code = try QRCode(url)
        return JSONObject(["url": url, "size": code.rows.count, "path": code.svgPath])
    }

    private func pairedDevice() throws -> Device {
        guard let device else { throw Fault(tr("Only a paired device can get alerts in this way.")) }
        return device
    }
}
