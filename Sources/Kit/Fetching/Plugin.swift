import Bus
import Daemon
import Sensing
import Settings
import Text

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
