import Bus

/// A checked line as subscribers get it: the publisher's own bytes, with the hub's stamp added.
struct Stamped {
    let topic: String
    let at: Timestamp
    /// `at`, or the time of arrival if that was earlier.
    let time: Timestamp
    let isWithdrawal: Bool
    let bytes: [UInt8]

    init(_ original: Line, fields: JSONObject, bytes sent: ArraySlice<UInt8>?, now: Timestamp) throws {
        try Gap.check(original, now: now)
        var line = original
        line.stamp(arrivedAt: now)
        if !Topic.isEvent(line.topic) { _ = try Reading(line) }
        topic = line.topic
        at = line.at ?? now
        time = line.effectiveTime ?? now
        isWithdrawal = line.data == nil

        let stamp = JSONObject(["at": original.at == nil ? now : nil, "received": line.received])
        let clashes = fields["received"] != nil || (original.at == nil && fields["at"] != nil)
        if let sent, !clashes, let brace = sent.firstIndex(of: UInt8(ascii: "{")) {
            let head = stamp.members.isEmpty ? "{" : stamp.json.description.dropLast() + ","
            bytes = Array(head.utf8) + sent[(brace + 1)...]
        } else {
            var rewritten = fields
            rewritten["at"] = at.json
            rewritten["received"] = line.received?.json
            bytes = Array(rewritten.json.description.utf8)
        }
        guard bytes.count <= Line.maximumBytes else {
            throw Fault("longer than the limit of \(Line.maximumBytes >> 20) MiB once it is stamped")
        }
    }
}
