import Bus
import Text

/// One topic, and how to get its reading.
package struct Source: Sendable {
    package let topic: String
    /// It differs whenever the reading would be of something else.
    let identity: String
    let interval: Span
    /// How long a reading counts, if no newer one can be had.
    let life: Span
    package var isLocal = false
    /// Whether its values change at whole intervals of the clock, as hourly ones do. It is then read just after each.
    package var isOnTheClock = false
    /// It may block. It is given the last reading, if there was one.
    let read: @Sendable (_ previous: JSONObject?) throws -> JSONObject

    package init(
        _ topic: String, of subject: String, every interval: Span, lasting life: Span,
        read: @escaping @Sendable (JSONObject?) throws -> JSONObject
    ) {
        self.topic = topic
        identity = "\(topic) \(subject)".fingerprint
        self.interval = interval
        self.life = life
        self.read = read
    }

    /// How long after a reading that was taken at `time` the next is due.
    func wait(after time: Instant) -> Span {
        guard isOnTheClock else { return interval }
        // The seconds that are added keep installations from asking all at once.
        return .seconds(interval.seconds - time.seconds % interval.seconds + .random(in: 2...50))
    }
}
