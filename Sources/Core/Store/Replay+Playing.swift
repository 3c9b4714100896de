import Bus
import Daemon
import Opps
import Text
import Zones

extension Usage.Flag {
    package static let zone = Self("--tz ZONE", tr("the time zone (default: a recording's own, or else the machine's)"))
    package static let opps = Self(
        "--opps FILE", tr("take the places and Opps from FILE, in place of a recording's own"))
}

extension Replay {
    package static let flags: [Usage.Flag] = [
        .opps, .zone, .init("--until TIME", tr("let time run up to and including TIME, and stop there")),
    ]

    /// A replay as `flags` ask for it. It reads no configuration, so a log gives the same bytes for everyone.
    package init(_ arguments: Arguments, file: OppsFile? = nil, language: String? = nil) throws {
        let zone = try arguments.value("--tz", Zone.init(named:))
        var settings = try EngineSettings(zone: zone ?? .system())
        settings.language = language
        try self.init(
            settings: settings, file: file ?? arguments["--opps"].map { try OppsFile.read($0) }, zone: zone,
            catalogues: Catalogue.named)
    }

    /// Plays a log to its end, or to `until`. `emit` gets the effects in batches, each before more input is waited for.
    /// Bad lines are named on standard error; the result says whether there were none.
    package mutating func play(_ log: Log, until: Instant?, emit: ([Effect], Engine) throws -> Void) throws -> Bool {
        var run = Run(until: until ?? .never, mayGoBack: log.mayGoBack)
        var check = TimeCheck()
        try log.read { frames in
            for index in frames.indices where !run.isOver {
                let number = frames[index].number
                do {
                    let line = try frames[index].line()
                    guard !log.skips(line.topic), let message = try Message(line) else { continue }
                    if check.admits(message.time) {
                        try play(line, as: message, number: number, in: &run, emit: emit)
                    } else {
                        try play(check.push(line, number: number, time: message.time), in: &run, emit: emit)
                    }
                } catch let fault as Fault where fault.cause == .input {
                    run.complain(fault, number: number)
                }
            }
            try run.flush(engine, to: emit)
            return !run.isOver
        }
        try play(check.finish(), in: &run, emit: emit)
        if let until {
            try approach(until, in: &run, emit: emit)
            run.effects += advance(to: until)
        }
        try run.flush(engine, to: emit)
        return run.isClean
    }

    private struct Run {
        let until: Instant
        let mayGoBack: Bool
        var isPastLeap = false
        var effects: [Effect] = []
        var isClean = true
        var isOver = false

        mutating func complain(_ error: any Error, number: Int) {
            Console.complain(tr("line \(number): \(error)"))
            isClean = false
        }

        mutating func flush(_ engine: Engine, to emit: ([Effect], Engine) throws -> Void) throws {
            if !effects.isEmpty { try emit(effects, engine) }
            effects.removeAll(keepingCapacity: true)
        }
    }

    private mutating func play(
        _ outcomes: [TimeCheck.Outcome], in run: inout Run, emit: ([Effect], Engine) throws -> Void
    ) throws {
        for outcome in outcomes where !run.isOver {
            switch outcome {
            case .bad(let fault, let number): run.complain(fault, number: number)
            case .good(let line, let number):
                if let message = try Message(line) { try play(line, as: message, number: number, in: &run, emit: emit) }
            }
        }
    }

    private mutating func play(
        _ line: Line, as message: Message, number: Int, in run: inout Run, emit: ([Effect], Engine) throws -> Void
    ) throws {
        let time = line.arrival?.instant ?? .never
        guard time <= run.until else {
            if case .gap(let gap) = message.content, gap.from < run.until {
                run.effects += pause(at: gap.from)
                run.isPastLeap = run.mayGoBack && gap.to - gap.from > .days(1)
            }
            run.isOver = !run.isPastLeap
            return
        }
        run.isPastLeap = false
        if time - (engine.now ?? time) > .days(1), line.topic != Topic.gap, line.topic != Topic.snapshot {
            try approach(time, in: &run, emit: emit)
        }
        do {
            let effects = try handle(line, as: message)
            if !effects.isEmpty { run.effects += effects }
        } catch { run.complain(error, number: number) }
        // A reply has no time of its own, and takes the engine's.
        if line.id != nil || run.effects.count > 256 { try run.flush(engine, to: emit) }
    }

    /// Runs through a long silence a day at a time, so that its alerts do not pile up in memory.
    private mutating func approach(_ time: Instant, in run: inout Run, emit: ([Effect], Engine) throws -> Void) throws {
        while isRunning, let wake = engine.nextWake, wake + .days(1) < time {
            run.effects += advance(to: wake + .days(1))
            try run.flush(engine, to: emit)
        }
    }
}
