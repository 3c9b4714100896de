import Bus
import Daemon
import Opps
import Pomodoro
import Settings
import Store
import Synchronization
import Text

/// Looking at the user's settings and at the engine. None of this writes anything.
extension Session {
    /// What a session has read, so that one command or page reads each thing once.
    final class Memory: Sendable {
        let config = Mutex<Config?>(nil)
        let present = Mutex<Present?>(nil)
        /// It is kept when all else is forgotten, since its Opps need not be parsed again.
        let earlier = Mutex<Earlier?>(nil)
    }

    /// The engine as it was last seen.
    struct Earlier {
        let engine: Engine
        /// The session's own last command left it so, with no evaluator running, and it need not be read back.
        var isLatest = false
    }

    /// The engine as it is now, with the Pomodoros that have ended since it last ran.
    typealias Present = (engine: Engine, unsaved: [PomodoroState.Record])

    private static let answerPatience = Duration.seconds(5)

    package func config() throws -> Config {
        try memory.config.withLock { known in
            let config = try known ?? Config(paths)
            known = config
            return config
        }
    }

    /// A copy of the engine, brought up to now without firing anything.
    package func engine() throws -> Engine { try present().engine }

    /// A change of the places is saved before it is confirmed, so the database can tell, and no Opp need be read.
    package func places() throws -> Places {
        try memory.present.withLock { $0?.engine.places } ?? LedgerReader(at: paths.database).places()
    }

    /// The engine as it was last saved. It lacks only the latest readings, and asks nothing of the evaluator.
    package func savedEngine() throws -> Engine {
        let engine = try Self.bringUpToNow(storedEngine()).engine
        memory.earlier.withLock { $0 = Earlier(engine: engine) }
        return engine
    }

    /// What has ended since the engine last ran, where no evaluator is there to record it.
    package func unsavedRecords() throws -> [PomodoroState.Record] { try present().unsaved }

    /// Makes the next look a new one. The session's own changes do this by themselves, so it is for a program that keeps
    /// a session while others change things.
    package func forget() {
        memory.config.withLock { $0 = nil }
        memory.present.withLock { $0 = nil }
        memory.earlier.withLock { $0?.isLatest = false }
    }

    /// Has a running evaluator save the readings that it holds back to let the disk sleep. It is only for those who need
    /// the history, or the database as a whole, up to this moment.
    package func flush() { tell(Topic.save) }

    private func present() throws -> Present {
        if let known = memory.present.withLock({ $0 }) { return known }
        let latest = memory.earlier.withLock { $0?.isLatest == true ? $0?.engine : nil }
        let present = try Self.bringUpToNow(latest ?? runningEngine() ?? storedEngine())
        memory.present.withLock { $0 = present }
        memory.earlier.withLock { $0 = Earlier(engine: present.engine) }
        return present
    }

    var earlierEngine: Engine? { memory.earlier.withLock { $0?.engine } }

    /// Has the next look start from the engine that a command has just left, in place of reading it back.
    func remember(_ engine: Engine) { memory.earlier.withLock { $0 = Earlier(engine: engine, isLatest: true) } }

    private static func bringUpToNow(_ engine: Engine) -> Present {
        var engine = engine
        let now = Timestamp.now.instant
        let unsaved = engine.settleTimer(at: now)
        _ = engine.catchUp(to: now, through: [])
        return (engine, unsaved)
    }

    /// Nil if no evaluator runs, or if it cannot tell.
    private func runningEngine() throws -> Engine? {
        guard isEvaluatorRunning else { return nil }
        let answer: Line?
        do {
            answer = try askEvaluator(Line(topic: Topic.takeSnapshot, data: nil, id: Line.newID()))
        } catch {
            Console.log(tr("\(error); this is what it last saved"))
            return nil
        }
        guard let answer else { return nil }
        guard answer.topic == Topic.snapshot else {
            // Its state does not fit in a line of the bus, so it has to come by way of the database.
            flush()
            return nil
        }
        return try Engine(Snapshot(data: answer.data ?? [:]), after: earlierEngine)
    }

    private func storedEngine() throws -> Engine {
        var engine = try LedgerReader(at: paths.database).engine(after: earlierEngine) ?? Engine(settings: settings)
        if !isEvaluatorRunning, let message = try Message(stamped(Command.settings(settings).line)) {
            _ = engine.applyAtRest(message)
        }
        return engine
    }

    /// The reply or the snapshot that answers a request. Nil if no evaluator is on the bus, as when it is still starting
    /// or another command has the database. Throws if one is there and stays silent.
    func askEvaluator(_ request: Line) throws -> Line? {
        guard let id = request.id, let connection = try? Connection(path: bus) else { return nil }
        let status = try connection.evaluatorStatus(following: [Topic.snapshot, Topic.replyPrefix + id])
        guard let status, status.state != .stopped else { return nil }
        try connection.publish(request)
        let deadline = ContinuousClock.now + Self.answerPatience
        while let line = try connection.receive(timeout: deadline - .now) {
            if line.topic == Topic.evaluatorStatus, line.data?["state"] == "stopped" { return nil }
            if line.topic == Topic.replyPrefix + id || line.data?["request"] == id.json { return line }
            // An evaluator that has just taken over has passed over the requests that came before.
            if line.topic == Topic.snapshot, !line.isQuestion { try connection.publish(request) }
        }
        throw Fault(tr("the evaluator does not answer"))
    }
}

extension Connection {
    /// Subscribes to the evaluator's status and to these topics, and returns the status that the hub has.
    func evaluatorStatus(following topics: [String]) throws -> Status? {
        let retained = try sync(topics: [Topic.evaluatorStatus] + topics)
        return try retained.last { $0.topic == Topic.evaluatorStatus }?.data.map(Status.init(data:))
    }
}
