/// A state line whose data has been checked against its topic. It is large and never changes, so it is shared.
package final class Reading: Sendable, Equatable {
    package enum Content: Sendable, Equatable {
        case withdrawn
        case location(Fix)
        indirect case weather(Weather)
        case forecast(Forecast)
        case calendar(Agenda)
        indirect case nearby(Nearby)
        /// A plugin's own fields, which are in the line.
        case other
        /// The same, with the periods that it foresees.
        case foreseen([ForeseenPeriod])
    }

    private static let fixLife = Span.hours(12)

    package let line: Line
    package let content: Content
    package let time: Timestamp
    /// The first second at which it no longer counts.
    package let staleAt: Instant

    package init(_ line: Line) throws {
        guard let time = line.effectiveTime else { throw Fault("\"at\" is missing") }
        self.time = time
        content = try line.data.map { try Self.content(of: $0, on: line.topic) } ?? .withdrawn
        let ownLimit: Instant =
            switch content {
            case .location: time.instant + Self.fixLife
            case .forecast: time.instant + .hours(12)
            case .weather: time.instant + .minutes(90)
            case .calendar(let agenda): agenda.span.to
            case .withdrawn, .nearby, .other, .foreseen: .never
            }
        staleAt = line.ttl.map { time.instant + $0 } ?? ownLimit
        self.line = line
    }

    private static func content(of data: JSONObject, on topic: String) throws -> Content {
        do {
            switch topic {
            case Topic.location: return try .location(Fix(data: data))
            case Topic.weather: return try .weather(Weather(data: data))
            case Topic.forecast: return try .forecast(Forecast(data: data))
            case _ where topic.hasPrefix(Topic.weatherAtPrefix): return try .weather(Weather(data: data))
            case _ where topic.hasPrefix(Topic.forecastAtPrefix): return try .forecast(Forecast(data: data))
            case _ where topic.hasPrefix(Topic.calendarPrefix): return try .calendar(Agenda(data: data))
            case _ where topic.hasPrefix(Topic.nearbyPrefix): return try .nearby(Nearby(data: data))
            default: return ForeseenPeriod.all(in: data).map(Content.foreseen) ?? .other
            }
        } catch {
            throw Fault("\(topic): \(error)")
        }
    }

    package static func == (left: Reading, right: Reading) -> Bool { left === right || left.line == right.line }

    /// The withdrawal of a topic's reading.
    package init(withdrawing topic: String, at time: Timestamp) {
        line = Line(at: time, topic: topic, data: nil)
        content = .withdrawn
        self.time = time
        staleAt = .never
    }

    package var topic: String { line.topic }

    package var isWithdrawn: Bool { if case .withdrawn = content { true } else { false } }
    package var foreseen: [ForeseenPeriod]? { if case .foreseen(let periods) = content { periods } else { nil } }

    package var isMock: Bool { line.source == Topic.mockSource }

    package func isFresh(at now: Instant) -> Bool { now < staleAt && !isWithdrawn }
}

extension Reading: JSONValue {
    package convenience init(json: JSON) throws { try self.init(Line(json: json)) }
    package var json: JSON { line.json }
}
