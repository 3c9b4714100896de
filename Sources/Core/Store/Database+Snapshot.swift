import Bus
import Opps
import Pomodoro
import SQLite
import Text

/// The engine's state, in tables.
extension Database {
    /// Nil if nothing has been saved yet.
    func loadEngine(after earlier: Engine? = nil) throws -> Engine? {
        do {
            return try transaction(writing: false) { try loadSnapshot().map { try Engine($0, after: earlier) } }
        } catch  where ![.database, .lockedDatabase].contains((error as? Fault)?.cause) {
            throw damaged("\(error)")
        }
    }

    /// A reading, a fence or an Opp's state that cannot be read starts afresh, since the user has written none of them.
    func loadSnapshot() throws -> Snapshot? {
        guard let settings = try part("settings"), let pulse = try part("pulse") else {
            guard try query("SELECT 1 FROM opps", [], { _ in }).isEmpty else {
                throw Fault("the engine's state is missing")
            }
            return nil
        }
        let latest = try Snapshot.Pulse(decodingText: pulse)
        var pomodoroState = try part("desk").map(PomodoroState.init(decodingText:)) ?? PomodoroState()
        if pomodoroState.recent == nil, let now = latest.now {
            let rows = try pomodoros(startingIn: Interval(from: now - .days(2), to: .never))
            pomodoroState.note(rows.map { .pomodoro($0) }, at: now)
        }
        return try Snapshot(
            settings: EngineSettings(decodingText: settings), pulse: latest, pomodoroState: pomodoroState,
            fences: query("SELECT data FROM fences ORDER BY position") { try? Fence(json: JSON(parsing: $0.text(0))) }
                .compactMap(\.self),
            places: loadPlaces(),
            opps: query("SELECT name, rule, state FROM opps ORDER BY position") {
                let state = try? OppState(json: JSON(parsing: $0.text(2)))
                return Snapshot.Entry(name: $0.text(0), rule: $0.text(1), state: state ?? .fresh)
            },
            readings: query("SELECT line FROM readings") { try? Reading(Line(parsing: $0.text(0))) }.compactMap(\.self),
            handled: query("SELECT id, error FROM commands ORDER BY number") {
                HandledCommand(id: $0.text(0), reply: Reply(error: $0.isNull(1) ? nil : $0.text(1)))
            },
            stays: part("stays").flatMap { try? Stays(json: JSON(parsing: $0)) } ?? Stays())
    }

    func loadPlaces() throws -> Places {
        let places = try query("SELECT name, lat, lon, radius_m, hours FROM places ORDER BY position") {
            try Place(
                name: $0.text(0), centre: Coordinate(lat: $0.real(1), lon: $0.real(2)), radius: .metres($0.real(3)),
                hours: $0.optionalText(4))
        }
        return Places(places)
    }

    func takenNames() throws -> [String] {
        try query("SELECT name, state FROM opps") { row in
            let state = try? OppState(json: JSON(parsing: row.text(1)))
            return state?.hasFinishedTask == true ? nil : row.text(0)
        }.compactMap(\.self)
    }

    /// Writes only what differs from `old`.
    func save(_ new: Snapshot, over old: Snapshot?) throws {
        if new.settings != old?.settings { try setPart("settings", new.settings.encodedText) }
        if new.pulse != old?.pulse { try setPart("pulse", new.pulse.encodedText) }
        if new.pomodoroState != old?.pomodoroState { try setPart("desk", new.pomodoroState.encodedText) }
        if new.stays != (old?.stays ?? Stays()) { try setPart("stays", new.stays.json.description) }
        try save(new.fences, over: old?.fences ?? [])
        if new.places != old?.places { try save(new.places) }
        try save(new.opps, over: old?.opps ?? [])
        for (topic, reading) in new.readings where reading != old?.readings[topic] {
            try run("REPLACE INTO readings VALUES (?, ?)", .text(topic), .text(reading.line.description))
        }
        try save(new.handled, after: old?.handled.last)
    }

    func part(_ name: String) throws -> String? {
        try query("SELECT value FROM engine WHERE part = ?", [.text(name)]) { $0.text(0) }.first
    }

    func setPart(_ name: String, _ value: String) throws {
        try run("REPLACE INTO engine VALUES (?, ?)", .text(name), .text(value))
    }

    private func save(_ new: [Fence], over old: [Fence]) throws {
        for position in new.indices where position >= old.count || new[position] != old[position] {
            try run("REPLACE INTO fences VALUES (?, ?)", .integer(position), .text(new[position].json.description))
        }
        if new.count < old.count { try run("DELETE FROM fences WHERE position >= ?", .integer(new.count)) }
    }

    private func save(_ places: Places) throws {
        try run("DELETE FROM places")
        for (position, place) in places.enumerated() {
            try run(
                "INSERT INTO places VALUES (?, ?, ?, ?, ?, ?)", .text(place.name), .integer(position),
                .real(place.centre.lat), .real(place.centre.lon), .real(place.radius.metres),
                Value(place.hours))
        }
    }

    private func save(_ new: [Snapshot.Entry], over old: [Snapshot.Entry]) throws {
        let changed = (0..<max(new.count, old.count)).filter { $0 >= min(new.count, old.count) || new[$0] != old[$0] }
        let moved = changed.filter { $0 >= min(new.count, old.count) || new[$0].name != old[$0].name }
        for position in moved where position < old.count {
            try run("DELETE FROM opps WHERE name = ?", .text(old[position].name))
        }
        for position in changed where position < new.count {
            let entry = new[position]
            try run(
                "REPLACE INTO opps VALUES (?, ?, ?, ?)", .text(entry.name), .integer(position), .text(entry.rule),
                .text(entry.state.json.description))
        }
    }

    private func save(_ handled: [HandledCommand], after last: HandledCommand?) throws {
        let added = handled.reversed().prefix { $0 != last }.reversed()
        guard !added.isEmpty else { return }
        for command in added {
            try run(
                "INSERT INTO commands (id, error) VALUES (?, ?)", .text(command.id),
                Value(command.reply.error))
        }
        try run("DELETE FROM commands WHERE number <= (SELECT max(number) FROM commands) - ?", .integer(handled.count))
    }
}
