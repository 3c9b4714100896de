/// Where weather is for: the user's own position, or one of their places.
package struct WeatherSite: Sendable, Hashable {
    package static let here = WeatherSite(place: nil)

    /// The place's name in lower case.
    package let place: String?
    package let weatherTopic: String
    package let forecastTopic: String

    package init(place name: String?) {
        place = name?.lowercased()
        weatherTopic = place.map { Topic.weatherAtPrefix + $0 } ?? Topic.weather
        forecastTopic = place.map { Topic.forecastAtPrefix + $0 } ?? Topic.forecast
    }

    /// Nil for a topic that carries neither weather nor a forecast.
    package init?(topic: String) {
        let name =
            Topic.name(in: topic, after: Topic.weatherAtPrefix) ?? Topic.name(in: topic, after: Topic.forecastAtPrefix)
        guard name != nil || topic == Topic.weather || topic == Topic.forecast else { return nil }
        self.init(place: name)
    }
}
