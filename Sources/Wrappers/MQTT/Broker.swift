import Bus

/// Where a broker is, and who we are to it.
package struct Broker: Sendable, Equatable {
    package let host: String
    package let port: UInt16
    package let usesTLS: Bool
    package let clientID: String
    package var user: String?
    package var password: String?
    /// A file of certificates to trust in place of the system's.
    package var authority: String?
    package var keepAlive = Span.minutes(2)
    /// What the broker publishes if the connection breaks.
    package var will: Publication?

    package init(host: String, port: UInt16, usesTLS: Bool, clientID: String) {
        self.host = host
        self.port = port
        self.usesTLS = usesTLS
        self.clientID = clientID
    }

    /// The host and port, for messages.
    package var address: String { host.contains(":") ? "[\(host)]:\(port)" : "\(host):\(port)" }
}

/// One MQTT message. All travel at QoS 1.
package struct Publication: Sendable, Equatable {
    package let topic: String
    package let payload: [UInt8]
    /// On one that is received: it is from the broker's store, and not news.
    package let isRetained: Bool

    package init(_ topic: String, _ payload: some Sequence<UInt8>, isRetained: Bool = false) {
        self.topic = topic
        self.payload = Array(payload)
        self.isRetained = isRetained
    }

    package init(_ topic: String, _ object: JSONObject, isRetained: Bool = false) {
        self.init(topic, object.json.description.utf8, isRetained: isRetained)
    }

    package var object: JSONObject? { try? JSONObject(parsing: payload) }
}
