import Bus
import Client
import Daemon
import Linux
import Settings
import Text

/// What a mock says, and when.
struct MockScript {
    struct Step {
        let delay: Duration
        let original: Reading

        /// The line as if it were said now: the times in its data keep their distance from `at`.
        func line(at now: Timestamp) -> Line {
            var line = original.line
            let shift = now.instant - original.time.instant
            line.at = now
            line.received = nil
            line.source = Topic.mockSource
            line.data = line.data.map { Self.shifted($0, by: shift) }
            return line
        }

        private static func shifted(_ object: JSONObject, by shift: Span) -> JSONObject {
            func shifted(_ value: JSON) -> JSON {
                switch value {
                case .string(let text): Timestamp(text).map { ($0.instant + shift).json } ?? value
                case .array(let elements): .array(elements.map(shifted))
                case .object(let inner): .object(Self.shifted(inner, by: shift))
                case .null, .bool, .number: value
                }
            }
            return JSONObject(members: object.members.map { JSONObject.Member(key: $0.key, value: shifted($0.value)) })
        }
    }

    let sensor: String
    /// The filters for the sensor's topics.
    let topics: [String]
    private(set) var steps: [Step] = []

    init(_ arguments: Arguments, session: Session) throws {
        let name = arguments.operands[0]
        let typed = name.hasPrefix("sensor-") ? String(name.dropFirst("sensor-".count)) : name
        let site = typed.hasPrefix(Topic.weatherAtPrefix) || typed == Topic.weather ? WeatherSite(topic: typed) : nil
        sensor = site?.weatherTopic ?? typed
        guard !sensor.isEmpty, !Topic.isEvent(sensor + "/"), !Topic.isEvent(sensor),
            !sensor.contains(where: "#+".contains)
        else {
            throw arguments.wrong(tr("\"\(sensor)\" is not a sensor's topic"))
        }
        topics = [sensor + "/#"] + [site?.forecastTopic].compactMap(\.self)
        let values = Array(arguments.operands.dropFirst())
        let speed = try arguments.value("--speed") { text in
            guard let speed = Double(text), (0.001...1e9).contains(speed) else {
                throw text.json.isNot(tr("a speed above 0"))
            }
            return speed
        }
        let isFile =
            values.count == 1
            && (Files.exists(values[0]) && !Files.isFolder(values[0]) || values[0].hasSuffix(".jsonl"))
        if let log = arguments["--log"] ?? (isFile ? values[0] : nil) {
            steps = try read(log: log, speed: speed ?? 1)
            return
        }
        guard !values.isEmpty else { throw arguments.wrong(tr("give VALUES or --log FILE")) }
        do {
            let topic = sensor + "/" == Topic.calendarPrefix ? Topic.calendarPrefix + Topic.mockSource : sensor
            let line = try Line(at: .now, topic: topic, data: data(from: values, session: session), ttlSeconds: .max)
            steps = [try Step(delay: .zero, original: Reading(line))]
        } catch {
            throw arguments.wrong("\(error)")
        }
    }

    private func read(log path: String, speed: Double) throws -> [Step] {
        let filters = try topics.map(TopicFilter.init)
        var reader = try LineReader(log: Files.openArgument(path), named: path)
        var steps: [Step] = []
        while !reader.isAtEnd {
            for frame in try reader.read() {
                do {
                    let line = try frame.line()
                    guard filters.match(line.topic) else { continue }
                    let reading = try Reading(line)
                    let first = steps.first?.original.time ?? reading.time
                    let seconds =
                        Double((reading.time.instant - first.instant).seconds) + Double(
                            reading.time.nanoseconds - first.nanoseconds) / 1e9
                    steps.append(Step(delay: .seconds(min(seconds / speed, 1e9)), original: reading))
                } catch {
                    Console.complain(tr("line \(frame.number): \(error)"))
                }
            }
        }
        guard !steps.isEmpty else { throw Fault(tr("\(path) has no lines of \(sensor)")) }
        return steps
    }

    private func data(from values: [String], session: Session) throws -> JSONObject {
        if values.count == 1, values[0].hasPrefix("{") { return try JSONObject(json: JSON(parsing: values[0])) }
        var data: JSONObject = [:]
        for value in values {
            let parts = value.split(separator: "=", maxSplits: 1).map(String.init)
            if parts.count == 2 {
                try checkField(parts[0])
                data[parts[0]] = (try? JSON(parsing: parts[1])) ?? .string(parts[1])
            } else if sensor == Topic.location {
                data = try data + Whereabouts(value).position(among: session.places()).data
            } else if (sensor + "/").hasPrefix(Topic.calendarPrefix), ["free", "busy"].contains(value) {
                let span = Interval(from: session.now, to: session.now + .days(365))
                let event = Agenda.Event(
                    id: nil, title: "Mock event", start: span.from, end: span.to, isAllDay: false, isBusy: true)
                data = Agenda(span: span, events: value == "busy" ? [event] : []).data
            } else {
                throw value.json.isNot(tr("FIELD=VALUE or a log file"))
            }
        }
        guard sensor.hasPrefix(Topic.nearbyPrefix) else { return data }
        let engine = try session.engine()
        let here =
            try engine.reading(Topic.location)?.line.data.map(Coordinate.init(data:))
            ?? Whereabouts.place(Place.homeName).position(among: engine.places)
        return try Nearby(centre: here, reach: .metres(4e7), spots: [Nearby.Spot(data: here.data + data)], credit: nil)
            .data
    }

    /// The bus lets unknown fields pass, so a misspelt one would silently leave its condition unknown.
    private func checkField(_ name: String) throws {
        let fields = WeatherField.allCases.map(\.rawValue) + ["sky", "precipitation", "daylight", "description"]
        guard sensor == WeatherSite(topic: sensor)?.weatherTopic, !fields.contains(name) else { return }
        throw Fault(tr("the weather has no field \"\(name)\"\(name.hint(among: fields))"))
    }
}
