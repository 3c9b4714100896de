import Bus
import Glibc
import Zones

/// In the order of the day.
package enum SunEvent: String, CaseIterable, Sendable {
    case dawn, sunrise, sunset, dusk

    var isRising: Bool { self == .dawn || self == .sunrise }

    /// The height of the sun's centre at this event, in degrees. At rise and set it allows for refraction and the sun's radius.
    var altitude: Double { self == .dawn || self == .dusk ? -6 : -50.0 / 60 }
}

/// The sun's course around one solar noon, by the Astronomical Almanac's low-precision formulas (good to 0.01°).
struct SolarDay {
    enum Crossing: Equatable {
        case at(Instant)
        case staysAbove
        case staysBelow
    }

    private let position: Coordinate
    /// Counts the place's mean noons.
    private let index: Int

    /// The solar day whose noon is nearest to the local clock's on `day`.
    init(_ day: Day, in zone: Zone, at position: Coordinate) {
        self.position = position
        let clockNoon = zone.instant(reading: day.startSeconds + 43200)
        index = Int(((Double(clockNoon.seconds) + position.lon * 240) / 86400).rounded(.down))
    }

    func crossing(_ event: SunEvent) -> Crossing {
        let limit = sin(event.altitude * .pi / 180)
        var light = noon.seconds
        var dark = midnight(before: event.isRising).seconds
        guard height(at: light) > limit else { return .staysBelow }
        guard height(at: dark) <= limit else { return .staysAbove }
        let guess = estimate(event, near: estimate(event, near: (light + dark) / 2))
        let (early, late) = event.isRising ? (guess + 2, guess - 2) : (guess - 2, guess + 2)
        if (min(light, dark)...max(light, dark)).contains(guess), height(at: early) > limit, height(at: late) <= limit {
            light = early
            dark = late
        }
        while abs(light - dark) > 1 {
            let middle = (light + dark) / 2
            if height(at: middle) > limit { light = middle } else { dark = middle }
        }
        return .at(Instant(seconds: max(light, dark)))
    }

    /// When the event happens or, if it does not, where it was headed on the last day that had one.
    func limit(of event: SunEvent, given crossing: Crossing) -> Instant {
        switch crossing {
        case .at(let instant): instant
        case .staysAbove: midnight(before: event.isRising)
        case .staysBelow: noon
        }
    }

    /// When the event would be if the sun stood still among the stars at `seconds`. It only shortens the search.
    private func estimate(_ event: SunEvent, near seconds: Int) -> Int {
        let (declination, lead) = Self.sun(at: Double(seconds))
        let latitude = position.lat * .pi / 180
        let cosine =
            (sin(event.altitude * .pi / 180) - sin(latitude) * sin(declination)) / (cos(latitude) * cos(declination))
        guard abs(cosine) < 1 else { return seconds }
        return Int(
            (Double(index) + 0.5) * 86400 - position.lon * 240 - lead + acos(cosine) / .pi
                * (event.isRising ? -43200 : 43200))
    }

    private var noon: Instant { transit(Double(index) + 0.5) }

    private func midnight(before: Bool) -> Instant { transit(Double(before ? index : index + 1)) }

    /// When true solar time reads `days` since 1970.
    private func transit(_ days: Double) -> Instant {
        let mean = days * 86400 - position.lon * 240
        return Instant(seconds: Int((mean - Self.sun(at: mean).lead).rounded()))
    }

    /// The sine of the sun's altitude.
    private func height(at seconds: Int) -> Double {
        let (declination, lead) = Self.sun(at: Double(seconds))
        let hourAngle = ((Double(seconds) + position.lon * 240 + lead) / 43200 - 1) * .pi
        let latitude = position.lat * .pi / 180
        return sin(latitude) * sin(declination) + cos(latitude) * cos(declination) * cos(hourAngle)
    }

    /// The declination in radians, and how many seconds true solar time is ahead of mean time.
    private static func sun(at seconds: Double) -> (declination: Double, lead: Double) {
        let radians = Double.pi / 180
        let days = seconds / 86400 - 10957.5
        let meanLongitude = (280.460 + 0.9856474 * days) * radians
        let anomaly = (357.528 + 0.9856003 * days) * radians
        let longitude = meanLongitude + (1.915 * sin(anomaly) + 0.020 * sin(2 * anomaly)) * radians
        let tilt = (23.439 - 0.0000004 * days) * radians
        let ascension = atan2(cos(tilt) * sin(longitude), cos(longitude))
        let lead = (meanLongitude - ascension).remainder(dividingBy: 2 * .pi)
        return (asin(sin(tilt) * sin(longitude)), lead / .pi * 43200)
    }
}
