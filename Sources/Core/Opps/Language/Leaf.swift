import Bus

/// A condition that has no others in it, at its place in one Opp.
package final class Leaf: Sendable, Equatable {
    let kind: any ConditionKind
    let inputs: [Input]
    let isMoment: Bool
    let usesWeather: Bool
    let usesTrips: Bool
    let memoryKey: String?
    /// Its number among the Opp's conditions that have a fence.
    let fenceSlot: Int?
    /// Its number among the Opp's moments.
    let momentSlot: Int?

    init(_ kind: any ConditionKind, slots: inout Slots) {
        self.kind = kind
        inputs = kind.inputs
        isMoment = kind.isMoment
        usesWeather = inputs.contains { $0.weatherSite != nil }
        usesTrips = inputs.contains(.trips)
        memoryKey = kind.memoryKey
        let hasFence = inputs.contains { if case .fence = $0 { true } else { false } }
        fenceSlot = hasFence ? slots.fences.takeSlot() : nil
        momentSlot = isMoment ? slots.moments.takeSlot() : nil
    }

    /// Its inputs, with the sun among them where a place's opening hours go by the sun.
    package func inputs(among places: Places) -> [Input] {
        inputs.flatMap { input -> [Input] in
            guard case .openingHours(let name) = input else { return [input] }
            guard let hours = places.named(name)?.hours.flatMap(OpeningHours.init) else { return [input] }
            return [input] + (hours.sunEvents.isEmpty ? [] : [.sun(hours.sunEvents)])
                + (hours.usesHolidays ? [.holidays] : [])
        }
    }

    /// The sun events whose times it needs.
    package func sunEvents(among places: Places) -> [SunEvent] {
        for case .sun(let events) in inputs(among: places) { return events }
        return []
    }

    /// The sensor that its readings come from. Where it has several, that is the one of its last input.
    package var sensor: String? { inputs.compactMap(\.sensor).last }

    /// The number of the weather that it reads.
    package var weatherField: WeatherField? { kind.weatherField }

    var fenceArea: FenceArea? {
        for case .fence(let area) in inputs { return area }
        return nil
    }

    package static func == (left: Leaf, right: Leaf) -> Bool {
        left === right || left.kind.description == right.kind.description
    }
}

/// Numbers the parts of a WHEN that have state, in the order in which they are read. Stored state is in that order.
struct Slots {
    var fences = 0
    var moments = 0
    var histories = 0

}

extension Int {
    /// For a count of slots: gives the next one.
    mutating func takeSlot() -> Int {
        self += 1
        return self - 1
    }
}
