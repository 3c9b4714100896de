import Bus
import Pomodoro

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
