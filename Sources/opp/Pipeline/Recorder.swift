import Bus
import Client
import Commands
import Daemon
import EventLoop
import Glibc
import Linux
import Opps
import Text

extension Subcommand {
    static let record = Subcommand(
        Usage(
            "opp record", operands: "[FILE]", summary: tr("Write the bus to a log, until Ctrl-C"), flags: [.otherBus],
            details: tr(
                """
                The log opens with your Opps and their state, so that it replays to the alerts that fired.
                It holds your locations and calendar too. An existing FILE is added to.
                """),
            examples: ["opp record day.jsonl", "evaluator < day.jsonl"])
    ) { arguments in
        let session = Session(arguments)
        var recorder: Recorder?
        try session.follow(topics: ["#"]) { link, loop in
            let path = arguments.operand(0).flatMap { $0 == "-" ? nil : $0 }
            let output = try path.map { try Files.open($0, flags: O_WRONLY | O_CREAT | O_APPEND) } ?? .standardOutput
            if let path { Console.log(tr("recording to \(path); Ctrl-C stops it")) }
            let started = Recorder(session: session, link: link, loop: loop) {
                try output.write(Array("\($0)\n".utf8), named: path ?? "standard output")
            }
            recorder = started
            return started.handle
        }
        try recorder?.finish()
    }
}

/// Writes a snapshot, and then every line that is not already in it.
private final class Recorder {
    private enum Phase {
        case syncing
        /// Until the request has come back, whatever passes will be in the snapshot.
        case asking(id: String)
        case awaiting(id: String, at: Timestamp)
        case recording
    }

    private let session: Session
    private let link: BusLink
    private let loop: EventLoop
    private let write: (Line) throws -> Void
    private var phase = Phase.syncing
    private var held: [Line] = []
    private lazy var timeout = Timer(on: loop) { [unowned self] in
        Console.log(tr("the evaluator sent no snapshot, so this recording will replay only with --opps"))
        try openWithoutEvaluator()
    }

    init(session: Session, link: BusLink, loop: EventLoop, write: @escaping (Line) throws -> Void) {
        self.session = session
        self.link = link
        self.loop = loop
        self.write = write
    }

    func handle(_ event: LinkEvent) throws {
        switch (phase, event) {
        case (.recording, .line(let line)):
            if line.topic != Topic.snapshot || line.data?["request"] == nil { try write(line) }
        case (_, .lost):
            if case .recording = phase { try write(Line(at: .now, topic: Topic.away, data: nil)) }
            phase = .syncing
            held = []
            timeout.cancel()
        case (_, .synced):
            guard session.isEvaluatorRunning else { return try openWithoutEvaluator() }
            let id = Line.newID()
            phase = .asking(id: id)
            link.publish(Line(topic: Topic.takeSnapshot, data: nil, id: id))
            timeout.set(after: .seconds(5))
        case (.asking(let id), .line(let line)) where line.id == id:
            // The snapshot has these readings too, but they stay for whoever reads the log by topic.
            held = held.enumerated().filter { index, line in
                !Topic.isEvent(line.topic) && !held[(index + 1)...].contains { $0.topic == line.topic }
            }.map(\.element)
            phase = .awaiting(id: id, at: line.at ?? .now)
        case (.awaiting(let id, let time), .line(var line)) where line.data?["request"] == .string(id):
            line.at = time
            try open(with: [line])
        case (_, .line(let line)):
            held.append(line)
            // An evaluator that is only now starting sends a snapshot of its own accord.
            if line.topic == Topic.takeSnapshot, line.source == Line.evaluatorSource { try openWithoutEvaluator() }
        }
    }

    /// Marks how far the recording reaches.
    func finish() throws {
        if case .recording = phase { try write(Line(at: .now, topic: Topic.tick, data: nil)) }
    }

    private func openWithoutEvaluator() throws {
        let now = Timestamp.now
        try open(with: [
            Line(at: now, topic: Topic.snapshot, data: session.savedEngine().snapshotLine().data),
            Line(at: now, topic: Topic.away, data: nil),
        ])
    }

    private func open(with opening: [Line]) throws {
        timeout.cancel()
        for line in opening + held { try write(line) }
        phase = .recording
        held = []
    }
}
