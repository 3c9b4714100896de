import Bus

/// How the latest occasion of an Opp stands, and what the user has said of the next.
package struct Turn: Sendable, Equatable, Payload {
    /// When the occasion of the latest alert came. A repeat or a snooze does not change it.
    package internal(set) var since: Instant?
    /// How many alerts have come in a row, for `repeat every … up to`.
    var alertCount = 0
    /// Whether a repeating task's latest firing is still to be done.
    package internal(set) var isOwed = false
    /// A thing that asks once a day is armed when the waking hours of the day after this begin.
    var armsAfter: Instant?
    /// For a thing to do: since when its WHEN has been true.
    var trueSince: Instant?
    var isPostponed = false
    var skipsNext = false
    /// The coming occasion that it has been done for already.
    var doneAhead: Interval?
    /// The starts of the slots that the user has chosen, earliest first.
    package internal(set) var pins: [Instant] = []
    /// The days on which the user wants no slot for it.
    var daysOff: [Day] = []

    init() {}

    /// What the user has chosen for the plan outlives an edit.
    init(keepingChoicesOf old: Turn) {
        pins = old.pins
        daysOff = old.daysOff
    }

    package init(data: JSONObject) throws {
        since = try data.optional("since")
        alertCount = try data.optional("alerts") ?? 0
        isOwed = try data.optional("owed") ?? false
        armsAfter = try data.optional("arms_after")
        trueSince = try data.optional("true_since")
        isPostponed = try data.optional("postponed") ?? false
        skipsNext = try data.optional("skips_next") ?? false
        doneAhead = try data.optional("done_ahead")
        pins = try data.optional("pins") ?? []
        daysOff = try data.optional("days_off") ?? []
    }

    package var data: JSONObject {
        JSONObject([
            "since": since, "alerts": alertCount == 0 ? nil : alertCount, "owed": isOwed ? true : nil,
            "arms_after": armsAfter, "true_since": trueSince, "postponed": isPostponed ? true : nil,
            "skips_next": skipsNext ? true : nil, "done_ahead": doneAhead,
            "pins": pins.isEmpty ? nil : pins, "days_off": daysOff.isEmpty ? nil : daysOff,
        ])
    }

    mutating func follow(_ move: ClockMove) {
        since = since.map(move.moving(past:))
        armsAfter = armsAfter.map(move.moving(past:))
        trueSince = trueSince.map(move.moving(past:))
    }
}
