/// The data of `reply/ID`.
package struct Reply: Sendable, Equatable, Codable, Payload {
    /// Why the command was refused, or nil if it took effect.
    package var error: String?

    package init(error: String? = nil) { self.error = error }

    package init(data: JSONObject) throws { error = try data.optional("error") }
    package var data: JSONObject { JSONObject(["ok": error == nil, "error": error]) }

    package func line(to id: String) -> Line { Line(topic: Topic.replyPrefix + id, data: data) }
}
