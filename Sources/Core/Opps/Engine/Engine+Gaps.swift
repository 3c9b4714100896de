import Bus
import Zones

/// Time that was not watched, and clocks that were changed.
extension Engine {
    /// How far back into a gap moments are looked for. A yearly one is still found.
    private static let longestLookBack = Span.days(400)

    /// Passes over a gap, up to its last second, with the location unknown. `time` is that of the gap's line.
    mutating func skip(_ gap: Gap, at time: Instant) {
        if gap.to < gap.from {
            setClockBack(over: gap, at: time)
        } else {
            passUnwatched(to: gap.from)
            if let repeated = clockChanges.takeRepeated(endedBy: gap) {
                putClockForward(over: gap, after: repeated)
            } else {
                clockChanges.noteLeap(from: gap.from, to: gap.to, trackers: trackers)
                world.pomodoroState.sleep(through: gap)
            }
        }
        forget(Topic.location)
        judge(isWatched: false)
        passUnwatched(to: gap.to)
        markAllStale()
    }

    /// Whether running up to `time` at once would give alerts that are out of date as they come: several of one Opp, or
    /// one whose chance has passed.
    package func wouldBurst(upTo time: Instant) -> Bool {
        var copy = self
        var subjects: Set<String> = []
        var ids: Set<String> = []
        while let wake = copy.nextWake, wake <= time {
            for effect in copy.advance(to: wake) {
                if case .withdraw(let id) = effect, ids.contains(id) { return true }
                guard case .alert(let alert, _) = effect else { continue }
                guard subjects.insert(alert.subject).inserted else { return true }
                ids.insert(alert.id)
            }
        }
        return false
    }

    mutating func passUnwatched(to time: Instant) {
        if let start = now, time - start > Self.longestLookBack { now = time - Self.longestLookBack }
        run(to: time, isWatched: false)
    }

    /// Goes on from an old state without a word about the time between, as is right after a restore.
    package mutating func resume(at time: Instant) {
        skip(Gap(from: now ?? time, to: time), at: time)
        for index in trackers.indices {
            trackers[index].state.firing.handle(.restored(at: time))
            trackers[index].state.events = trackers[index].state.events.map(\.closed)
        }
        _ = settleTimer(at: time)
        // The account has moved on, so no sync may take this for the state that it last saw.
        syncStamp = "restored \(time)"
        effects = []
    }

    /// Whatever is being timed keeps the time that it had left.
    private mutating func setClockBack(over gap: Gap, at time: Instant) {
        guard let last = now else { return }
        // A gap that did not just end, or that starts out of all reach, says nothing of what the clock has shown.
        let isCredible = time - gap.to <= Condition.momentLength && gap.from - last <= Self.longestLookBack
        let start = isCredible ? max(last, gap.from) : last
        guard time < start else { return }
        if last < time { passUnwatched(to: time) }
        let leap = clockChanges.noteSetBack(over: Interval(from: time, to: start))
        let move = ClockMove(length: time - start, now: time, leap: leap)
        now = time
        world.follow(move)
        for index in trackers.indices {
            trackers[index].rewind(by: move)
            effects += trackers[index].redateCompletions(by: move).map(Effect.completed)
        }
        rewindBriefing(by: move)
        pace.follow(move)
        markAllStale()
    }

    /// The clock was behind, and is put right. The time up to where it went back has been watched once already.
    private mutating func putClockForward(over gap: Gap, after repeated: Interval) {
        let length = min(repeated.to - repeated.from, gap.to - gap.from)
        let move = ClockMove(length: length, now: gap.from + length)
        now = max(now ?? gap.from, min(repeated.to, gap.to))
        world.follow(move)
        world.pomodoroState.sleep(through: Gap(from: move.now, to: gap.to))
        for index in trackers.indices { trackers[index].follow(move) }
        pace.follow(move)
        markAllStale()
    }

    /// Travel moves the local clock as summer time does: a time that it skips is due now, and one that it
    /// repeats has been.
    mutating func change(to settings: EngineSettings, at now: Instant) {
        let jump = Span.seconds(settings.zone.offset(at: now) - world.zone.offset(at: now))
        if settings != world.settings { pace.plannedDay = nil }
        world.settings = settings
        markAllStale()
        guard jump != .zero else { return }
        for index in trackers.indices { trackers[index].followLocalClock(movedBy: jump, at: now, in: world) }
    }

}

