import Bus
import MQTT

/// The messages of the OwnTracks app.
enum OwnTracks {
    static func topics(of phone: String) -> [String] { ["owntracks/\(phone)", "owntracks/\(phone)/event"] }

    /// Nil for one that has no position in it.
    static func line(from message: Publication, of phone: String) throws -> Line? {
        guard !message.payload.isEmpty else { return nil }
        let fields = try JSONObject(parsing: message.payload)
        guard fields["_type"] != "encrypted" else {
            throw Fault("its messages are encrypted; remove the key in the app, and rely on TLS")
        }
        guard fields["_type"] == "location" || (fields["_type"] == "transition" && fields["lat"] != nil) else {
            return nil
        }
        let accuracy: Double? = try? fields.optional("acc")
        let speed: Double? = try? fields.optional("vel")
        let fix = try Fix(
            position: Coordinate(data: fields), accuracy: accuracy.flatMap { $0 > 0 ? .metres($0) : nil },
            metresPerSecond: speed.flatMap { $0 >= 0 ? ($0 / 3.6).rounded(places: 2) : nil })
        let time = try Instant(seconds: Int(fields.required("tst", in: 1...1e11)))
        return Line(at: Timestamp(time), topic: Topic.location, data: fix.data, source: "OwnTracks \(phone)")
    }
}
