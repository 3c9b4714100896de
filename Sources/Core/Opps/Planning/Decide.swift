import Bus

/// An Opp that has passed its gates, and alerts now unless `decide` leaves it out.
struct Candidate {
    /// Its position among the engine's trackers.
    let index: Int
    /// This is earlier than now for a moment that passed unwatched.
    let dueSince: Instant
    /// The event whose alert comes again, for an `each event` Opp.
    var returning: EventAlert?
}

/// Chooses which of the Opps that are due at one instant alert, and in what order. It sees them all at once and changes
/// nothing, so any rule that weighs one Opp against another belongs here. There is no such rule, so all of them alert.
func decide(among candidates: [Candidate], of trackers: [Tracker], at now: Instant, in world: World) -> [Candidate] {
    candidates
}
