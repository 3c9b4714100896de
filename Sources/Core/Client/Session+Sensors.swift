import Bus
import Opps
import Text

extension Session {
    /// Asks sensors that rest for a new reading, and waits a little for it. One that has a recent reading answers at once.
    /// `topics` tell a plugin which of its readings are wanted. Returns whether any reading may have come.
    @discardableResult
    package func freshen(_ sensors: Set<String>, topics: [String] = [], patience: Duration = .seconds(4)) -> Bool {
        let statuses = sensors.map { Topic.statusPrefix + $0 }
        // Without a hub there is nobody to ask, and the caller shows what is known.
        guard !sensors.isEmpty, let connection = try? Connection(path: bus),
            let retained = try? connection.sync(topics: sensors.count < 100 ? statuses : [Topic.statusPrefix + "+"])
        else { return false }
        let requests = retained.compactMap(Self.sensorThatAnswers).filter(sensors.contains).prefix(100).map { sensor in
            let own = topics.filter { Topic.sensor(of: $0) == sensor }
            let data = JSONObject(["sensor": sensor, "topics": own.isEmpty ? nil : own])
            return Line(topic: Topic.refresh, data: data, id: Line.newID())
        }
        // A hub that goes away in the middle may have passed on a reading first.
        let isNews = (try? Self.exchange(requests, over: connection, patience: patience)) ?? true
        if isNews { forget() }
        return isNews
    }

    /// The name in a status line, if that sensor would answer a `do/refresh` now.
    private static func sensorThatAnswers(_ line: Line) -> String? {
        guard let name = Topic.name(in: line.topic, after: Topic.statusPrefix),
            let status = try? Status(data: line.data ?? [:])
        else { return nil }
        if status.answersRefresh { return name }
        guard Topic.coreSensors.contains(name) else { return nil }
        // A new Opp sets off a fetch, which is worth waiting for. A first fix can take minutes.
        let isFetching = status.state == .waiting && name != Topic.location
        return isFetching || [.ok, .idle].contains(status.state) ? name : nil
    }

    /// Returns whether any of the replies tells of a new reading.
    private static func exchange(_ requests: [Line], over connection: Connection, patience: Duration) throws -> Bool {
        var awaited = Set(requests.compactMap(\.id).map { Topic.replyPrefix + $0 })
        guard !awaited.isEmpty else { return false }
        try connection.subscribe(to: Array(awaited))
        for request in requests { try connection.publish(request) }
        let deadline = ContinuousClock.now + patience
        var isNews = false
        while !awaited.isEmpty, let line = try connection.receive(timeout: deadline - .now) {
            if awaited.remove(line.topic) != nil, line.data?["fetched"] != false { isNews = true }
        }
        return isNews
    }

    /// Sends a command to the plugin that answers its topic, and returns the reply's data.
    package func askPlugin(_ command: Line, patience: Duration = .seconds(60)) throws -> JSONObject {
        var line = command
        let id = Line.newID()
        let sensor = Topic.sensor(of: Topic.name(in: command.topic, after: "do/") ?? "")
        line.id = id
        let connection = try connect()
        let status = try connection.sync(topics: [Topic.statusPrefix + sensor, Topic.replyPrefix + id]).first
        guard let status, status.data?["state"] != "stopped" else {
            throw Fault(tr("the plugin \"\(sensor)\" is not running"))
        }
        try connection.publish(line)
        let deadline = ContinuousClock.now + patience
        while let answer = try connection.receive(timeout: deadline - .now), answer.data?["state"] != "stopped" {
            guard answer.topic == Topic.replyPrefix + id, let data = answer.data else { continue }
            try Reply(data: data).check()
            return data
        }
        throw Fault(tr("the plugin \"\(sensor)\" did not answer"))
    }

    package func foreseeingEngine(patience: Duration = .seconds(4)) throws -> Engine {
        try engine(foreseeing: { $0.trackers.filter(\.isLive).map(\.opp) }, patience: patience)
    }

    /// The engine with readings that are fit for looking ahead at these Opps. Where the user is now is of no use for that.
    package func engine(
        foreseeing opps: (Engine) throws -> [Opp], withLocation: Bool = false, patience: Duration = .seconds(4)
    ) throws -> Engine {
        let opps = try opps(engine())
        let conditions = opps.flatMap(\.conditions)
        var sensors = Set(conditions.flatMap(\.sensors))
        if opps.contains(where: \.isPlanned) { sensors.insert(Topic.calendarSensor) }
        if !withLocation { sensors.remove(Topic.location) }
        freshen(sensors, topics: Set(conditions.flatMap(\.topics)).sorted(), patience: patience)
        return try engine()
    }
}
