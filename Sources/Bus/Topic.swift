/// The topics that the core programs know. docs/bus.md describes each.
package enum Topic {
    package static let maximumBytes = 1024

    // Every line is compared with these three, which other modules can then do without a call.
    @inlinable package static var location: String { "location" }
    @inlinable package static var weather: String { "weather" }
    @inlinable package static var forecast: String { "forecast" }
    package static let weatherAtPrefix = "weather-at/"
    package static let forecastAtPrefix = "forecast-at/"
    package static let airQuality = "air-quality"
    package static let routing = "routing"
    package static let places = "places"
    package static let pomodoro = "pomodoro"
    package static let calendarPrefix = "calendar/"
    package static let nearbyPrefix = "nearby/"
    package static let friendPrefix = "friend/"
    package static let statusPrefix = "status/"
    package static let evaluatorStatus = statusPrefix + "evaluator"
    package static let replyPrefix = "reply/"
    package static let demandPrefix = "demand/"

    package static let alert = "alert"
    package static let tick = "tick"
    package static let answer = "do/answer"
    package static let delivered = "do/delivered"
    package static let resend = "do/resend"
    package static let withdraw = "do/withdraw"
    package static let takeSnapshot = "do/snapshot"

    package static let reload = "do/reload"
    package static let save = "do/save"
    package static let refresh = "do/refresh"
    package static let clearHistory = "do/history/clear"
    package static let restore = "do/restore"

    package static let subscribe = "bus/subscribe"
    package static let synced = "bus/synced"
    package static let will = "bus/will"
    package static let claim = "bus/claim"
    package static let claimed = "bus/claimed"
    package static let error = "bus/error"
    package static let snapshot = "bus/snapshot"
    package static let away = "bus/away"
    package static let gap = "bus/gap"

    /// The `source` of lines that a mock publishes.
    package static let mockSource = "mock"

    /// Events pass by. Every other topic is state, of which the newest line counts.
    package static func isEvent(_ topic: String) -> Bool {
        // Every line is asked this, and most topics are told apart by their first letter.
        switch topic.utf8.first {
        case UInt8(ascii: "a"): topic == alert
        case UInt8(ascii: "b"): topic.hasPrefix("bus/")
        case UInt8(ascii: "d"): topic.hasPrefix("do/")
        case UInt8(ascii: "r"): topic.hasPrefix(replyPrefix)
        case UInt8(ascii: "t"): topic == tick
        default: false
        }
    }

    /// Whether it is a reading that the built-in sensors publish.
    package static func isCore(_ topic: String) -> Bool {
        topic == location || topic == weather || topic == forecast || topic.hasPrefix(calendarPrefix)
    }

    /// What follows `prefix` in a topic such as `calendar/work`.
    package static func name(in topic: String, after prefix: String) -> String? {
        topic.utf8.starts(with: prefix.utf8) ? String(topic.utf8.dropFirst(prefix.utf8.count)) : nil
    }
}
