import Bus
import Client
import Commands
import Daemon
import Linux
import Notation
import Opps
import Store
import Text
import Zones

/// The engine as of some time: now, a time in the history, or a time in a log.
struct EngineAtTime {
    static let flags: [Usage.Flag] = [
        .init("--log FILE", tr("use this log in place of the database; \"now\" is its end")), .opps, .zone,
    ]

    let engine: Engine
    /// The advice that goes with it, which is only for the user's own pipeline as it is now.
    private(set) var advice: Advice?
    /// No evaluator was running then, or the machine was asleep.
    private(set) var wasUnwatched = false
    private var isClean = true

    /// `opps` picks those for which a fresh reading is worth asking.
    init(_ arguments: Arguments, at when: String? = nil, withLocation: Bool, opps: (Engine) throws -> [Opp]) throws {
        let session = Session(arguments)
        func time(in engine: Engine) throws -> Instant? {
            do {
                return try when.map { try PastTime.read($0, at: engine.now ?? session.now, in: engine.settings.zone) }
            } catch {
                throw arguments.wrong("--at: \(error)")
            }
        }
        var replay = try Replay(arguments)
        let until: Instant?
        if let path = arguments["--log"] {
            let log = try when == nil ? Log(Files.openArgument(path), named: path) : Log(holding: path)
            isClean = try replay.play(log, until: nil) { _, _ in }
            guard replay.engine.now != nil else { throw Fault(tr("\(path) has no lines")) }
            until = try time(in: replay.engine)
            if let until {
                replay = try Replay(arguments)
                _ = try replay.play(log, until: until) { _, _ in }
            }
        } else if when != nil {
            let present = try session.engine()
            until = try time(in: present)
            guard (until ?? .never) <= (present.now ?? session.now) else {
                throw Fault(tr("that time has not come yet; try \"opp next\""))
            }
            session.flush()
            isClean = try replay.play(LedgerReader(at: session.paths.database).history(from: until), until: until) {
                _, _ in
            }
        } else {
            var engine = try session.engine(foreseeing: opps, withLocation: withLocation)
            if let path = arguments["--opps"] {
                try engine.replaceOpps(with: OppsFile.read(path, knownPlaces: engine.places))
            }
            if let zone = try arguments.value("--tz", Zone.init(named:)) { engine.view(in: zone) }
            self.engine = engine
            advice = Advice(engine: engine, session: session)
            return
        }
        var engine = replay.engine
        guard let end = engine.now else { throw Fault(tr("nothing is kept from that time; see \"opp history\"")) }
        wasUnwatched = !replay.isRunning
        if wasUnwatched { _ = engine.catchUp(to: until ?? end, through: []) }
        self.engine = engine
    }

    /// Ends with a failure if lines of the log were skipped.
    func finish() throws {
        if !isClean { throw Exit(.failed) }
    }
}

extension Log {
    /// A log that can be read more than once, even from standard input. Its bad lines are given only the first time.
    init(holding path: String) throws {
        var reader = try LineReader(log: Files.openArgument(path), named: path)
        var batches: [[LineFramer.Frame]] = []
        while !reader.isAtEnd { try batches.append(reader.read()) }
        var isRepeat = false
        self.init { take in
            defer { isRepeat = true }
            for batch in batches {
                guard try take(isRepeat ? batch.filter { (try? Message($0.line())) != nil } : batch) else { return }
            }
        }
    }
}
