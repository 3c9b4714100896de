import Bus

/// What an Opp has been through.
package struct OppState: Sendable, Equatable {
    /// The alerts of one Opp that can still be answered or withdrawn.
    package struct Alerts: Sendable, Equatable {
        private static let openLimit = 64

        /// The ids of those that have not been accepted or dismissed, oldest first.
        package fileprivate(set) var open: [String] = []
        fileprivate(set) var latest: String?
        /// Whether the latest has been neither answered nor withdrawn.
        var isOnShow = false
        /// How many came in the same second as the latest, which keeps their ids apart.
        var countInSecond = 0
        /// How often the clock has gone back over its alerts, and the time up to which their ids may thus be taken.
        var rounds = 0
        var idsTakenUntil: Instant?

        mutating func noteClockRepeats(until time: Instant) {
            rounds &+= 1
            idsTakenUntil = max(idsTakenUntil ?? time, time)
        }

        /// What keeps a new alert's id apart from that of an earlier one with the same time.
        func idSuffix(at now: Instant) -> String {
            guard let idsTakenUntil, now <= idsTakenUntil else { return "" }
            return "-r\(rounds)"
        }

        mutating func add(_ id: String) {
            open = open.suffix(Self.openLimit - 1) + [id]
            latest = id
            isOnShow = true
        }

        mutating func close(_ id: String) { open.removeAll { $0 == id } }

        mutating func closeAll() {
            open = []
            isOnShow = false
        }

        /// They can be answered again. The app shows the latest again, but no channel is sent it a second time.
        mutating func reopen(as earlier: Alerts) {
            open = earlier.open
            latest = earlier.latest
            isOnShow = earlier.isOnShow
        }
    }

    package internal(set) var firing = FiringState()
    package internal(set) var alerts = Alerts()
    var memory = Memory()

    package internal(set) var lastFired: Instant?
    package internal(set) var lastAccepted: Instant?
    /// After "next time", this takes the place of the quiet time.
    var skipsUntil: Instant?
    /// The clock has gone back over a moment that fired, and no moment counts before this time.
    var momentsFrom: Instant?
    /// The Opp is not judged for time before it was added or changed.
    var activeFrom: Instant?

    /// What other devices know it by, where that is not its name.
    var key: String?
    /// The fingerprint that the Opp had when a task list last gave it, on this device or another.
    var listedAs: String?
    package internal(set) var turn = Turn()
    package internal(set) var progress = Progress()
    var due = DueState()
    var plan = OppPlan()
    /// The alerts of an `each event` Opp.
    var events: [EventAlert] = []
    /// How it stood before its last completion, until it next fires or is answered. There is at most one.
    var beforeDone: [OppState] = []

    package var hasFinishedTask: Bool { progress.finishedAt != nil }
}

/// This is written out by hand because it is saved on the way to every alert, where `Codable` is too slow.
extension OppState: Payload {
    package static let fresh = OppState()

    package init(data: JSONObject) throws {
        firing = try FiringState(data: data)
        alerts.isOnShow = try data.required("on_show")
        alerts.open = try data.required("open_alerts", as: String.self).split(separator: " ").map(String.init)
        alerts.latest = try data.optional("latest_alert")
        alerts.countInSecond = try data.required("firings_in_second")
        alerts.rounds = try data.optional("clock_rounds") ?? 0
        alerts.idsTakenUntil = try data.optional("ids_taken_until")
        lastFired = try data.optional("fired_at")
        lastAccepted = try data.optional("accepted_at")
        skipsUntil = try data.optional("skips_until")
        momentsFrom = try data.optional("moments_from")
        activeFrom = try data.optional("active_from")

        key = try data.optional("key")
        listedAs = try data.optional("listed")
        turn = try data.optional("turn") ?? Turn()
        progress = try data.optional("progress") ?? Progress()
        due = try data.optional("due") ?? DueState()
        plan = try data.optional("plan") ?? OppPlan()
        events = try data.optional("events") ?? []
        beforeDone = try data.optional("before_done") ?? []
        memory = try data.optional("memory") ?? Memory()
    }

    package var data: JSONObject {
        JSONObject([
            "armed": firing.isArmed, "retired": firing.isRetired, "on_show": alerts.isOnShow, "fired_at": lastFired,
            "accepted_at": lastAccepted, "snoozed_until": firing.snoozedUntil, "skips_until": skipsUntil,
            "repeat_at": firing.repeatAt, "open_alerts": alerts.open.joined(separator: " "),
            "latest_alert": alerts.latest,
            "firings_in_second": alerts.countInSecond, "moments_from": momentsFrom, "missed": firing.missed,
            "active_from": activeFrom, "clock_rounds": alerts.rounds == 0 ? nil : alerts.rounds,
            "ids_taken_until": alerts.idsTakenUntil, "key": key, "listed": listedAs,
            "memory": memory == Memory() ? nil : memory,
            "turn": turn == Turn() ? nil : turn, "progress": progress == Progress() ? nil : progress,
            "due": due == DueState() ? nil : due, "events": events.isEmpty ? nil : events,
            "before_done": beforeDone.isEmpty ? nil : beforeDone, "plan": plan == OppPlan() ? nil : plan,
        ])
    }
}
