import Bus
import Text

/// A phone or a browser that has been paired.
package struct Device: Sendable, Equatable, Payload {
    package enum Kind: String, Keyword {
        /// Its key opens the whole app.
        case browser
        /// The OwnTracks app. Its key is good only for sending positions.
        case owntracks
    }

    package let id: String
    package var name: String
    package let kind: Kind
    /// The key itself is only on the device.
    let keyHash: String
    package let pairedAt: Instant
    package var subscription: PushSubscription?
    /// When its push service said that the subscription was gone.
    package var expiredAt: Instant?
    /// The places that OwnTracks has been sent.
    package var regions: [Place] = []
    /// What was wrong with the last message from OwnTracks.
    package var problem: String?

    init(id: String, name: String, kind: Kind, keyHash: String, pairedAt: Instant) {
        self.id = id
        self.name = name
        self.kind = kind
        self.keyHash = keyHash
        self.pairedAt = pairedAt
    }

    package init(data: JSONObject) throws {
        try self.init(
            id: data.required("id"), name: data.required("name"), kind: data.required("kind"),
            keyHash: data.required("key_hash"), pairedAt: data.required("paired_at"))
        subscription = try data.optional("subscription")
        expiredAt = try data.optional("expired_at")
        regions = try data.optional("regions") ?? []
        problem = try data.optional("problem")
    }

    package var data: JSONObject {
        JSONObject([
            "id": id, "name": name, "kind": kind, "key_hash": keyHash, "paired_at": pairedAt,
            "subscription": subscription, "expired_at": expiredAt, "regions": regions.isEmpty ? nil : regions,
            "problem": problem,
        ])
    }

    package var takesPushes: Bool { subscription != nil && expiredAt == nil }

    /// What it does, in a few words.
    package var standing: String {
        if kind == .owntracks { return problem ?? tr("gives your location") }
        if expiredAt != nil { return tr("gets no alerts until the app is opened on it again") }
        return takesPushes ? tr("gets alerts") : tr("gets no alerts")
    }

    /// What may be shown of it.
    package var summary: JSONObject {
        let push = if expiredAt != nil { "expired" } else if takesPushes { "on" } else { "off" }
        return JSONObject(["id": id, "name": name, "kind": kind, "paired_at": pairedAt, "push": push])
    }

    /// A name by which the user can tell it from their other devices.
    package static func name(forUserAgent agent: String) -> String {
        let systems = ["iPhone", "iPad", "Android", "Windows", "Macintosh", "Linux"]
        let browsers = [("Firefox", "Firefox"), ("Edg", "Edge"), ("Chrome", "Chrome"), ("Safari", "Safari")]
        let system = systems.first { agent.contains($0) }
        let browser = browsers.first { agent.contains($0.0) }?.1
        let words = [system, browser].compactMap(\.self)
        return words.isEmpty ? tr("Browser") : words.joined(separator: " ")
    }
}
