import Bus

/// What an Opp has been through.
package struct OppState: Sendable, Equatable, Codable {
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
}
