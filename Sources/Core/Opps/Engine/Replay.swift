import Bus
import Text
import Zones

/// Drives an engine through a log, which may be a recording with snapshots in it.
package struct Replay {
    package private(set) var engine: Engine
    /// Takes the place of a recording's own Opps.
    private let file: OppsFile?
    /// Takes the place of a recording's own zone.
    private let zone: Zone?
    /// While the recorded evaluator is away: the lines that its next snapshot will not have in it.
    private var held: [Message]?

    package init(
        settings: EngineSettings, file: OppsFile?, zone: Zone?,
        catalogues: @escaping @Sendable (String) -> Catalogue? = { _ in nil }
    ) {
        self.file = file
        self.zone = zone
        engine = Engine(settings: settings, file: file ?? OppsFile(places: [], opps: []))
        engine.catalogues = catalogues
    }

    /// A line that throws has changed nothing.
    package mutating func handle(_ line: Line) throws -> [Effect] {
        try Message(line).map { try handle(line, as: $0) } ?? []
    }

    package mutating func handle(_ line: Line, as message: Message) throws -> [Effect] {
        if held == nil, case .reading = message.content { return engine.handle(message) }
        switch (line.topic, message.content) {
        case (Topic.snapshot, _):
            return try restore(from: line, at: message.time)
        case (Topic.away, _) where file == nil:
            held = []
            return []
        case (Topic.takeSnapshot, _) where held != nil && line.source == Line.evaluatorSource:
            held = []
            return []
        case (_, .command(.edit)) where file != nil:
            return advance(to: message.time)
        case (_, .command(.settings(var settings))):
            settings.zone = zone ?? settings.zone
            var changed = line
            changed.data = settings.encoded
            return try Message(changed).map { feed($0) } ?? []
        default:
            return feed(message)
        }
    }

    /// The log has begun, and its evaluator is not away.
    package var isRunning: Bool { engine.now != nil && held == nil }

    package mutating func advance(to time: Instant) -> [Effect] { isRunning ? engine.advance(to: time) : [] }

    /// Runs up to `time`, and no further until a snapshot comes.
    package mutating func pause(at time: Instant) -> [Effect] {
        defer { held = held ?? [] }
        return advance(to: time)
    }

    package mutating func planDemand() { engine.planDemand() }

    package var tally: Tally? {
        get { engine.tally }
        set { engine.tally = newValue }
    }

    private mutating func feed(_ message: Message) -> [Effect] {
        guard held != nil else { return engine.handle(message) }
        held?.append(message)
        // A snapshot follows its marker within moments, so older lines are not among those that it lacks.
        if let count = held?.count, count > 20_000 { held?.removeFirst(count / 2) }
        return []
    }

    private mutating func restore(from line: Line, at time: Instant) throws -> [Effect] {
        var restored: Engine
        do {
            var snapshot = try Snapshot(data: line.data ?? [:])
            snapshot.settings.zone = zone ?? snapshot.settings.zone
            // Opps of our own have a state of their own, which goes on from the lines that they have seen.
            if file != nil, engine.now != nil {
                held = nil
                return try engine.absorb(snapshot, at: time)
            }
            restored = try Engine(snapshot)
        } catch {
            throw Fault("\(line.topic): \(error)")
        }
        // An engine that has followed every line already knows more than a snapshot that someone else asked for.
        if held == nil, let now = engine.now, (restored.now ?? now) <= now { return engine.advance(to: time) }
        if let file { restored.replaceOpps(with: file) }
        restored.catalogues = engine.catalogues
        restored.tally = engine.tally
        restored.demand = engine.demand
        restored.markAllStale()
        engine = restored
        let later = held ?? []
        held = nil
        return engine.advance(to: engine.now ?? time) + later.flatMap { engine.handle($0) } + engine.advance(to: time)
    }
}
