import Bus
import Daemon
import Opps
import Settings
import Text

/// What the user has still to set up before a condition can be anything but unknown.
package enum MissingSetup: Equatable {
    case location, calendar, weatherPosition, sunPosition
    case publisher(topic: String)
    /// The weather provider does not give this number, or does not give it here.
    case weatherField(WeatherField, provider: WeatherService)
    /// A plugin that is not set up, with the keys or the command that would do it.
    case plugin(name: String, keys: String, command: String?)

    /// Nil if the readings that it needs are there, or on their way.
    package init?(for leaf: Leaf, in engine: Engine, config: Config) {
        let missing = leaf.inputs(among: engine.places).lazy.compactMap { Self(for: $0, in: engine, config: config) }
        guard let first = Self(forFieldOf: leaf, in: engine, config: config) ?? missing.first else { return nil }
        self = first
    }

    /// A reading that has the number shows that it comes from somewhere, whatever the provider is.
    private init?(forFieldOf leaf: Leaf, in engine: Engine, config: Config) {
        guard let field = leaf.weatherField, let provider = try? config.value(.weatherProvider) else { return nil }
        let isKnown = engine.hasNumber(for: leaf)
        guard
            provider.lackingFields.contains(field)
                ? isKnown != true : provider.patchyFields.contains(field) && isKnown == false
        else { return nil }
        self = .weatherField(field, provider: provider)
    }

    /// Says what a provider lacks, and which one has it.
    package static func words(for field: WeatherField, lackedBy provider: WeatherService) -> String {
        provider.lackingFields.contains(field)
            ? tr("\(provider.title) does not give \(field.noun), but Open-Meteo does.")
            : tr("\(provider.title) does not give \(field.noun) for this place or time, but Open-Meteo does.")
    }

    private init?(for input: Input, in engine: Engine, config: Config) {
        func hasReading(_ matches: (String) -> Bool) -> Bool {
            engine.readings.contains { matches($0.key) && $0.value.isFresh(at: engine.now ?? .never) }
        }
        var knowsLocation: Bool { config.given(Setting.location) != nil || hasReading { $0 == Topic.location } }
        var knowsArea: Bool { knowsLocation || engine.places.named(Place.homeName) != nil }
        switch input {
        case .fence, .position:
            guard !knowsLocation else { return nil }
            self = .location
        case .trips:
            guard !knowsArea else { return nil }
            self = .location
        case .calendars:
            guard config.calendars.isEmpty, !hasReading({ $0.hasPrefix(Topic.calendarPrefix) }) else { return nil }
            self = .calendar
        case .weather(let site), .forecast(let site, _):
            guard site == .here, !knowsArea, config.given(Setting.weatherPlace) == nil,
                !hasReading({ $0 == Topic.weather })
            else {
                return nil
            }
            self = .weatherPosition
        case .sun:
            guard !knowsArea else { return nil }
            self = .sunPosition
        case .reading(let topic), .timetable(let topic):
            guard !hasReading({ $0 == topic }) else { return nil }
            guard let plugin = config.plugins.publisher(of: topic) ?? config.plugins[Topic.sensor(of: topic)] else {
                self = .publisher(topic: topic)
                return
            }
            guard !config.isSetUp(plugin) else { return nil }
            self = .plugin(name: plugin.name, keys: plugin.activatingKeys, command: plugin.setUpCommand)
        case .clock, .holidays, .openingHours, .pomodoro, .answers:
            return nil
        }
    }
}
