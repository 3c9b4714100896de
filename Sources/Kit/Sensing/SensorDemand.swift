import Bus

/// What a sensor has been told on `demand/NAME`.
package enum SensorDemand: Equatable, Sendable {
    /// Nothing yet, so it works at its own pace.
    case untold
    case nothing
    case readings(Demand)

    package init(_ data: JSONObject?) {
        guard let data, (data["every_s"] ?? .null) != .null else {
            self = .nothing
            return
        }
        self = (try? Demand(data: data)).map(SensorDemand.readings) ?? .untold
    }

    package var demand: Demand? { if case .readings(let demand) = self { demand } else { nil } }

}

extension Status {
    package static let unneeded = Status(.idle, "no Opp needs it now")
}
