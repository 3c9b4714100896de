import Bus
import Opps
import Text

extension Session {
    /// Asks sensors that rest for a new reading, and waits a little for it. One that has a recent reading answers at once.
    /// Returns whether any reading may have come.
    @discardableResult
    package func freshen(_ sensors: Set<String>, patience: Duration = .seconds(4)) -> Bool {
        let core = sensors.intersection(Topic.coreSensors)
        let ids = Dictionary(uniqueKeysWithValues: core.map { ($0, Line.newID()) })
        let topics = ids.flatMap { [Topic.statusPrefix + $0, Topic.replyPrefix + $1] }
        guard !core.isEmpty, let connection = try? Connection(path: bus),
            let retained = try? connection.sync(topics: topics)
        else { return false }
        var awaited: Set<String> = []
        for line in retained {
            guard let sensor = Topic.name(in: line.topic, after: Topic.statusPrefix), let id = ids[sensor],
                let state = try? Status(data: line.data ?? [:]).state, state == .ok || state == .idle
            else { continue }
            try? connection.publish(Line(topic: Topic.refresh, data: JSONObject(["sensor": sensor]), id: id))
            awaited.insert(Topic.replyPrefix + id)
        }
        let deadline = ContinuousClock.now + patience
        var isNews = false
        while !awaited.isEmpty, let line = try? connection.receive(timeout: deadline - .now) {
            awaited.remove(line.topic)
            isNews = isNews || line.data?["fetched"] != false
        }
        if isNews { forget() }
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

    package func foreseeingEngine() throws -> Engine {
        try engine(foreseeing: { $0.trackers.filter(\.isLive).map(\.opp) })
    }

    /// The engine with readings that are fit for looking ahead at these Opps. Where the user is now is of no use for that.
    package func engine(foreseeing opps: (Engine) throws -> [Opp], withLocation: Bool = false) throws -> Engine {
        let before = try engine()
        let sensors = try Set(opps(before).flatMap(\.condition.sensors))
        return freshen(withLocation ? sensors : sensors.subtracting([Topic.location])) ? try engine() : before
    }
}
