import Bus
import Daemon
import Notation
import Opps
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

extension Replay {
    package static let flags: [Usage.Flag] = [
        .init("--opps FILE", "take the places and Opps from FILE, in place of a recording's own"),
        .init("--tz ZONE", "the time zone (default: a recording's own, or else the machine's)"),
        .init("--until TIME", "let time run up to and including TIME, and stop there"),
    ]

    /// A replay as `flags` ask for it. It reads no configuration, so a log gives the same bytes for everyone.
    package init(_ arguments: Arguments) throws {
        let zone = try arguments.value("--tz", Zone.init(named:))
        try self.init(
            settings: Settings(zone: zone ?? .system()), file: arguments["--opps"].map { try OppsFile.read($0).file },
            zone: zone)
    }

    /// Plays a log to its end, or to `until`. `emit` is called before each wait for input.
    /// Bad lines are named on standard error; the result says whether there were none.
    package mutating func play(
        _ log: Descriptor, named name: String, until: Instant?, emit: ([Effect], Engine) throws -> Void
    ) throws -> Bool {
        var reader = LineReader(log, named: name)
        var isClean = true
        var isPastEnd = false
        while !reader.isAtEnd, !isPastEnd {
            var effects: [Effect] = []
            for frame in try reader.read() where !isPastEnd {
                do {
                    let line = try frame.line()
                    isPastEnd = try until.map { try Message(line)?.time ?? $0 > $0 } ?? false
                    if !isPastEnd { effects += try handle(line) }
                } catch {
                    Console.complain("line \(frame.number): \(error)")
                    isClean = false
                }
            }
            try emit(effects, engine)
        }
        if let until { try emit(advance(to: until), engine) }
        return isClean
    }
}

extension Effect {
    /// What goes on the bus for it, if anything does.
    package var line: Line? {
        switch self {
        case .alert(let alert, let time): Line(at: Timestamp(time), topic: Topic.alert, data: alert.data)
        case .reply(let reply, let id): reply.line(to: id)
        case .withdraw(let id): Line(topic: Topic.withdraw, data: JSONObject(["alert": id]))
        case .answered: nil
        }
    }
}
