import Bus
import Zones

/// Time that was not watched, and clocks that were changed.
extension Engine {
    /// How far back into a gap moments are looked for. A yearly one is still found.
    private static let longestLookBack = Span.days(400)

    /// Passes over a gap, up to its last second, with the location unknown. `time` is that of the gap's line.
    mutating func skip(_ gap: Gap, at time: Instant) {
        if gap.to < gap.from, let now, time < now {
            rewind(by: min(gap.from - gap.to, .longest), to: time)
        } else {
            passUnwatched(to: gap.from)
            world.pomodoroState.sleep(through: gap)
        }
        forget(Topic.location)
        judge(isWatched: false)
        passUnwatched(to: gap.to)
        markAllStale()
    }

    mutating func passUnwatched(to time: Instant) {
        if let start = now, time - start > Self.longestLookBack { now = time - Self.longestLookBack }
        run(to: time, isWatched: false)
    }

    /// Goes on from an old state without a word about the time between, as is right after a restore.
    package mutating func resume(at time: Instant) {
        skip(Gap(from: now ?? time, to: time), at: time)
        for index in trackers.indices { trackers[index].state.firing.handle(.restored(at: time)) }
        _ = settleTimer(at: time)
        effects = []
    }

    /// The clock was set back. Whatever is being timed keeps the time that it had left.
    private mutating func rewind(by jump: Span, to time: Instant) {
        now = time
        world.rewind(by: jump, to: time)
        for index in trackers.indices { trackers[index].rewind(by: jump, to: time) }
        markAllStale()
    }

    /// Travel moves the local clock as summer time does: a time that it skips is due now, and one that it
    /// repeats has been.
    mutating func change(to settings: EngineSettings, at now: Instant) {
        let jump = Span.seconds(settings.zone.offset(at: now) - world.zone.offset(at: now))
        world.settings = settings
        markAllStale()
        guard jump != .zero else { return }
        for index in trackers.indices { trackers[index].followLocalClock(movedBy: jump, at: now, in: world) }
    }

}

extension Tracker {
    /// A clock that is set back further than this was simply wrong, and its moments were not the real ones.
    private static let longestRepeat = Span.days(1)

    fileprivate mutating func rewind(by jump: Span, to now: Instant) {
        func setBack(_ time: Instant) -> Instant { time.setBack(by: jump, to: now) }
        let endOfLastMoment = state.lastFired.map { $0 + Condition.momentLength }
        let comesAgain = jump <= Self.longestRepeat && (endOfLastMoment ?? now) > now
        state.momentsFrom = comesAgain ? endOfLastMoment : nil
        state.firing.handle(.clockSetBack(by: jump, to: now))
        state.lastFired = state.lastFired.map(setBack)
        state.lastAccepted = state.lastAccepted.map(setBack)
        state.activeFrom = state.activeFrom.map(setBack)
        state.skipsUntil = state.skipsUntil.map { $0 - jump }
        for index in state.memory.spells.indices { state.memory.spells[index].shift(by: setBack) }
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
