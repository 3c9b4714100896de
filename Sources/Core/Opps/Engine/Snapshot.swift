import Bus
import Pomodoro
import Zones

/// All that an engine knows. It is the data of `bus/snapshot`, and what the database holds.
package struct Snapshot: Sendable, Equatable {
    /// Goes up when an older program could not read the form. Fields that are added must be optional.
    package static let version = 1

    /// It is shared between snapshots for as long as its Opp stays the same, which makes them cheap to compare.
    package final class Entry: Sendable, Equatable, Payload {
        package let name: String
        package let rule: String
        package let state: OppState

        package init(name: String, rule: String, state: OppState) {
            self.name = name
            self.rule = rule
            self.state = state
        }

        package convenience init(data: JSONObject) throws {
            try self.init(name: data.required("name"), rule: data.required("rule"), state: data.required("state"))
        }

        package var data: JSONObject { JSONObject(["name": name, "rule": rule, "state": state]) }

        package static func == (left: Entry, right: Entry) -> Bool {
            left === right || (left.name == right.name && left.rule == right.rule && left.state == right.state)
        }
    }

    /// What changes with almost every line.
    package struct Pulse: Sendable, Equatable, Codable {
        package var now: Instant?
        var lastPosition: Coordinate?
        var syncStamp: String?
        var clock: ClockChanges?
        var briefing: Briefing?
        var pace: Pace?
    }

    package var settings: EngineSettings
    package var pulse: Pulse
    package var pomodoroState: PomodoroState
    package var fences: [Fence]
    package var places: Places
    package var opps: [Entry]
    package var readings: [String: Reading]
    package var handled: [HandledCommand]
    package var stays: Stays

    package init(
        settings: EngineSettings, pulse: Pulse, pomodoroState: PomodoroState, fences: [Fence], places: Places,
        opps: [Entry],
        readings: [Reading],
        handled: [HandledCommand], stays: Stays = Stays()
    ) {
        self.settings = settings
        self.pulse = pulse
        self.pomodoroState = pomodoroState
        self.fences = fences
        self.places = places
        self.opps = opps
        self.readings = Dictionary(readings.map { ($0.line.topic, $0) }) { _, last in last }
        self.handled = handled
        self.stays = stays
    }
}

extension Snapshot: Payload {
    package init(data: JSONObject) throws {
        let version: Int = try data.required("version")
        guard version <= Self.version else {
            throw Fault("its version is \(version), and this program reads up to \(Self.version); upgrade Opportunity")
        }
        try self.init(
            settings: EngineSettings(decoding: data.required("settings")),
            pulse: Pulse(decoding: data.required("pulse")),
            pomodoroState: PomodoroState(decoding: data.required("desk")),
            fences: data.required("fences"),
            places: data.required("places"),
            opps: data.required("opps"), readings: data.required("readings"),
            handled: data.required("handled"), stays: data.optional("stays") ?? Stays())
    }

    package var data: JSONObject {
        JSONObject([
            "version": Self.version, "settings": settings.encoded, "places": places, "opps": opps,
            "pulse": pulse.encoded, "desk": pomodoroState.encoded, "fences": fences,
            "readings": readings.sorted { $0.key < $1.key }.map(\.value), "handled": handled,
            "stays": stays == Stays() ? nil : stays,
        ])
    }
}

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
