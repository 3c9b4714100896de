import Bus

/// What a sensor has been told on `demand/NAME`.
package enum SensorDemand: Equatable, Sendable {
    /// Nothing yet, so it works at its own pace.
    case untold
    case nothing
    case readings(Demand)

    package init(_ data: JSONObject?) {
        guard let data, data["every_s"] ?? .null != .null else {
            self = .nothing
            return
        }
        self = (try? Demand(data: data)).map(SensorDemand.readings) ?? .untold
    }

    package var demand: Demand? { if case .readings(let demand) = self { demand } else { nil } }

    /// How long from `now` until the next reading, the last having been at `last`. Nil if none is wanted.
    package func wait(after last: Instant?, usually interval: Span, atMost longest: Span, at now: Instant) -> Span? {
        guard self != .nothing else { return nil }
        let interval = min(demand?.every ?? interval, longest)
        return last.map { min(max(.zero, $0 + interval - now), interval) } ?? .zero
    }
}

extension Status {
    package static let unneeded = Status(.idle, "no Opp needs it now")
}
