import Bus
import Opps
import Text

/// How one process or sensor is doing.
package struct Health {
    package let name: String
    /// Nil for a plugin that publishes readings but no status.
    package let status: Status?
    let reading: Reading?
    let settings: EngineSettings
    let now: Instant

    private var age: Span? { reading.map { max(now - $0.time.instant, .zero) } }
    private var isStale: Bool? { reading.map { !$0.isFresh(at: now) } }

    package var ageText: String? { age.map { isStale == true ? tr("stale") : tr("\($0.roundedToMinutes.spoken) ago") } }

    package var data: JSONObject {
        JSONObject(["name": name]) + (status?.data ?? [:])
            + JSONObject(["reading_at": reading?.time.instant, "age_s": age, "stale": isStale])
    }

    package var detail: String {
        func time(_ instant: Instant) -> String { settings.zone.time(instant, seenFrom: now) }
        var parts = [status?.detail, status?.retryAt.map { tr("next try \(time($0))") }]
        if let error = status?.lastError, status?.state != .failing {
            parts.append(tr("last error\(status?.lastErrorAt.map { " \(time($0))" } ?? ""): \(error)"))
        }
        if case .weather(let weather) = reading?.content, isStale == false {
            let place = reading.flatMap { WeatherSite(topic: $0.topic)?.place }
            let facts = [
                place, weather.celsius.map(settings.units.temperature), weather.description ?? weather.sky?.rawValue,
            ]
            parts.insert(facts.compactMap { $0 }.joined(separator: ", "), at: 0)
            if weather.credit != status?.detail { parts.append(weather.credit) }
        }
        return parts.compactMap { $0 }.filter { !$0.isEmpty }.joined(separator: "; ")
    }
}

extension Session {
    /// The hub's first.
    package func health() throws -> [Health] {
        let engine = try engine()
        let retained = try? Connection(path: bus).sync(topics: ["#"])
        var readings = engine.readings
        for reading in (retained ?? []).filter({ !Topic.isEvent($0.topic) }).compactMap({ try? Reading($0) }) {
            readings[reading.topic] = reading
        }
        let alive = Set((retained ?? []).compactMap { Topic.name(in: $0.topic, after: Topic.statusPrefix) })
        let core = ["evaluator", "notifier"] + Topic.coreSensors
        let publishers = readings.filter { !$0.value.isWithdrawn && $0.key != Topic.places }.keys.map(Topic.sensor)
        let expected = try core + config().activePlugins.map(\.name)
        let others = alive.union(publishers).union(expected).subtracting(core + ["status", Topic.pomodoro, "demand"])
            .sorted()
        let hub = Health(
            name: "hub", status: Status(retained == nil ? .stopped : .ok, bus), reading: nil, settings: engine.settings,
            now: now)
        return [hub]
            + (core + others).map { name in
                var status = readings[Topic.statusPrefix + name]?.line.data.flatMap { try? Status(data: $0) }
                if !alive.contains(name) { status = expected.contains(name) ? Status(.stopped) : nil }
                let own = readings.values.filter {
                    !$0.isWithdrawn && Topic.sensor(of: $0.topic) == name
                        && $0.topic != WeatherSite(topic: $0.topic)?.forecastTopic
                        && $0.topic != Topic.places
                }
                let newest = own.max {
                    ($0.time.instant, $0.topic == name ? 1 : 0) < ($1.time.instant, $1.topic == name ? 1 : 0)
                }
                return Health(
                    name: name, status: status, reading: newest, settings: engine.settings,
                    now: now)
            }
    }
}
