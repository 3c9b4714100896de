import Bus
import Daemon
import Notation
import Opps
import Text
import Zones

extension OppsFile {
    /// Reads a file that the user named. One that is unusable ends the program, as wrong usage.
    package static func read(_ path: String, knownPlaces: [Place] = []) throws -> (file: OppsFile, text: String) {
        do {
            let text = try Files.text(at: path, limit: maximumBytes)
            return try (OppsFile(parsing: text, file: path == "-" ? "stdin" : path, knownPlaces: knownPlaces), text)
        } catch {
            throw Exit(.wrongUsage, "\(error)")
        }
    }
}

extension Usage.Flag {
    package static let zone = Self("--tz ZONE", tr("the time zone (default: a recording's own, or else the machine's)"))
}

extension Replay {
    package static let flags: [Usage.Flag] = [
        .init("--opps FILE", tr("take the places and Opps from FILE, in place of a recording's own")),
        .zone,
        .init("--until TIME", tr("let time run up to and including TIME, and stop there")),
    ]

    /// A replay as `flags` ask for it. It reads no configuration, so a log gives the same bytes for everyone.
    package init(_ arguments: Arguments, language: String? = nil) throws {
        let zone = try arguments.value("--tz", Zone.init(named:))
        var settings = try Settings(zone: zone ?? .system())
        settings.language = language
        try self.init(
            settings: settings, file: arguments["--opps"].map { try OppsFile.read($0).file }, zone: zone,
            catalogues: Catalogue.named)
    }

    /// Plays a log to its end, or to `until`. `emit` gets the effects as they come.
    /// Bad lines are named on standard error; the result says whether there were none.
    package mutating func play(
        _ log: Descriptor, named name: String, until: Instant?, emit: ([Effect], Engine) throws -> Void
    ) throws -> Bool {
        var reader = LineReader(log, named: name)
        var check = TimeCheck()
        var isClean = true
        while !reader.isAtEnd {
            var outcomes = try reader.read().flatMap { frame -> [TimeCheck.Outcome] in
                do {
                    let line = try frame.line()
                    return try Message(line).map { check.push(line, number: frame.number, time: $0.time) } ?? []
                } catch {
                    return [.bad(Fault("\(error)"), number: frame.number)]
                }
            }
            if reader.isAtEnd { outcomes += check.finish() }
            guard try play(outcomes, until: until, isClean: &isClean, emit: emit) else { break }
        }
        if let until {
            try approach(until, emit: emit)
            try emit(advance(to: until), engine)
        }
        return isClean
    }

    /// False once a line is past `until`.
    private mutating func play(
        _ outcomes: [TimeCheck.Outcome], until: Instant?, isClean: inout Bool, emit: ([Effect], Engine) throws -> Void
    ) throws -> Bool {
        func complain(_ error: any Error, number: Int) {
            Console.complain(tr("line \(number): \(error)"))
            isClean = false
        }
        for outcome in outcomes {
            switch outcome {
            case .bad(let fault, let number): complain(fault, number: number)
            case .good(let line, let number):
                let time = line.arrival?.instant ?? .never
                guard time <= until ?? .never else { return false }
                if line.topic != Topic.gap, line.topic != Topic.snapshot { try approach(time, emit: emit) }
                var effects: [Effect] = []
                do { effects = try handle(line) } catch { complain(error, number: number) }
                if !effects.isEmpty { try emit(effects, engine) }
            }
        }
        return true
    }

    /// Runs through a long silence a day at a time, so that its alerts do not pile up in memory.
    private mutating func approach(_ time: Instant, emit: ([Effect], Engine) throws -> Void) throws {
        while isRunning, let wake = engine.nextWake, wake + .days(1) < time {
            try emit(advance(to: wake + .days(1)), engine)
        }
    }
}

extension Effect {
    /// What goes on the bus for it, if anything does.
    package var line: Line? {
        switch self {
        case .alert(let alert, let time): Line(at: Timestamp(time), topic: Topic.alert, data: alert.data)
        case .reply(let reply, let id): reply.line(to: id)
        case .withdraw(let id): Line(topic: Topic.withdraw, data: JSONObject(["alerts": [id]]))
        case .answered, .record: nil
        }
    }
}
