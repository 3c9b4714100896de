import Bus
import Client
import Commands
import Daemon
import EventLoop
import Linux
import Opps
import Store
import Text

extension Subcommand {
    static let busPublish = Subcommand(
        Usage(
            "opp bus publish", summary: tr("Publish the JSON lines on standard input"), flags: [.otherBus],
            examples: [#"echo '{"topic":"door","data":{"state":"open"}}' | opp bus publish"#])
    ) { arguments in
        let session = Session(arguments)
        var connection = try session.connect()
        var reader = LineReader(log: .standardInput, named: "standard input")
        var isClean = true
        while !reader.isAtEnd {
            var batch: [JSON] = []
            for frame in try reader.read() {
                do {
                    let json = try frame.json()
                    var line = try Line(json: json)
                    line.stamp(arrivedAt: .now)
                    _ = try Message(line)
                    batch.append(json)
                } catch {
                    Console.complain(tr("line \(frame.number): \(error)"))
                    isClean = false
                }
            }
            guard !batch.isEmpty else { continue }
            // The hub may have been restarted since a slow producer's last line.
            if (try? connection.sync(topics: [])) == nil { connection = try session.connect() }
            for json in batch { try connection.publish(json: json) }
            for refusal in try connection.sync(topics: []) where refusal.topic == Topic.error {
                Console.log(tr("the hub refused \(refusal.refusalReason)"))
                isClean = false
            }
        }
        if !isClean { throw Exit(.failed) }
    }

    static let busTail = Subcommand(
        Usage(
            "opp bus tail", operands: "[TOPIC...]", summary: tr("Print the retained lines, then lines as they come"),
            flags: [.init("--once", tr("stop after the retained lines")), .otherBus],
            examples: ["opp bus tail", "opp bus tail weather 'calendar/#'"])
    ) { arguments in
        let session = Session(arguments)
        _ = try arguments.checking { try arguments.operands.map(TopicFilter.init) }
        try session.follow(topics: arguments.operands.isEmpty ? ["#"] : arguments.operands) { link, loop in
            { event in
                if case .line(let line) = event { try Console.print(line) }
                if case .synced = event, arguments.has("--once") { loop.stop() }
            }
        }
    }

    static let replay = Subcommand(
        Usage(
            "opp replay", operands: "LOG", summary: tr("Show the alerts that a log gives"),
            flags: Replay.flags + [.json],
            details: tr("Without --opps it uses the Opps in a recording. It changes nothing and needs no pipeline."),
            examples: ["opp replay --opps my.opps day.jsonl"])
    ) { arguments in
        var replay = try Replay(arguments, language: arguments.has("--json") ? nil : Catalogue.userLanguage)
        let path = arguments.operands[0]
        var count = 0
        let isClean = try replay.play(Log(Files.openArgument(path), named: path), until: arguments.time("--until")) {
            effects, engine in
            for case .alert(let alert, let time) in effects {
                count += 1
                let line = Effect.alert(alert, at: time).line.map { "\($0)\n" } ?? ""
                try Console.write(arguments.has("--json") ? line : alert.display(at: time, in: engine.settings.zone))
            }
        }
        if count == 0, !arguments.has("--json") {
            try Console.print(
                replay.engine.trackers.isEmpty
                    ? tr("No alerts: there are no Opps. Name a file of them with --opps.") : tr("No alerts."))
        }
        if !isClean { throw Exit(.failed) }
    }
}

extension Session {
    /// Follows the bus, through restarts of the hub, until Ctrl-C or until the handler stops the loop.
    func follow(
        topics: [String], greeting: [Line] = [],
        _ makeHandler: (BusLink, EventLoop) throws -> (LinkEvent) throws -> Void
    ) throws {
        _ = try connect()
        let loop = try EventLoop()
        try loop.stopOnTermination()
        let link = BusLink(path: bus, topics: topics, greeting: greeting, on: loop)
        try link.start(makeHandler(link, loop))
        try withExtendedLifetime(link, loop.run)
    }
}
