/// The data of `bus/gap`: time that was not watched. `to` is before `from` when the clock was set back.
package struct Gap: Sendable, Equatable, Payload {
    package var from: Instant
    package var to: Instant

    package init(from: Instant, to: Instant) {
        self.from = from
        self.to = to
    }

    package init(data: JSONObject) throws { try self.init(from: data.required("from"), to: data.required("to")) }
    package var data: JSONObject { JSONObject(["from": from, "to": to]) }

    /// Throws for a live `bus/gap` that would carry the engine past the wall clock.
    package static func check(_ line: Line, now: Timestamp) throws {
        guard line.topic == Topic.gap, let gap = try? Gap(data: line.data ?? [:]), gap.to > now.instant else { return }
        throw Fault("\(Topic.gap): it ends in the future")
    }
}
