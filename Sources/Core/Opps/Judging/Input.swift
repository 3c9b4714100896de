import Bus

/// Something that a condition's value depends on.
package enum Input: Sendable, Equatable {
    /// The time of day or the date.
    case clock
    /// The times of these events of the sun, which need a rough position.
    case sun([SunEvent])
    /// The present weather, and the forecast for other times.
    case weather(WeatherSite)
    /// The forecast alone, from so long ago.
    case forecast(WeatherSite, past: Span)
    case calendars
    /// The all-day events of the calendars that are marked as holidays. Any other day is none, so it is never unknown.
    case holidays
    /// Whether the user is inside a circle.
    case fence(FenceArea)
    /// The user's exact position, so that every fix is news.
    case position
    /// How long it takes to get to the events that are somewhere. That can be estimated with no reading at all.
    case trips
    /// The opening hours of the user's place with this name.
    case openingHours(place: String)
    /// The reading of a topic. It tells only of the present, unless it has `foreseen`.
    case reading(topic: String)
    /// The reading of a topic that tells of other times too, as the start of a concert does.
    case timetable(topic: String)
    case pomodoro
    /// When the Opp was last accepted.
    case answers

    /// Whether it is known for any time, with no sensor running.
    var needsNoReading: Bool {
        switch self {
        case .clock, .holidays, .sun, .openingHours: true
        case .weather, .forecast, .calendars, .fence, .position, .trips, .reading, .timetable, .pomodoro, .answers:
            false
        }
    }

    /// Whether the coming windows can always tell what it will be. For a plugin's reading that depends on the reading.
    package var isForeseen: Bool {
        switch self {
        case .clock, .holidays, .sun, .openingHours, .weather, .forecast, .calendars, .trips, .answers: true
        case .fence, .position, .reading, .timetable, .pomodoro: false
        }
    }

    /// Whether it changes by a schedule that the user has a say in.
    var isSchedule: Bool {
        switch self {
        case .clock, .holidays, .sun, .openingHours, .calendars: true
        case .weather, .forecast, .fence, .position, .trips, .reading, .timetable, .pomodoro, .answers: false
        }
    }

    /// The topic that carries it. For the calendars, that is the start of their topics.
    var topic: String? {
        switch self {
        case .sun, .openingHours, .fence, .position, .trips: Topic.location
        case .weather(let site): site.weatherTopic
        case .forecast(let site, _): site.forecastTopic
        case .calendars: Topic.calendarPrefix
        case .reading(let topic), .timetable(let topic): topic
        case .clock, .holidays, .pomodoro, .answers: nil
        }
    }

    /// The sensor without which it is unknown.
    package var sensor: String? {
        switch self {
        case .weather, .forecast, .calendars, .fence, .position, .reading, .timetable: topic.map(Topic.sensor)
        case .clock, .holidays, .sun, .openingHours, .trips, .pomodoro, .answers: nil
        }
    }

    /// The user's place that it names.
    var placeName: String? {
        switch self {
        case .fence(let area): if case .named(let name) = area.spot { name } else { nil }
        case .openingHours(let name): name
        case .weather(let site), .forecast(let site, _): site.place
        case .clock, .holidays, .sun, .calendars, .position, .trips, .reading, .timetable, .pomodoro, .answers: nil
        }
    }

    /// Nil unless it is the weather or its forecast.
    package var weatherSite: WeatherSite? {
        if case .forecast(let site, _) = self { return site }
        return if case .weather(let site) = self { site } else { nil }
    }
}

/// Which new readings of a topic can change a condition. The index uses it to pass over the Opps that cannot change.
enum Trigger {
    case everyReading
    /// The readings that give the condition another value. Its verdict must depend on nothing but that one reading.
    case changeOfValue
    /// The readings in which a number has passed a limit.
    case crossing(field: String, limit: Double)
}

extension Topic {
    /// The sensors that the core has itself.
    package static let coreSensors = [weather, calendarSensor, location]
    package static let calendarSensor = "calendar"

    private static let sources =
        Condition.kinds.compactMap { $0.source }
        + [forecast, weatherAtPrefix, forecastAtPrefix].map { (topicPrefix: $0, sensor: weather) }

    /// The sensor that a topic belongs to, which is the NAME of `demand/NAME` and `status/NAME`.
    package static func sensor(of topic: String) -> String {
        let source = sources.first { prefix, _ in prefix.hasSuffix("/") ? topic.hasPrefix(prefix) : topic == prefix }
        return source?.sensor ?? String(topic.prefix { $0 != "/" })
    }
}
