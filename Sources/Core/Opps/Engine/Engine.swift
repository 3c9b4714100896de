import Bus
import Text
import Zones

/// Decides when alerts fire. It takes lines and times, gives effects, and has no clock, I/O or randomness.
package struct Engine: Sendable {
    /// Past this many topics, a new one is kept only if something needs it.
    private static let topicLimit = 10_000

    /// Nil until the first line.
    package internal(set) var now: Instant?
    package internal(set) var trackers: [Tracker] = []
    package internal(set) var setAside: [SetAsideOpp] = []
    /// The stamp of the last `do/sync`. It tells which sync this data is from, even after a restore from a backup.
    package internal(set) var syncStamp: String?
    var world: World
    /// Finds the catalogue of a language. Without one, alerts are in English alone.
    package var catalogues: @Sendable (String) -> Catalogue? = { _ in nil }
    /// Set it to count how long the only Opp has each value.
    package var tally: Tally?
    /// Nil unless demand has been asked for.
    var demand: DemandPlanner?
    /// The replies to the latest commands that had an id, oldest first.
    var handled: [HandledCommand] = []
    /// What tells the command that is being carried out from any other. The ids of new things are made from it.
    var origin = ""
    var clockChanges = ClockChanges()
    var briefing = Briefing()
    var briefingTime = Instant.never
    /// When the next day begins for which activities are planned.
    var plannedDayStart = Instant.never
    var pace = Pace()
    /// Whether its effects tell how each change can be taken back.
    package var notesChanges = false
    var effects: [Effect] = []
    var stale = StaleSet()
    var wakes = WakeQueue()
    private(set) var dependents = Dependents()
    private var sunEvents: [SunEvent] = []

    package init(settings: EngineSettings, file: OppsFile = OppsFile(places: [], opps: [])) {
        world = World(settings: settings)
        world.places = file.places
        trackers = file.opps.map { Tracker($0) }
        rebuildIndex()
    }

    package var settings: EngineSettings { world.settings }
    package var places: Places { world.places }
    package var readings: [String: Reading] { world.readings }

    package func reading(_ topic: String) -> Reading? { world[topic] }

    /// When something can next happen if no line comes.
    package var nextWake: Instant? {
        let wake = wake(isWatched: true)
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
        if let now, !messages.contains(where: \.isGap) {
            clockChanges.noteLeap(from: now, to: time, trackers: trackers)
        }
        for message in messages {
            if case .gap(let gap) = message.content { skip(gap, at: message.time) }
            passUnwatched(to: min(message.time, time))
            apply(message)
            judge(isWatched: false)
        }
        passUnwatched(to: time)
        if let now { replanAll(at: now) }
        markAllStale()
        return takeEffects()
    }

    /// Applies a command without letting time run, for when no evaluator is there to give alerts.
    package mutating func applyAtRest(_ message: Message) -> [Effect] {
        now = now ?? message.time
        switch message.content {
        case .command(.pomodoroState), .command(.edit(.sync)), .command(.edit(.undo)):
            effects += settleTimer(at: message.time).map(Effect.record)
        default: break
        }
        if case .command(let command) = message.content { perform(command, id: message.id, at: message.time) }
        return takeEffects()
    }

    /// Withdraws a reading whose publisher is known to be gone.
    package mutating func forget(_ topic: String) {
        if let now, let withdrawal = world.withdrawal(of: topic) { apply(withdrawal, at: now) }
    }

    /// Whether a reading bears on the Opps, or is one that the core programs deal in.
    package func isNeeded(_ topic: String) -> Bool { Topic.isCore(topic) || dependents.uses(topic) }

    private mutating func takeEffects() -> [Effect] {
        var taken: [Effect] = []
        swap(&taken, &effects)
        return taken
    }

    private mutating func apply(_ message: Message) {
        guard let now else { return }
        switch message.content {
        case .reading(let reading): apply(reading, at: now)
        case .command(let command): perform(command, id: message.id, at: now)
        case .tick, .gap: break
        }
    }

    mutating func apply(_ reading: Reading, at now: Instant) {
        let topic = reading.topic
        // `bearsOnPlan` and `hasRoom` each copy the engine, so a cheap test comes before each and spares most fixes that.
        let isPlanning = !dependents[.plan].isEmpty || !world.stays.all.isEmpty
        let before = isPlanning && bearsOnPlan(topic) ? PlanBasis(for: topic, at: now, in: world) : nil
        guard Topic.isCore(topic) || hasRoom(for: topic), let change = world.apply(reading, now: now) else { return }
        if dependents.uses(topic) { dependents.update(topic, in: world, at: now, adding: &stale) }
        invalidate(fences: change.fences)
        if change.movesSun { invalidate(.sun) }
        demand?.follow(reading)
        if let before { followInPlan(reading, after: before, at: now) }
        if change.isCalendar { invalidate(.calendars) }
        if change.movesHolidays { demand?.forget(dependents[.calendars]) }
    }

    private func hasRoom(for topic: String) -> Bool {
        world.topicCount < Self.topicLimit || world[topic] != nil || dependents.uses(topic)
    }

    @inline(__always)
    private func wake(isWatched: Bool) -> Instant {
        let judging = min(min(wakes.earliest, plannedDayStart), min(world.locationExpiry, dependents.expiry))
        guard isWatched else { return judging }
        return min(min(judging, briefingTime), min(world.alarmTime, demand?.wake ?? .never))
    }

    @inline(__always)
    private func isAtRest(until time: Instant, isWatched: Bool) -> Bool {
        stale.isEmpty && demand == nil && time < wake(isWatched: isWatched)
    }

    mutating func run(to time: Instant, isWatched: Bool) {
        let start = now ?? time
        guard !isAtRest(until: max(start, time), isWatched: isWatched) else {
            now = max(start, time)
            return
        }
        now = start
        judge(isWatched: isWatched)
        while case let wake = wake(isWatched: isWatched), wake <= time {
            now = wake
            judge(isWatched: isWatched)
        }
        now = max(start, time)
    }

    /// Judges, at the present time, whatever has changed or is due.
    mutating func judge(isWatched: Bool) {
        guard let now, !isAtRest(until: now, isWatched: isWatched) else { return }
        judgeWhatIsDue(at: now, isWatched: isWatched)
    }

    /// It begins with a copy of the whole engine, which the many lines that change nothing are spared.
    @inline(never)
    private mutating func judgeWhatIsDue(at now: Instant, isWatched: Bool) {
        if world.locationExpiry <= now { invalidate(fences: world.expireLocation()) }
        if dependents.expiry <= now { dependents.expire(in: world, at: now, adding: &stale) }
        if plannedDayStart <= now { beginPlannedDay(at: now) }
        if isWatched, world.alarmTime <= now { ringAlarms(at: now) }
        if isWatched, briefingTime <= now { brief(at: now) }
        while let index = wakes.takeDue(at: now) { stale.add(index) }
        let judged = stale.takeAll()
        if !judged.isEmpty {
            if !sunEvents.isEmpty { world.almanac.prepare(sunEvents, over: Interval(from: now, to: now + .days(2))) }
            consider(judged, at: now, isWatched: isWatched)
        }
        demand?.reconsider(judged, among: trackers, at: now, in: world)
        if isWatched { effects += demand?.demands(of: trackers, at: now, in: world) ?? [] }
    }

    mutating func invalidate(_ change: Dependents.Change) {
        stale.add(dependents[change])
        if change == .sun { demand?.forget(dependents[change]) }
    }

    private mutating func invalidate(fences: [Int]) {
        for fence in fences { stale.add(dependents.byFence[fence]) }
    }

    /// For a change after which no earlier verdict can be trusted.
    mutating func markAllStale() {
        stale = StaleSet(count: trackers.count)
        wakes = WakeQueue(count: trackers.count)
        demand?.restart(count: trackers.count)
        awaitPlannedDay()
        planBriefing(from: now)
        guard let now else { return }
        for topic in dependents.topics { dependents.update(topic, in: world, at: now, adding: &stale) }
    }

    /// Works out again which fences there are and what depends on what. Fences that stay keep their state.
    mutating func rebuildIndex(at time: Instant? = nil) {
        let old = Dictionary(world.fences.map { ($0.circle, $0) }) { first, _ in first }
        var positions: [Fence.Circle: Int] = [:]
        var fences: [Fence] = []
        for index in trackers.indices {
            trackers[index].fences = trackers[index].opp.condition.leaves.compactMap(\.fenceArea).map { area in
                guard let circle = area.circle(among: world.places) else {
                    preconditionFailure("a place cannot go while an Opp uses it")
                }
                if let position = positions[circle] { return position }
                positions[circle] = fences.count
                fences.append(old[circle] ?? time.map { world.newFence(circle, now: $0) } ?? Fence(circle))
                return fences.count - 1
            }
        }
        world.setFences(fences)
        dependents = Dependents(trackers, fenceCount: fences.count, places: places)
        world.followOutings(!dependents[.plan].isEmpty || !dependents[.trips].isEmpty)
        let used = dependents[.sun].flatMap { trackers[$0].opp.condition.leaves }.flatMap {
            $0.sunEvents(among: places)
        }
        sunEvents = SunEvent.allCases.filter(used.contains)
        planBriefing(from: time ?? now)
        markAllStale()
    }
}
