import Bus
import Daemon
import Opps
import Text

extension Subcommand {
    static let status = Subcommand(
        Usage("opp status", summary: tr("Show how each process and sensor is doing"), flags: .usual)
    ) { arguments in
        let session = Session(arguments)
        let engine = try session.engine()
        let retained = try? Connection(path: session.bus).sync(topics: ["#"])
        var readings = engine.readings
        for reading in (retained ?? []).filter({ !Topic.isEvent($0.topic) }).compactMap({ try? Reading($0) }) {
            readings[reading.line.topic] = reading
        }
        let alive = Set((retained ?? []).compactMap { Topic.name(in: $0.topic, after: Topic.statusPrefix) })
        let core = ["evaluator", "notifier", "weather", "calendar", "location"]
        let builtIn = ["status", Topic.places, Topic.pomodoro, Topic.forecast, "demand"]
        let publishers = readings.filter { $0.value.line.data != nil }.keys.map { String($0.prefix { $0 != "/" }) }
        let others = alive.union(publishers).subtracting(core + builtIn).sorted()

        var table = Table(tr("NAME"), tr("STATE"), tr("READING"), tr("DETAIL"))
        let hub = Status(retained == nil ? .stopped : .ok, session.bus)
        StatusRow(name: "hub", status: hub, reading: nil, engine: engine, now: session.now).add(to: &table)
        for name in core + others {
            var status = readings[Topic.statusPrefix + name]?.line.data.flatMap { try? Status(data: $0) }
            if !alive.contains(name) { status = core.contains(name) ? Status(.stopped) : nil }
            let own = readings.values.filter { $0.line.data != nil && ($0.line.topic + "/").hasPrefix(name + "/") }
            StatusRow(
                name: name, status: status, reading: own.max { $0.time < $1.time }, engine: engine, now: session.now
            ).add(to: &table)
        }
        try table.print(in: session, ifEmpty: "")
        for problem in try session.config().problems { Console.log(problem) }
        if retained == nil, !session.wantsJSON { try Console.print("\n" + Session.howToStart) }
    }
}

private struct StatusRow {
    let name: String
    /// Nil for a plugin that publishes readings but no status.
    let status: Status?
    let reading: Reading?
    let engine: Engine
    let now: Instant

    func add(to table: inout Table) {
        let age = reading.map { max(now - $0.time.instant, .zero) }
        let isStale = reading.map { !$0.isFresh(at: now) }
        let style: Style =
            switch status?.state {
            case .ok: .green
            case .failing, .stopped: .red
            case .idle, .waiting, .mocked: .yellow
            case nil: .plain
            }
        table.add(
            [
                .init(name), .init(status?.state.word ?? "-", style),
                .init(age.map { isStale == true ? tr("stale") : tr("\($0.spoken) ago") } ?? "-"), .init(detail),
            ],
            JSONObject(["name": name]) + (status?.data ?? [:])
                + JSONObject(["reading_at": reading?.time.instant, "age_s": age, "stale": isStale]))
    }

    private var detail: String {
        func time(_ instant: Instant) -> String { engine.settings.zone.time(instant, seenFrom: now) }
        var parts = [status?.detail, status?.retryAt.map { tr("next try \(time($0))") }]
        if let error = status?.lastError, status?.state != .failing {
            parts.append(tr("last error\(status?.lastErrorAt.map { " \(time($0))" } ?? ""): \(error)"))
        }
        if case .weather(let weather) = reading?.content, reading?.isFresh(at: now) == true {
            let facts = [
                weather.celsius.map(engine.settings.units.temperature), weather.description ?? weather.sky?.rawValue,
            ]
            parts.insert(facts.compactMap { $0 }.joined(separator: ", "), at: 0)
            if weather.credit != status?.detail { parts.append(weather.credit) }
        }
        return parts.compactMap { $0 }.filter { !$0.isEmpty }.joined(separator: "; ")
    }
}
