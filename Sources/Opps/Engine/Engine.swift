import Bus
import Pomodoro
import Text
import Zones

/// Something that the engine wants done or known.
package enum Effect: Sendable, Equatable {
    case alert(Alert, at: Instant)
    case reply(Reply, to: String)
    case answered(alert: String, Answer.Action, at: Instant)
    /// The alert should no longer be on show.
    case withdraw(alert: String)
    /// It is to be kept for the statistics.
    case record(Desk.Record)
}

/// Decides when alerts fire. It takes lines and times, gives effects, and has no clock, I/O or randomness.
package struct Engine: Sendable {
    /// Past this many topics, a new one is kept only if something needs it.
    private static let topicLimit = 10_000

    /// Nil until the first line.
    package internal(set) var now: Instant?
    package internal(set) var trackers: [Tracker] = []
    var world: World
    /// Finds the catalogue of a language. Without one, alerts are in English alone.
    package var catalogues: @Sendable (String) -> Catalogue? = { _ in nil }
    /// The replies to the latest commands that had an id, oldest first.
    var handled: [HandledCommand] = []
    var effects: [Effect] = []
    /// Which Opps depend on each input.
    private var dependents: [Input: [Int]] = [:]
    /// The Opps to judge at the next chance, whatever their wake times.
    var stale: Set<Int> = []
    /// No Opp wakes before this.
    private var earliestWake = Instant.never

    package init(settings: Settings, file: OppsFile = OppsFile(places: [], opps: [])) {
        world = World(settings: settings)
        world.places = file.places
        trackers = file.opps.map { Tracker($0) }
        rebuildIndex()
    }

    package var settings: Settings { world.settings }
    package var places: [Place] { world.places }
    package var readings: [String: Reading] { world.readings }

    /// When something can next happen if no line comes.
    package var nextWake: Instant? {
        let wake = min(earliestWake, world.timer.due ?? .never, world.locationExpiry)
        return wake == .never ? nil : wake
    }

    /// Lets time run up to the line, applies it, and judges again.
    package mutating func handle(_ message: Message) -> [Effect] {
        if case .gap(let gap) = message.content {
            if now != nil, gap.from <= gap.to { run(to: gap.from, isWatched: true) }
            skip(gap, at: message.time)
        }
        run(to: message.time, isWatched: true)
        apply(message)
        judge(isWatched: true)
        return takeEffects()
    }

    package mutating func advance(to time: Instant) -> [Effect] {
        run(to: time, isWatched: true)
        return takeEffects()
    }

    /// Runs through time in which no alert could be given, applying `messages` where they fall. Moments that passed
    /// fire at the next `advance`; chances that passed do not.
    package mutating func catchUp(to time: Instant, through messages: [Message]) -> [Effect] {
        for message in messages {
            if case .gap(let gap) = message.content { skip(gap, at: message.time) }
            passUnwatched(to: min(message.time, time))
            apply(message)
            judge(isWatched: false)
        }
        passUnwatched(to: time)
        markAllStale()
        return takeEffects()
    }

    /// Applies a command without letting time run, for when no evaluator is there to give alerts.
    package mutating func applyAtRest(_ message: Message) -> [Effect] {
        now = now ?? message.time
        if case .command(.desk) = message.content { effects += settleTimer(at: message.time).map(Effect.record) }
        if case .command(let command) = message.content { perform(command, id: message.id, at: message.time) }
        return takeEffects()
    }

    /// Withdraws a reading whose publisher is known to be gone.
    package mutating func forget(_ topic: String) {
        if let now { invalidate(world.forget(topic, now: now)) }
    }

    private mutating func takeEffects() -> [Effect] {
        defer { effects = [] }
        return effects
    }

    private mutating func apply(_ message: Message) {
        guard let now else { return }
        switch message.content {
        case .reading(let reading):
            let topic = reading.line.topic
            guard readings.count < Self.topicLimit || readings[topic] != nil || isNeeded(topic) else { return }
            invalidate(world.apply(reading, now: now))
        case .command(let command): perform(command, id: message.id, at: now)
        case .tick, .gap: break
        }
    }

    /// Whether a reading bears on the Opps, or is one that the core programs deal in.
    package func isNeeded(_ topic: String) -> Bool { Topic.isCore(topic) || dependents[.topic(topic)] != nil }

    mutating func run(to time: Instant, isWatched: Bool) {
        let start = now ?? time
        now = start
        judge(isWatched: isWatched)
        while true {
            let wake = isWatched ? nextWake ?? .never : min(earliestWake, world.locationExpiry)
            guard wake <= time else { break }
            now = wake
            judge(isWatched: isWatched)
        }
        now = max(start, time)
    }

    /// Judges, at the present time, whatever has changed or is due.
    mutating func judge(isWatched: Bool) {
        guard let now else { return }
        invalidate(world.expireLocation(at: now))
        if isWatched { ringAlarms(at: now) }
        if earliestWake <= now {
            earliestWake = .never
            for (index, tracker) in trackers.enumerated() {
                if tracker.wakeAt <= now {
                    stale.insert(index)
                } else {
                    earliestWake = min(earliestWake, tracker.wakeAt)
                }
            }
        }
        guard !stale.isEmpty else { return }
        var due: [(index: Int, since: Instant)] = []
        for index in stale.sorted() {
            switch trackers[index].judge(at: now, in: world, isWatched: isWatched) {
            case .alert(let since): due.append((index, since))
            case .withdraw(let id): effects.append(.withdraw(alert: id))
            case nil: break
            }
        }
        if !due.isEmpty { fire(due, at: now) }
        for index in stale { earliestWake = min(earliestWake, trackers[index].wakeAt) }
        stale = []
    }

    mutating func invalidate(_ inputs: [Input]) {
        for input in inputs { stale.formUnion(dependents[input] ?? []) }
    }

    mutating func markAllStale() { stale = Set(trackers.indices) }

    /// Works out again which fences there are and what depends on what. Fences that stay keep their state.
    mutating func rebuildIndex(at time: Instant? = nil) {
        let old = Dictionary(world.fences.map { ($0.circle, $0) }) { first, _ in first }
        var positions: [Fence.Circle: Int] = [:]
        world.fences = []
        dependents = [:]
        for index in trackers.indices {
            let opp = trackers[index].opp
            let parts = opp.condition.flattened
            trackers[index].fences = parts.compactMap { part in
                guard case .place(let test) = part else { return nil }
                guard let circle = test.circle(among: world.places) else {
                    preconditionFailure("a place cannot go while an Opp uses it")
                }
                if let position = positions[circle] { return position }
                positions[circle] = world.fences.count
                world.fences.append(old[circle] ?? time.map { world.newFence(circle, now: $0) } ?? Fence(circle))
                return world.fences.count - 1
            }
            let inputs =
                parts.compactMap(\.input) + trackers[index].fences.map(Input.fence) + (opp.waits ? [.pomodoro] : [])
            for input in Set(inputs) { dependents[input, default: []].append(index) }
        }
        markAllStale()
    }
}
