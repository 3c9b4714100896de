import Bus

/// The messages of the OwnTracks app, which are the same over MQTT and over HTTP.
package enum OwnTracks {
    package static func topics(of phone: String) -> [String] { ["owntracks/\(phone)", "owntracks/\(phone)/event"] }

    /// Nil for one that has no position in it.
    package static func line(from message: [UInt8], of phone: String) throws -> Line? {
        guard !message.isEmpty else { return nil }
        let fields = try JSONObject(parsing: message)
        guard fields["_type"] != "encrypted" else {
            throw Fault("its messages are encrypted; remove the key in the app, and rely on TLS")
        }
        guard fields["_type"] == "location" || (fields["_type"] == "transition" && fields["lat"] != nil) else {
            return nil
        }
        let accuracy: Double? = try? fields.optional("acc")
        let speed: Double? = try? fields.optional("vel")
        var fix = try Fix(
            position: Coordinate(data: fields), accuracy: accuracy.flatMap { $0 > 0 ? .metres($0) : nil },
            metresPerSecond: speed.flatMap { $0 >= 0 ? ($0 / 3.6).rounded(places: 2) : nil })
        fix.hasLeftRegion = fields["_type"] == "transition" && fields["event"] == "leave"
        let time = try time(of: fields)
        return Line(at: Timestamp(time), topic: Topic.location, data: fix.data, source: "OwnTracks \(phone)")
    }

    /// When the position was last known to hold. An Android phone that lies still takes no new fix. It sends its last
    /// one again as a ping, with the time of that fix in `tst` and the present in `created_at`.
    private static func time(of fields: JSONObject) throws -> Instant {
        let times: ClosedRange<Double> = 1...1e11
        let fixed = try fields.required("tst", in: times)
        let sent = fields["t"] == "p" ? try? fields.optional("created_at", in: times) : nil
        return Instant(seconds: Int(max(fixed, sent ?? fixed)))
    }
}
