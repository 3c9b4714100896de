import Bus
import Pomodoro
import Zones

extension Engine {
    /// The Opps that an `earlier` engine has just so are not read again.
    package init(_ snapshot: Snapshot, after earlier: Engine? = nil) throws {
        try snapshot.settings.validate()
        self.init(settings: snapshot.settings)
        world = World(
            settings: snapshot.settings, readings: Array(snapshot.readings.values), fences: snapshot.fences,
            lastPosition: snapshot.pulse.lastPosition)
        world.places = snapshot.places
        world.pomodoroState = snapshot.pomodoroState
        adopt(snapshot.opps, knowing: earlier?.places == places ? earlier?.trackers ?? [] : [])
        now = snapshot.pulse.now
        syncStamp = snapshot.pulse.syncStamp
        clockChanges = snapshot.pulse.clock ?? ClockChanges()
        briefing = snapshot.pulse.briefing ?? Briefing()
        pace = snapshot.pulse.pace ?? Pace()
        world.stays = snapshot.stays
        handled = snapshot.handled
        rebuildIndex(at: now)
    }

    /// A `bus/snapshot`. If it would be too long for a line, it leaves out the readings that nothing needs.
    package func snapshotLine(withMocks: Bool = true) -> Line { fittedSnapshot(withMocks: withMocks).line }

    /// The answer to a request for the snapshot, which is a refusal if even the shorter one is too long.
    package func snapshotLine(answering request: String) -> Line {
        let (fitted, bytes) = fittedSnapshot(withMocks: true)
        guard bytes <= Self.snapshotLimit else {
            return Reply(error: "the snapshot is too large for a line of the bus").line(to: request)
        }
        var line = fitted
        line.data?["request"] = request.json
        return line
    }

    /// It leaves room for the rest of the line, with a request's id.
    private static let snapshotLimit = Line.maximumBytes - 2000

    private func fittedSnapshot(withMocks: Bool) -> (line: Line, bytes: Int) {
        var snapshot = snapshot
        if !withMocks { snapshot.readings = snapshot.readings.filter { !$0.value.isMock } }
        // A snapshot puts each reading three levels deeper than it came.
        snapshot.readings = snapshot.readings.filter { $0.value.line.data?.json.isWithin(depth: 60) ?? true }
        var data = snapshot.data
        var bytes = data.json.bytes.count
        if bytes > Self.snapshotLimit {
            snapshot.readings = snapshot.readings.filter { isNeeded($0.key) }
            data = snapshot.data
            bytes = data.json.bytes.count
        }
        return (Line(topic: Topic.snapshot, data: data), bytes)
    }

    /// Takes all but the Opps and places from a snapshot.
    mutating func absorb(_ snapshot: Snapshot, at time: Instant) throws -> [Effect] {
        try snapshot.settings.validate()
        let before = advance(to: time)
        let now = now ?? time
        if snapshot.settings != settings { change(to: snapshot.settings, at: now) }
        if (snapshot.pulse.now ?? now) >= now { world.pomodoroState = snapshot.pomodoroState }
        invalidate(.pomodoro)
        for (topic, reading) in snapshot.readings.sorted(by: { $0.key < $1.key })
        where reading.line != world[topic]?.line {
            apply(reading, at: now)
        }
        return before + advance(to: now)
    }

    /// For a copy that is only looked at.
    package mutating func view(in zone: Zone) { world.settings.zone = zone }

    /// A snapshot in which the entries of Opps that have not changed are those of `earlier`.
    package mutating func takeSnapshot(sharing earlier: [Snapshot.Entry]) -> Snapshot {
        for index in trackers.indices where trackers[index].savedEntry == nil {
            let isSame = index < earlier.count && earlier[index].describes(trackers[index])
            trackers[index].savedEntry = isSame ? earlier[index] : trackers[index].entry
        }
        return snapshot
    }

    package var snapshot: Snapshot {
        var opps = trackers.indices.map { trackers[$0].savedEntry ?? trackers[$0].entry }
        opps += setAside.map(\.entry)
        return Snapshot(
            settings: settings,
            pulse: Snapshot.Pulse(
                now: now, lastPosition: world.lastPosition, syncStamp: syncStamp,
                clock: clockChanges == ClockChanges() ? nil : clockChanges,
                briefing: briefing == Briefing() ? nil : briefing, pace: pace == Pace() ? nil : pace),
            pomodoroState: pomodoroState, fences: world.fences, places: places, opps: opps,
            readings: Array(readings.values), handled: handled, stays: world.stays)
    }
}

extension Tracker {
    var entry: Snapshot.Entry { savedEntry ?? Snapshot.Entry(name: opp.name, rule: opp.rule, state: state) }
}

extension Snapshot.Entry {
    fileprivate func describes(_ tracker: Tracker) -> Bool {
        tracker.state == state && tracker.opp.name == name && tracker.opp.rule == rule
    }
}

extension JSON {
    fileprivate func isWithin(depth: Int) -> Bool {
        switch self {
        case .array(let items): depth > 0 && items.allSatisfy { $0.isWithin(depth: depth - 1) }
        case .object(let object): depth > 0 && object.members.allSatisfy { $0.value.isWithin(depth: depth - 1) }
        case .null, .bool, .number, .string: true
        }
    }
}
