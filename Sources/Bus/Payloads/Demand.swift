/// The data of `demand/NAME`: what the Opps need of a sensor. The data is null when they need nothing.
package struct Demand: Sendable, Equatable, Payload {
    /// The longest time from one reading to the next.
    package var every: Span
    /// For the weather, this says how far back the forecast's periods should reach.
    package var past: Span?
    /// Which of the sensor's topics are used. The weather has them only when a place's weather is.
    package var topics: [String]?
    /// For the calendar, this asks for the positions of events to be looked up.
    package var wantsPositions = false
    /// For routing, these are the next events that the user must leave for.
    package var destinations: [Destination]?

    package init(every: Span, past: Span? = nil, topics: [String]? = nil) {
        self.every = every
        self.past = past
        self.topics = topics
    }

    package init(data: JSONObject) throws {
        try self.init(
            every: max(data.required("every_s"), .seconds(1)), past: data.optional("past_s"),
            topics: data.optional("topics"))
        wantsPositions = data["positions"] == true
        destinations = try data.optional("destinations")
    }

    package var data: JSONObject {
        JSONObject([
            "every_s": every, "past_s": past, "topics": topics, "positions": wantsPositions ? true : nil,
            "destinations": destinations,
        ])
    }

    /// If the location is needed at least this often, the receiver stays on, since a fix takes it about as long.
    package static let continuous = Span.seconds(30)
}

extension Demand {
    /// Nil if no site is wanted.
    package init?(weatherAt sites: Set<WeatherSite>, every: Span, past: Span) {
        guard !sites.isEmpty else { return nil }
        let topics = sites == [.here] ? nil : sites.map(\.weatherTopic).sorted()
        self.init(every: every, past: past > .zero ? past : nil, topics: topics)
    }

    /// The sites that a demand for the weather is for.
    package var weatherSites: [WeatherSite] { topics?.compactMap(WeatherSite.init(topic:)) ?? [.here] }
}
