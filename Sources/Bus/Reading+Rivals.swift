extension Reading {
    /// The `source` of a position that comes from the settings.
    package static let fixedSource = "fixed position"
    /// A fix grows vaguer at a walker's pace.
    private static let metresPerSecond = 1.5
    private static let recent = Span.minutes(15)
    private static let unstatedAccuracy = 50.0

    /// Whether this fix should be held back, because the one that is on the bus is newer, or recent and better.
    package func yields(to held: Reading?, now: Instant) -> Bool {
        guard let held, !held.isMock, held.isFresh(at: now), case .location(let old) = held.content else {
            return false
        }
        let mine = line
        let other = held.line
        if (mine.source, mine.via) == (other.source, other.via) { return time < held.time && held.time.instant <= now }
        guard case .location(let new) = content, mine.source != Self.fixedSource else {
            return isWithdrawn || other.source != Self.fixedSource
        }
        let age = time.instant - held.time.instant
        let error = (old.accuracy?.metres ?? Self.unstatedAccuracy) + Self.metresPerSecond * Double(age.seconds)
        return time < held.time
            || (other.source != Self.fixedSource && age < Self.recent
                && error < new.accuracy?.metres ?? Self.unstatedAccuracy)
    }
}
