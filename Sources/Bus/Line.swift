/// One message on the bus, or one line of a log.
public struct Line: Sendable, Equatable {
    /// When it was true. The hub stamps a line that has none.
    public var at: Timestamp?
    public var topic: String
    /// On a state topic, nil withdraws the reading.
    public var data: JSONObject?
    public var source: String?
    /// On a `do/…` line, asks for `reply/ID` and makes repeats harmless.
    public var id: String?
    package var ttl: Span?
    /// When the hub got it, where `at` does not tell.
    package var received: Timestamp?

    /// The machine or service that a bridge brought it from.
    package var via: String?

    package static let maximumBytes = 4 << 20

    public init(
        at: Timestamp? = nil, topic: String, data: JSONObject?, ttlSeconds: Int? = nil, source: String? = nil,
        id: String? = nil
    ) {
        self.at = at
        self.topic = topic
        self.data = data
        self.source = source
        self.id = id
        self.ttlSeconds = ttlSeconds
    }

    /// How long after `at` the reading goes stale, in place of the topic's own limit.
    public var ttlSeconds: Int? {
        get { ttl?.seconds }
        set { ttl = newValue.map { min(max(.seconds($0), .zero), .longest) } }
    }

    /// An id that no other command has had.
    package static func newID() -> String { String(UInt64.random(in: 1 << 63 ... .max), radix: 16) }

    /// The time that the line moves a log on to.
    package var arrival: Timestamp? { received ?? at }

    /// The time that the reading counts from: never later than it arrived, so a wrong clock cannot pin a topic.
    package var effectiveTime: Timestamp? { at.map { min($0, received ?? $0) } }

    /// Notes that the line arrived live at `now`.
    package mutating func stamp(arrivedAt now: Timestamp) {
        let claimed = at ?? now
        at = claimed
        received = claimed.instant == now.instant && claimed <= now ? nil : now
    }
}

extension Line: JSONValue, CustomStringConvertible {
    /// Reads one line of JSON.
    public init(parsing text: String) throws {
        try self.init(json: JSON(parsing: text))
    }

    /// The line as JSON, without a line break.
    public var description: String { json.description }

    package var json: JSON {
        let body: JSON? = data?.json ?? (Topic.isEvent(topic) ? nil : .null)
        return JSONObject([
            "at": at, "topic": topic, "id": id, "data": body, "ttl_s": ttl, "source": source, "via": via,
            "received": received,
        ]).json
    }

    package init(json: JSON) throws {
        let fields = try JSONObject(json: json)
        let topic: String = try fields.required("topic")
        guard !topic.isEmpty, topic.utf8.count <= Topic.maximumBytes else {
            throw Fault("topic: it must have 1 to \(Topic.maximumBytes) bytes")
        }
        let isEvent = Topic.isEvent(topic)
        at = try fields.time("at")
        let data: JSONObject? = try fields.optional("data")
        guard data != nil || isEvent || fields["data"] != nil else {
            throw Fault("\"data\" is missing; a reading needs an object, or null to withdraw it")
        }
        ttl = try fields.optional("ttl_s")
        id = try isEvent && topic.hasPrefix("do/") ? Self.id(in: fields) : nil
        source = try? fields.optional("source")
        via = try? fields.optional("via")
        received = try? fields.optional("received")
        self.data = data
        self.topic = topic
    }

    private static func id(in fields: JSONObject) throws -> String? {
        let id = try fields.optionalID("id")
        guard (id?.utf8.count ?? 0) <= 256 else { throw Fault("id: it is longer than 256 bytes") }
        return id
    }
}
