import Bus
import Client
import Commands
import Daemon
import EventLoop
import Notation
import Text

extension Subcommand {
    static let mock = Subcommand(
        Usage(
            "opp mock", operands: "SENSOR [VALUES...]",
            summary: tr("Stand in for a sensor, with fixed values or a log"),
            flags: [
                .init("--log FILE", tr("play this sensor's lines of a log, shifted to now")),
                .init("--speed N", tr("play the log N times as fast")),
                .init("--for DURATION", tr("end after this long (default: at Ctrl-C)")), .otherBus,
            ],
            details: tr(
                """
                VALUES are FIELD=VALUE pairs, a JSON object, or a log file. The location also takes a place or
                LAT,LON, and the calendar "free" or "busy". The real sensor is held back until the mock ends.
                """),
            examples: [
                "opp mock weather temperature_c=14 sky=clear precipitation=none", "opp mock location home",
                "opp mock calendar free --for 10min", "opp mock nearby/pharmacy name=Apotek hours=24/7",
                "opp mock snow/hill fresh_cm=30", "opp mock location --log day.jsonl --speed 60",
            ])
    ) { arguments in
        let session = Session(arguments)
        let script = try MockScript(arguments, session: session)
        let length = try arguments.value("--for", Literal.duration)
        let status = Status(.mocked, "by opp mock").line(of: Topic.sensor(of: script.sensor))
        let claim = Line(topic: Topic.claim, data: JSONObject(["topics": script.topics + [status.topic]]))
        try session.follow(topics: [], greeting: [claim]) { link, loop in
            let player = MockPlayer(script, link: link, on: loop)
            let ending = Timer(on: loop) { loop.stop() }
            return { event in
                if case .line(let line) = event, line.topic == Topic.error { throw Exit(.failed) }
                guard case .synced = event, !player.hasStarted else { return }
                link.publish(status)
                player.start()
                if let length { ending.set(after: length.duration) }
                try Console.print(
                    tr("Mocking \(script.sensor) \(length.map { tr("for \($0.spoken)") } ?? tr("until Ctrl-C"))."))
            }
        }
    }
}

/// Publishes a script's lines, each at its time.
private final class MockPlayer {
    private var steps: ArraySlice<MockScript.Step>
    private let link: BusLink
    private let loop: EventLoop
    private var startedAt: ContinuousClock.Instant?
    private lazy var timer = Timer(on: loop) { [unowned self] in play() }

    init(_ script: MockScript, link: BusLink, on loop: EventLoop) {
        steps = script.steps[...]
        self.link = link
        self.loop = loop
    }

    var hasStarted: Bool { startedAt != nil }

    func start() {
        startedAt = .now
        play()
    }

    private func play() {
        while let step = steps.first {
            let wait = step.delay - (startedAt?.duration(to: .now) ?? .zero)
            guard wait <= .zero else { return timer.set(after: wait) }
            link.publish(step.line(at: .now))
            steps.removeFirst()
        }
    }
}
