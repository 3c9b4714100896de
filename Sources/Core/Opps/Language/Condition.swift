import Bus
import Notation

/// A WHEN, parsed.
package indirect enum Condition: Sendable, Equatable {
    package enum Extent: String, CaseIterable, Sendable {
        case throughout = "for the next"
        case within = "within the next"

        func join(_ left: Truth, _ right: Truth) -> Truth { self == .within ? max(left, right) : min(left, right) }
    }

    case clock(ClockTest)
    case weather(WeatherTest)
    case calendar(CalendarTest)
    case place(PlaceTest)
    case field(FieldTest)
    case nearby(NearbyTest)
    case open(place: String)
    case focusing
    case onBreak
    case done(within: Span)

    case not(Condition)
    case all([Condition])
    case any([Condition])
    case forTheLast(Condition, Span)
    case ahead(Condition, Extent, Span)

    var children: [Condition] {
        switch self {
        case .not(let inner), .forTheLast(let inner, _), .ahead(let inner, _, _): [inner]
        case .all(let parts), .any(let parts): parts
        case .clock, .weather, .calendar, .place, .field, .nearby, .open, .focusing, .onBreak, .done: []
        }
    }

    /// This condition and everything in it, each after its own parts.
    package var flattened: [Condition] { children.flatMap(\.flattened) + [self] }

    /// How long a moment is true.
    static let momentLength = Span.seconds(60)

    var isMoment: Bool {
        switch self {
        case .clock(.at), .calendar(.event), .place(.arriving), .place(.leaving): true
        case .field(let test): test.offset != nil
        default: false
        }
    }

    var usesWeather: Bool { if case .weather = self { true } else { children.contains(where: \.usesWeather) } }

    /// The sensor whose readings a single test uses.
    package var sensor: String? {
        switch self {
        case .weather: Topic.weather
        case .calendar: "calendar"
        case .place: Topic.location
        case .field(let test): Topic.sensor(of: test.topic)
        case .nearby(let test): Topic.sensor(of: test.topic)
        default: nil
        }
    }

    package var namedPlaces: [String] {
        flattened.compactMap { part in
            if case .open(let name) = part { return name }
            return if case .place(let test) = part, case .named(let name) = test.spot { name } else { nil }
        }
    }
}

package enum ClockTest: Sendable, Equatable {
    case after(TimeOfDay)
    case before(TimeOfDay)
    case between(TimeOfDay, TimeOfDay)
    case at(TimeOfDay)
    case on([DayPattern])
    case every(days: Int, from: Day)
    case daylight
    case dark

    package var needsSun: Bool {
        switch self {
        case .after(let time), .before(let time), .at(let time): time.sunEvent != nil
        case .between(let start, let end): start.sunEvent != nil || end.sunEvent != nil
        case .daylight, .dark: true
        case .on, .every: false
        }
    }
}

package enum TimeOfDay: Sendable, Equatable {
    case clock(sinceMidnight: Span)
    case sun(SunEvent, offset: Span)

    static let midnight = clock(sinceMidnight: .zero)

    var sunEvent: SunEvent? { if case .sun(let event, _) = self { event } else { nil } }
}

package enum WeatherTest: Sendable, Equatable {
    package enum Kind: String, CaseIterable, Sendable { case clear, cloudy, foggy, sunny, dry, raining, snowing }

    case looks(Kind)
    case temperature(Comparison, Measure<TemperatureUnit>)
    case wind(Comparison, Measure<SpeedUnit>)
}

package enum Comparison: String, CaseIterable, Sendable {
    case above, below

    func holds(_ value: Double, _ limit: Double) -> Bool { self == .above ? value > limit : value < limit }
}

package enum CalendarTest: Sendable, Equatable {
    package enum Edge: String, CaseIterable, Sendable { case begins, ends }

    case busy
    /// Plain `free` has a length of zero.
    case free(for: Span)
    case during(title: String)
    case event(title: String?, Edge, lead: Span)
}

package enum PlaceTest: Sendable, Equatable {
    package enum Spot: Sendable, Equatable {
        case named(String)
        case point(Coordinate)
    }

    case near(Spot)
    case within(Measure<LengthUnit>, of: Spot)
    case arriving(Spot)
    case leaving(Spot)

    var spot: Spot {
        switch self {
        case .near(let spot), .within(_, let spot), .arriving(let spot), .leaving(let spot): spot
        }
    }
}

/// A test of one field of any state topic.
package struct FieldTest: Sendable, Equatable {
    package enum Expectation: Sendable, Equatable {
        case compares(Comparison, Double)
        case equals(JSON)
        /// The field is a time, and this is the moment so long after it.
        case comes(offset: Span)
        /// The field is a friend's `Availability`, and nothing in it overlaps so long ahead.
        case free(for: Span)
    }

    package var topic: String
    package var field: String
    package var expectation: Expectation

    /// Whether its value changes with the time alone.
    var isTimed: Bool { if case .free = expectation { true } else { offset != nil } }
    var friend: String { Topic.name(in: topic, after: Topic.friendPrefix) ?? topic }
    var offset: Span? { if case .comes(let offset) = expectation { offset } else { nil } }
}
