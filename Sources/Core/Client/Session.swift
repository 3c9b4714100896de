import Bus
import Daemon
import Opps
import Pomodoro
import Settings
import Store
import Text
import Zones

/// What one command or request works with: the user's files, and the evaluator if there is one.
package struct Session: Sendable {
    private static let patience = Duration.seconds(15)

    package let paths = Paths()
    package let bus: String
    package let wantsJSON: Bool
    package let now = Timestamp.now.instant
    let memory = Memory()

    package init(_ arguments: Arguments) { self.init(bus: arguments.bus, wantsJSON: arguments.has("--json")) }

    package init(bus: String?, wantsJSON: Bool = false) {
        self.bus = bus ?? paths.socket
        self.wantsJSON = wantsJSON
    }

    package var isEvaluatorRunning: Bool { Ledger.isInUse(at: paths.database) }

    /// A faulty setting must not keep the user from the command that mends it. Until then the earlier settings hold, as they
    /// do for the evaluator.
    package var settings: EngineSettings {
        (try? EngineSettings(config())) ?? (try? LedgerReader(at: paths.database).settings())
            ?? EngineSettings(zone: (try? .system()) ?? .utc)
    }

    /// Has the evaluator carry out a command. If none is running, the same code does it here.
    package func send(_ command: Command) throws { try send(command.line) }

    /// A line that has the id of an earlier one is not carried out again.
    package func send(_ command: Line) throws {
        var left: Engine?
        defer {
            forget()
            if let left { remember(left) }
        }
        var line = command
        let id = command.id ?? Line.newID()
        line.id = id
        let deadline = ContinuousClock.now + Self.patience
        var trouble = tr("the evaluator does not answer")
        var wait = Duration.zero
        while ContinuousClock.now < deadline {
            if let ledger = try Ledger(
                at: paths.database, settings: settings, patience: wait, forOneCommand: true, after: earlierEngine)
            {
                guard let message = try Message(stamped(line)) else {
                    preconditionFailure("a command is never ignored")
                }
                if line.topic == Topic.clearHistory { return try ledger.clearHistory() }
                let update = try Message(stamped(Command.settings(settings).line))
                let effects = try ledger.commit { engine in
                    [update, message].compactMap { $0 }.flatMap { engine.applyAtRest($0) }
                }
                left = ledger.engine
                for case .reply(let reply, _) in effects { try reply.check(knowing: Engine.refusals) }
                return
            }
            let reply: Reply?
            do { reply = try ask(line, id: id) } catch {
                reply = nil
                trouble = "\(error)"
            }
            if let reply { return try reply.check(knowing: Engine.refusals) }
            wait = .milliseconds(50)
        }
        throw Fault(tr("\(trouble), though it has the database open; see \"opp status\""))
    }

    /// Returns once a running evaluator has seen a change of the settings, so that the next command meets it.
    package func announceSettings() {
        forget()
        tell(Topic.reload)
    }

    /// The work goes on if the evaluator does not confirm it, since the evaluator also watches the settings and saves by
    /// itself. The user is told that it may lag.
    func tell(_ topic: String) {
        guard isEvaluatorRunning else { return }
        do {
            _ = try askEvaluator(Line(topic: topic, data: nil, id: Line.newID()))
        } catch {
            Console.log("\(error)")
        }
    }

    package func connect() throws -> Connection {
        do { return try Connection(path: bus) } catch { throw Fault("\(error)\n\(Self.howToStart)") }
    }

    package static let howToStart = tr(
        "Start the pipeline with \"systemctl --user start opportunity.target\", or \"opp up\".")

    /// Says what was done: `text` to a person, and `result` to a script.
    package func report(_ text: @autoclosure () throws -> String, _ result: @autoclosure () throws -> JSONObject) throws
    {
        if wantsJSON { try Console.write("\(result().json)\n") } else { try Console.print(text()) }
    }

    func stamped(_ line: Line) -> Line {
        var line = line
        line.at = .now
        return line
    }

    private func ask(_ line: Line, id: String) throws -> Reply? {
        guard line.description.utf8.count < Line.maximumBytes - 100 else {
            return Reply(error: tr("this is too much for the bus's limit of 4 MiB; stop the pipeline and try again"))
        }
        let connection = try Connection(path: bus)
        if try connection.evaluatorStatus(following: [Topic.replyPrefix + id])?.isOfAnotherRelease == true {
            return Reply(error: "\(Self.otherRelease) \(Self.howToRestartAll)")
        }
        try connection.publish(line)
        while let answer = try connection.receive(timeout: .milliseconds(500)) {
            if answer.topic == Topic.replyPrefix + id { return try Reply(data: answer.data ?? [:]) }
        }
        return nil
    }
}
