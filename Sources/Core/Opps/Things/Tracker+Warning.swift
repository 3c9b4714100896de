import Bus

extension Opp {
    /// Whether it is a repeating task that gives a `due` alert some time before each of its own.
    var warnsOfEachTime: Bool { options.goal == .repeatingTask && options.warning != nil }
}

/// The warning of a repeating task. It looks only as far as the next time, so it gives none that is longer than the repeat.
extension Tracker {
    /// Turns to the next time, once the one that it has warned of has come.
    mutating func followOccasions(at now: Instant, in world: World) {
        if (state.due.occasion ?? now) <= now {
            if let id = state.due.alert, !state.due.isShared { state.alerts.close(id) }
            state.due = DueState(since: now)
            state.due.occasion = firstStart(after: now, in: world)
        }
        wake(at: state.due.occasion, after: now)
    }

    /// When the clock next lets its WHEN turn true.
    func firstStart(after now: Instant, in world: World) -> Instant? {
        guard let first = opp.firstChance(from: startsAt(after: now, in: world) ?? now, in: world) else { return nil }
        guard first.from <= now else { return first.from }
        return first.to == .never ? nil : opp.firstChance(from: first.to, in: world)?.from
    }

    /// A time that has been done ahead, or is to be skipped, needs no warning.
    func nextWarning(in world: World) -> Instant? {
        guard let occasion = state.due.occasion, let since = state.due.since, !opp.options.isDisabled,
            !letsGo(dueSince: occasion)
        else { return nil }
        guard state.due.warnedAt == nil else { return state.due.snoozedUntil }
        return warningTime(before: occasion, in: world).flatMap { $0 > (state.due.warnsFrom ?? since) ? $0 : nil }
    }
}
