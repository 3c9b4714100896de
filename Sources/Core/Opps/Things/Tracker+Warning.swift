import Bus

extension Opp {
    /// Whether it is a repeating task that gives a `due` alert some time before each of its own.
    var warnsOfEachTime: Bool { options.goal == .repeatingTask && options.warning != nil }

    /// When the clock next lets it begin to ask. Nil if it has a moment that the clock does not give.
    func firstStart(after time: Instant, in world: World) -> Instant? {
        guard condition.leaves.allSatisfy({ !$0.isMoment || $0.inputs.allSatisfy(\.needsNoReading) }),
            var chance = firstChance(from: time, in: world)
        else { return nil }
        if chance.from <= time {
            guard chance.to != .never, let later = firstChance(from: chance.to, in: world) else { return nil }
            chance = later
        }
        guard keepsToWakingHours(from: world.settings.routine.wakingHours.start) else { return chance.from }
        return max(chance.from, world.wakingHours(on: world.zone.day(of: chance.from)).from)
    }
}

/// The warnings of a repeating task. The next is worked out anew each time, so it follows the zone, the holidays and edits.
extension Tracker {
    /// Times that share a warning, as those of one night do, are passed over up to this many.
    private static let mostTimesPassed = 50

    /// The first warning that is still to be given, and the time that it is for. It is in the past if no alert could be
    /// given then.
    func comingWarning(at now: Instant, in world: World) -> (time: Instant, occasion: Instant)? {
        // A warning that was given by a clock far ahead must not silence all of those before it.
        let warnedAt = state.due.warnedAt.flatMap { $0 <= now + .days(1) ? $0 : nil }
        let known = [state.due.since, state.activeFrom, state.due.warnsFrom, warnedAt]
        guard let lead = opp.options.warning, let told = known.compactMap(\.self).max(), isLive, !state.firing.isRetired
        else { return nil }
        // A clock change can put a warning an hour nearer to its time.
        var from = max(told + lead - .hours(1), lastTimeWithoutAlert(at: now, in: world))
        for _ in 0..<Self.mostTimesPassed {
            guard let occasion = opp.firstStart(after: from, in: world) else { return nil }
            if let time = warningTime(before: occasion, in: world), time > told { return (time, occasion) }
            from = occasion
        }
        return nil
    }

    /// Up to then its times have passed, or are held back, done ahead or skipped.
    private func lastTimeWithoutAlert(at now: Instant, in world: World) -> Instant {
        let holds = [silentUntil(after: now, in: world), quietUntil, state.turn.doneAhead?.to].compactMap(\.self)
        let last = max(now, (holds.max() ?? now) - .seconds(1))
        return state.turn.skipsNext ? opp.firstStart(after: last, in: world) ?? last : last
    }

    /// When it next warns, anew or after a snooze.
    func nextWarning(at now: Instant, in world: World) -> Instant? {
        let snooze = opp.options.isDisabled ? nil : state.due.snoozedUntil
        return [snooze, comingWarning(at: now, in: world)?.time].compactMap(\.self).min()
    }

    /// The time that a warning which is given now is for.
    func warnedOccasion(at now: Instant, in world: World) -> Instant? {
        guard let coming = comingWarning(at: now, in: world), coming.time <= now else { return state.due.occasion }
        return coming.occasion
    }

    /// Closes its warning once the time that it was for has come, and returns that alert's id.
    mutating func endWarning(at now: Instant) -> String? {
        guard let occasion = state.due.occasion, occasion <= now else { return nil }
        let id = state.due.alert
        state.due.occasion = nil
        state.due.closeAlert()
        guard let id else { return nil }
        state.alerts.close(id)
        if state.alerts.latest == id { state.alerts.isOnShow = false }
        return id
    }
}
