/// The time from `from` up to, but not including, `to`.
package struct Interval: Sendable, Equatable, Codable, Payload {
    package var from: Instant
    package var to: Instant

    package init(from: Instant, to: Instant) {
        self.from = from
        self.to = to
    }

    package init(data: JSONObject) throws {
        try self.init(from: data.instant("from"), to: data.instant("to"))
        guard from <= to else { throw Fault("\"to\" is before \"from\"") }
    }

    package var data: JSONObject { JSONObject(["from": from, "to": to]) }

    package func contains(_ instant: Instant) -> Bool { from <= instant && instant < to }
}

extension [Interval] {
    /// With those that overlap or touch made one. They must be in the order of their starts.
    package var joined: [Interval] {
        reduce(into: []) { spans, next in
            guard let last = spans.last, next.from <= last.to else { return spans.append(next) }
            spans[spans.count - 1].to = Swift.max(last.to, next.to)
        }
    }
}
