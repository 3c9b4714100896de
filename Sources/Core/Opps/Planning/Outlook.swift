import Bus
import Notation
import Zones

/// What is foreseen of the days that are planned. One is made for each round of planning, and what several Opps have in
/// common is worked out once.
final class Outlook {
    /// One of the parts of a WHEN that `and` joins.
    struct Part {
        /// When it is not foreseen to be false.
        let possible: [Interval]
        /// Until when it is foreseen to be true from now on.
        let sureUntil: Instant
        /// For each cell, how likely it is to be true. Nil if it goes by the clock or the calendar.
        let odds: [Float]?
    }

    let world: World
    let now: Instant
    let grid: PlanGrid
    private var parts: [String: Part] = [:]
    private var preferences: [String: [Float]] = [:]

    init(_ world: World, at now: Instant) {
        self.world = world
        self.now = now
        grid = PlanGrid(from: now, in: world.zone)
    }

    /// The present reading stands for the time ahead only where there is no forecast.
    private func basis(for condition: Condition) -> Projector.Basis {
        world.hasForecast(for: condition, at: now) ? .forecast : .expected
    }

    lazy var busy = world.busyTimes(in: grid.span)
    lazy var free = [grid.span].subtracting(busy)
    lazy var waking = stretches(of: world.settings.routine.wakingHours)
    lazy var quiet = world.settings.quietHours.map(stretches) ?? []

    private func stretches(of hours: DailyHours) -> [Interval] {
        (-1..<PlanGrid.days).map { hours.stretch(on: grid.today.advanced(by: $0), in: world.zone) }.merged
    }

    func part(_ condition: Condition, of tracker: Tracker) -> Part {
        let key = condition.hasOwnPast ? "\(tracker.key)\n\(condition)" : condition.description
        if let known = parts[key] { return known }
        let timeline = timeline(of: condition, for: tracker, isHopeful: true)
        let present = timeline.verdict(at: now)
        let part = Part(
            possible: timeline.stretches { $0 != .no }, sureUntil: present.truth == .yes ? present.until : now,
            odds: condition.isChancy ? odds(of: condition, for: tracker) : nil)
        parts[key] = part
        return part
    }

    /// For each cell, how likely a preference is to be met.
    func odds(of preference: Preference, for tracker: Tracker) -> [Float] {
        let key = preference.condition.hasOwnPast ? "\(tracker.key)\n\(preference.text)" : preference.text
        if let known = preferences[key] { return known }
        // The Opp's memory and fences are those of its WHEN.
        var bare = Tracker(tracker.opp)
        bare.state.lastAccepted = tracker.state.lastAccepted
        let odds = odds(of: preference.condition, for: bare)
        preferences[key] = odds
        return odds
    }

    private func timeline(of condition: Condition, for tracker: Tracker, isHopeful: Bool) -> Timeline {
        let projector = Projector(
            world: world, now: now, fences: tracker.fences, memory: tracker.state.memory,
            lastAccepted: tracker.state.lastAccepted, isHopeful: isHopeful)
        return projector.project(condition, over: grid.span, by: basis(for: condition)).timeline
    }

    private func odds(of condition: Condition, for tracker: Tracker) -> [Float] {
        switch condition {
        case .not(let inner):
            return odds(of: inner, for: tracker).map { 1 - $0 }
        case .all(let inner):
            return inner.map { odds(of: $0, for: tracker) }.reduce(grid.filled(with: 1)) { zip($0, $1).map(*) }
        case .any(let inner):
            return inner.map { odds(of: $0, for: tracker) }.reduce(grid.filled(with: 0)) { zip($0, $1).map(max) }
        case .forTheLast(let inner, _, _) where inner.isChancy && !world.predicts(inner, at: now),
            .ahead(let inner, _, _) where inner.isChancy && !world.predicts(inner, at: now):
            return odds(of: inner, for: tracker)
        case .forTheLast, .ahead, .leaf:
            let timeline = timeline(of: condition, for: tracker, isHopeful: false)
            // A moment is widened, so that some cell begins in it.
            let widened = condition.leaf?.isMoment == true ? timeline.anticipated(by: .minutes(14)) : timeline
            var odds = grid.odds(
                of: widened, trust: Trust(in: condition, isPredicted: world.predicts(condition, at: now)))
            condition.leaf?.kind.refine(odds: &odds, over: grid, in: world)
            return odds
        }
    }
}

extension Condition {
    /// Whether what is foreseen of it can turn out wrong.
    var isChancy: Bool { inputs.contains { !$0.needsNoReading && $0 != .calendars && $0 != .answers } }

    /// Whether its value rests on what one Opp has been through.
    fileprivate var hasOwnPast: Bool {
        switch self {
        case .forTheLast: true
        case .leaf(let leaf): leaf.memoryKey != nil || leaf.inputs.contains(.answers)
        case .not, .all, .any, .ahead: children.contains(where: \.hasOwnPast)
        }
    }
}

extension World {
    /// The busy events and the trips to them. A calendar that has gone stale counts too, since what it last said is the best guess.
    func busyTimes(in span: Interval) -> [Interval] {
        var times = expectedTrips(in: span).map(\.span)
        for case .calendar(let agenda) in calendars.map(\.content) {
            times += agenda.events.filter(\.isBusy).map(\.span)
        }
        return times.merged.intersected(with: [span])
    }
}
