import Bus
import Daemon
import EventLoop
import Opps

/// `--live`: lines from standard input, time from the wall clock. It ends with its input, or at `--until`.
final class PipeEvaluator {
    private var replay: Replay
    private let until: Instant?
    private let printer: Printer
    private let service: Service
    private var gaps: GapWatch?
    private lazy var timer = Timer(on: service.loop) { [unowned self] in try take(Line(topic: Topic.tick, data: nil)) }

    init(replay: Replay, until: Instant?, printer: Printer) throws {
        self.replay = replay
        self.until = until
        self.printer = printer
        service = try Service(name: "evaluator", bus: nil, topics: [], needsInput: true)
    }

    func run() throws {
        gaps = try GapWatch(on: service.loop) { [unowned self] in try take(Line(topic: Topic.gap, data: $0.data)) }
        try service.run { [unowned self] event in
            switch event {
            case .synced: try take(Line(topic: Topic.tick, data: nil))
            case .line(let line): try take(line)
            case .lost: if until == nil { service.loop.stop() }
            }
        }
    }

    private func take(_ line: Line) throws {
        try gaps?.check()
        let now = Timestamp.now
        if let until, now.instant >= until {
            try printer.print(replay.advance(to: until), at: until)
            return service.loop.stop()
        }
        try Gap.check(line, now: now)
        var line = line
        line.stamp(arrivedAt: now)
        try printer.print(replay.handle(line), at: now.instant)
        timer.set(at: [replay.engine.nextWake, until].compactMap { $0 }.min())
    }
}