extension Tracker {
    /// A clock that is set back further than this was simply wrong, and its moments were not the real ones.
    private static let longestRepeat = Span.days(1)

    fileprivate mutating func rewind(by move: ClockMove) {
        let present = state.firing.followUp
        rewindFiring(by: move)
        // A snooze or a repeat from before the leap is still due at its own time, unless the user has answered since.
        guard let before = move.leap?.waiting[key], let due = before.time else { return }
        let isUnanswered = openAlert != nil && state.firing.snoozedUntil == nil
        let hasServed = before != present && before == .snoozed(until: due) && due <= move.now + ClockChanges.harmless
        if before == present || (isUnanswered && !hasServed) { state.firing.handle(.resumed(before)) }
    }

    /// After a leap the clock is known to have been wrong, so what fired by it is still to come.
    private mutating func rewindFiring(by move: ClockMove) {
        let fired = state.lastFired
        if let told = [state.due.toldAt, state.due.warnedAt].compactMap(\.self).max(), told >= move.now {
            state.alerts.noteClockRepeats(until: told)
        }
        state.momentsFrom = nil
        follow(move)
        guard let fired else { return }
        if fired >= move.now { state.alerts.noteClockRepeats(until: fired) }
        let endOfMoment = fired + Condition.momentLength
        if move.leap != nil, opp.followsSchedule, fired > move.now + ClockChanges.harmless {
            state.lastFired = nil
            state.skipsUntil = nil
            state.firing.handle(.firedTooEarly(revives: opp.options.isOnce))
            state.turn.since = nil
            state.turn.isOwed = false
            state.events = []
        } else if endOfMoment > move.now, -move.length.seconds <= Self.longestRepeat.seconds {
            state.momentsFrom = endOfMoment
        }
    }

    fileprivate mutating func follow(_ move: ClockMove) {
        state.firing.handle(.clockMoved(move))
        state.lastFired = state.lastFired.map(move.moving(past:))
        state.lastAccepted = state.lastAccepted.map(move.moving(past:))
        state.activeFrom = state.activeFrom.map(move.moving(past:))
        state.skipsUntil = state.skipsUntil.map(move.moving(deadline:))
        state.turn.follow(move)
        state.due.follow(move)
        state.plan.slots = []
        state.plan.premise = nil
        state.beforeDone = []
        state.memory.lingersUntil = state.memory.lingersUntil.map(move.moving(deadline:))
        state.memory.delays = state.memory.delays?.mapValues { $0.map(move.moving(past:)) }
        for index in state.events.indices {
            state.events[index].returnsAt = state.events[index].returnsAt.map(move.moving(deadline:))
        }
        for index in state.memory.spells.indices { state.memory.spells[index].shift(by: move.moving(past:)) }
    }

    /// What was done while the clock was known to be ahead gets its right time. Returns the log's new entries.
    fileprivate mutating func redateCompletions(by move: ClockMove) -> [CompletionRecord] {
        guard let leap = move.leap else { return [] }
        let wrong = state.progress.completions.indices.filter { state.progress.completions[$0].at >= leap.to }
        for index in wrong {
            state.progress.completions[index].at = move.moving(past: state.progress.completions[index].at)
        }
        state.progress.finishedAt = state.progress.finishedAt.map(move.moving(past:))
        return wrong.map { CompletionRecord(state.progress.completions[$0], of: self) }
    }

    fileprivate mutating func followLocalClock(movedBy jump: Span, at now: Instant, in world: World) {
        let almanac = Almanac(zone: world.zone, position: nil)
        let today = world.zone.day(of: now)
        let moments = opp.condition.leaves.filter(\.isMoment).compactMap { $0.kind as? any ClockCondition }
        for time in moments.flatMap(\.times) {
            let starts = (-1...1).compactMap { almanac.instant(of: time, on: today.advanced(by: $0)) }
            for start in starts where isLive && state.activeFrom != now {
                if start > now - jump, start + Condition.momentLength <= now {
                    if finding(at: start, in: world).truth == .yes { state.firing.handle(.skippedByClock(at: start)) }
                } else if let fired = state.lastFired, (0..<60).contains((fired - (start + jump)).seconds) {
                    state.momentsFrom = start + Condition.momentLength
                }
            }
        }
    }

}
