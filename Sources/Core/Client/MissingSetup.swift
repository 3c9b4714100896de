import Bus
import Daemon
import Opps
import Settings

/// What the user has still to set up before a test can be anything but unknown.
package enum MissingSetup: Equatable {
    case location, calendar, weatherPosition, sunPosition
    case publisher(topic: String)
    case plugin(BundledPlugin)

    /// Nil if the readings that it needs are there, or on their way.
    package init?(for test: Condition, in engine: Engine, config: Config) {
        func hasReading(_ matches: (String) -> Bool) -> Bool {
            engine.readings.contains { matches($0.key) && $0.value.isFresh(at: engine.now ?? .never) }
        }
        var knowsLocation: Bool { config.given(Setting.location) != nil || hasReading { $0 == Topic.location } }
        var knowsArea: Bool { knowsLocation || engine.places.named(Place.homeName) != nil }
        switch test {
        case .place where !knowsLocation, .nearby where !knowsLocation: self = .location
        case .calendar where config.calendars.isEmpty && !hasReading { $0.hasPrefix(Topic.calendarPrefix) }:
            self = .calendar
        case .weather
        where !knowsArea && config.given(Setting.weatherPlace) == nil && !hasReading { $0 == Topic.weather }:
            self = .weatherPosition
        case .clock(let test) where test.needsSun && !knowsArea: self = .sunPosition
        case .field, .nearby:
            guard let topic = test.topics.last, !hasReading({ $0 == topic }) else { return nil }
            guard let plugin = BundledPlugin(rawValue: Topic.sensor(of: topic)), plugin.program.hasPrefix("sensor-")
            else {
                self = .publisher(topic: topic)
                return
            }
            guard !plugin.isSetUp(in: config) else { return nil }
            self = .plugin(plugin)
        default: return nil
        }
    }
}
