import Bus
import Zones

/// Which day's briefing is the next.
struct Briefing: Sendable, Equatable, Codable {
    /// The number of the last day that has had its turn. Nil while there is no thing to do.
    var lastDay: Int?
    /// How often a clock that was ahead has been put right, which keeps the ids of two briefings for one day apart.
    var rounds = 0

    /// Why a thing is in the briefing.
    enum Cause: Equatable {
        case overdue
        case due(Deadline)
        case owed
        case planned
        /// It will not fit before its deadline.
        case unfit
        case open
    }
}

extension Tracker {
    /// That a task or a new thing will not fit is news once. Otherwise it only goes along with other things.
    fileprivate var isShortfallNews: Bool {
        !state.plan.isShortfallTold && (opp.goal?.isTask == true || lastAlert == nil)
    }

    fileprivate func causeToBrief(at now: Instant, in world: World) -> Briefing.Cause? {
        guard let goal = opp.goal, !opp.options.isDisabled, opensAt(after: now, in: world) == nil,
            startsAt(after: now, in: world) == nil
        else { return nil }
        if let deadline = goal.deadline, (0...1).contains(world.zone.day(of: now).distance(to: deadline.day)) {
            return deadline.end(in: world.zone) <= now ? .overdue : .due(deadline)
        }
        if let end = postponedUntil, end > now { return nil }
        if goal.isTask, isOverdue(at: now, in: world) { return .overdue }
        if state.turn.isOwed { return .owed }
        let endOfDay = world.endOfDay(at: now)
        if opp.isPlanned, let slot = state.plan.slots.first, slot.start < endOfDay { return .planned }
        return opp.neverAsks && !goal.isTask && goal != .repeatingTask ? .open : nil
    }
}

extension Engine {
    /// Works out when the next briefing is due. The first is that of the waking hours which begin at `time` or later.
    mutating func planBriefing(from time: Instant?) {
        guard trackers.contains(where: { $0.opp.goal != nil }) else {
            briefing.lastDay = nil
            briefingTime = .never
            return
        }
        if briefing.lastDay == nil, let time { briefing.lastDay = lastDayBegun(by: time - .seconds(1)).number }
        // Before the first line there is no time to go by, and so that line is the time to plan.
        briefingTime = briefing.lastDay.map { world.wakingHours(on: Day(number: $0 + 1)).from } ?? Instant(seconds: 0)
    }

    mutating func brief(at now: Instant) {
        planBriefing(from: now)
        guard briefingTime <= now else { return }
        let day = lastDayBegun(by: now)
        briefing.lastDay = day.number
        planBriefing(from: now)
        replanAll(at: now)
        guard settings.routine.hasBriefing, now < world.wakingHours(on: day).to else { return }
        let unfit = Set(shortfalls(at: now).keys)
        let causes = trackers.indices.compactMap { index in
            (trackers[index].causeToBrief(at: now, in: world) ?? (unfit.contains(index) ? .unfit : nil)).map {
                (index, $0)
            }
        }

        let isNews = causes.contains { index, cause in
            cause != .unfit || trackers[index].isShortfallNews
        }
        guard isNews else { return }
        for index in unfit { trackers[index].state.plan.isShortfallTold = true }
        var alert = translated {
            let shortfalls = unfit.isEmpty ? [:] : shortfalls(at: now)
            return Alert(briefing: causes.map { (trackers[$0], $1, shortfalls[$0]) }, at: now, in: world)
        }
        alert.id = Alert.id(of: "\nbriefing", at: now) + (briefing.rounds == 0 ? "" : "-r\(briefing.rounds)")
        effects.append(.alert(alert, at: now))
    }

    /// The days that a wrong clock has had briefings for are still to come.
    mutating func rewindBriefing(by move: ClockMove) {
        guard let last = briefing.lastDay, move.leap != nil || move.length < .days(-1) else { return }
        briefing.lastDay = min(last, lastDayBegun(by: move.now).number)
        if move.leap != nil { briefing.rounds &+= 1 }
    }

    func lastDayBegun(by time: Instant) -> Day {
        let today = world.zone.day(of: time)
        return world.wakingHours(on: today).from <= time ? today : today.advanced(by: -1)
    }
}
