import Bus

/// What an Opp has been through.
package struct OppState: Sendable, Equatable {
    /// The most alerts of one Opp that can still be answered.
    static let openAlertLimit = 64

    package var isArmed = true
    package var isRetired = false
    package var lastFired: Instant?
    package var lastAccepted: Instant?
    /// A snooze lies over the rest of the state and changes none of it, so that it can be undone.
    package var snoozedUntil: Instant?
    /// After "next time", this takes the place of the quiet time.
    var skipsUntil: Instant?
    /// When an unanswered moment with `repeat every` alerts again.
    package var repeatAt: Instant?
    /// The ids of the alerts that have not been accepted or dismissed, oldest first.
    package var openAlerts: [String] = []
    package var latestAlert: String?
    /// The latest alert has been neither answered nor withdrawn.
    var isOnShow = false
    /// The clock has gone back over a moment that fired, which does not count again.
    var momentsFrom: Instant?
    /// How many alerts came in the second of `lastFired`.
    var firingsInSecond = 0
    /// When it would have fired for a moment that passed unwatched.
    var missed: Instant?
    /// It is not judged for time before it was added or changed.
    var activeFrom: Instant?
    var memory = Memory()
    /// What other devices know it by, where that is not its name.
    var key: String?
}

/// Written out, since it is saved on the way to every alert, where `Codable` is too slow.
extension OppState: Payload {
    package init(data: JSONObject) throws {
        isArmed = try data.required("armed")
        isRetired = try data.required("retired")
        isOnShow = try data.required("on_show")
        lastFired = try data.optional("fired_at")
        lastAccepted = try data.optional("accepted_at")
        snoozedUntil = try data.optional("snoozed_until")
        skipsUntil = try data.optional("skips_until")
        repeatAt = try data.optional("repeat_at")
        openAlerts = try data.required("open_alerts", as: String.self).split(separator: " ").map(String.init)
        latestAlert = try data.optional("latest_alert")
        firingsInSecond = try data.required("firings_in_second")
        momentsFrom = try data.optional("moments_from")
        missed = try data.optional("missed")
        activeFrom = try data.optional("active_from")
        key = try data.optional("key")
        memory = try data.optional("memory").map(Memory.init(decoding:)) ?? Memory()
    }

    package var data: JSONObject {
        JSONObject([
            "armed": isArmed, "retired": isRetired, "on_show": isOnShow, "fired_at": lastFired,
            "accepted_at": lastAccepted,
            "snoozed_until": snoozedUntil, "skips_until": skipsUntil, "repeat_at": repeatAt,
            "open_alerts": openAlerts.joined(separator: " "),
            "latest_alert": latestAlert, "firings_in_second": firingsInSecond, "moments_from": momentsFrom,
            "missed": missed,
            "active_from": activeFrom, "key": key, "memory": memory == Memory() ? nil : memory.encoded,
        ])
    }
}
