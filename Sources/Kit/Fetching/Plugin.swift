import Bus
import Daemon
import HTTP
import Sensing
import Settings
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

/// All that a sensor which fetches has to say for itself. The runner adds demand, back-off, a cache and a status.
package struct Plugin {
    package struct Context {
        package let config: Config
        /// The user's last known location, or else home.
        package let position: Coordinate?
        /// The topics that Opps use.
        package let wanted: [String]

        var places: Places = []

        /// Where the weather is for: the setting `weather.place`, or else `position`.
        package var weatherPosition: Coordinate? {
            get throws { try config.optional(.weatherPlace)?.position(among: places) ?? position }
        }

        package var timeout: Span { (try? config.value(.httpTimeout)) ?? .seconds(20) }
    }

    let name: String
    private let program: BundledProgram
    /// What to tell one who has not set it up.
    let hint: String
    let sources: (Context) throws -> [Source]
    /// Says how to answer a `do/NAME/…` line. That work may block.
    package var answer: (Line, Context) throws -> (@Sendable () throws -> JSONObject)? = { _, _ in nil }

    /// `checked` are the settings that its manifest marks as checked.
    package init(
        _ name: String, checking checked: [any AnySetting] = [], hint: String,
        sources: @escaping (Context) throws -> [Source]
    ) {
        self.name = name
        program = BundledProgram(of: name, checking: checked)
        self.hint = hint
        self.sources = sources
    }

    package static let flags: [Usage.Flag] = [
        .bus, .init("--once", "print each reading and stop"),
        .isSetUp, .checkSetting,
    ]

    /// `wanted` and `position` are from its flags, for when it is not on the bus.
    package func run(_ arguments: Arguments, wanted: [String] = [], position: Coordinate? = nil) throws {
        try program.answerQuestions(in: arguments)
        guard arguments.has("--once") else {
            return try SensorRunner.run(name: name, bus: arguments.bus, topics: [Topic.location, "do/\(name)/#"]) {
                try FetchingSensor(self, service: $0, uplink: $1, wanted: wanted, position: position)
            }
        }
        let all = try sources(Context(config: Config(Paths()), position: position, wanted: wanted))
        guard !all.isEmpty else { throw Fault(hint) }
        var hasFailed = false
        for source in all {
            do { try Console.print(line(of: source, source.read(nil), readAt: Timestamp.now.instant)) } catch {
                Console.log("\(source.topic): \(error)")
                hasFailed = true
            }
        }
        if hasFailed { throw Exit(.failed) }
    }

    /// It is stamped now, since it must be its topic's newest even when it comes from the cache.
    func line(of source: Source, _ data: JSONObject, readAt time: Instant) -> Line {
        let now = Timestamp.now
        return Line(
            at: now, topic: source.topic, data: data, ttlSeconds: (time + source.life - now.instant).seconds,
            source: "sensor-" + name)
    }
}

extension Request {
    /// The reply, if the server says that all is well. `respite` is the least to wait after any other answer.
    package func success(respite: Span = .zero) throws -> Response {
        try checked(HTTPClient.fetch(self), respite: respite)
    }

    private func checked(_ response: Response, respite: Span) throws -> Response {
        guard !response.isSuccess else { return response }
        let hint = [
            401: "; it refuses the key", 403: "; it refuses us", 404: "; there is no such page",
            429: "; its rate limit is reached",
        ]
        let wait = max(respite, response.wait)
        throw RetryableError("\(host) answered HTTP \(response.status)\(hint[response.status] ?? "")", wait: wait)
    }

    /// What `read` makes of the reply. Anything wrong with that is put down to the server.
    package func json<Value>(in response: Response? = nil, _ read: (JSON) throws -> Value) throws -> Value {
        let text = try checked(response ?? HTTPClient.fetch(self), respite: .zero).text
        do { return try read(JSON(parsing: text)) } catch let fault as Fault {
            throw Fault("\(host) sent a garbled reply: \(fault)")
        }
    }
}
