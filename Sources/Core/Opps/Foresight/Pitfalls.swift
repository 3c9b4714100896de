import Bus
import Text

/// Finds WHENs that cannot be what the user meant.
struct Pitfalls {
    private static let mostCombinations = 20_000
    /// In this time, weekdays and dates meet in every way that they can.
    private static let calendarCycle = Span.days(29 * 366)

    let opp: Opp
    let world: World
    let now: Instant

    var warnings: [String] {
        [pastDeadline, idleWarning, idlePreference].compactMap(\.self) + (heldMoment.map { [$0] } ?? clockWarnings)
    }

    private var pastDeadline: String? {
        guard let deadline = opp.goal?.deadline, deadline.end(in: world.zone) <= now else { return nil }
        return tr("Its deadline has passed, so it is overdue.")
    }

    private var idleWarning: String? {
        guard opp.warnsOfEachTime else { return nil }
        guard let next = opp.firstStart(after: now, in: world) else {
            return tr("It will give no warning, since the clock does not say when it next comes.")
        }
        let isTooNear = (Tracker(opp).warningTime(before: next, in: world) ?? now) <= now
        return isTooNear ? tr("Its next time is too near for a warning.") : nil
    }

    private var idlePreference: String? {
        guard !opp.options.preferences.isEmpty, !opp.isPlanned else { return nil }
        return opp.containsMoment
            ? tr("It alerts at its moment, so what you prefer changes nothing.")
            : tr(
                "What you prefer counts only where the plan chooses the time. Add how long it takes, as in \"; takes 30min\"."
            )
    }

    private var heldMoment: String? {
        for case .forTheLast(let inner, let span, _) in opp.condition.flattened where span >= Condition.momentLength {
            guard inner.leaf?.isMoment == true else { continue }
            return tr(
                "A moment lasts one minute, so this never holds. For that long after it, write \"\(span) after \(inner)\"."
            )
        }
        return nil
    }

    private var clockWarnings: [String] {
        guard canBeTrue else {
            if let meant = TimeCondition.betweenMeant(by: opp.condition.leaves),
                case .between(let start, let end) = meant.form
            {
                return [tr("It can never be true. For a stretch over midnight, write \"between \(start) and \(end)\".")]
            }
            return [tr("It can never be true: its conditions rule each other out, or its dates have passed.")]
        }
        return opensAtMidnight
            ? [tr("It can alert at midnight, as the day begins. Add a time, such as \"and after 09:00\".")] : []
    }

    private func timeline(of condition: Condition, over length: Span) -> Timeline {
        let projector = Projector(world: world, now: now)
        return projector.project(condition, over: Interval(from: now, to: now + length), by: .clock).timeline
    }

    private var clockConditions: [any ClockCondition] {
        opp.condition.leaves.compactMap { $0.kind as? any ClockCondition }
    }

    private var opensAtMidnight: Bool {
        let isAskedFor = clockConditions.contains { $0.times.contains(.midnight) }
        guard !opp.containsMoment, !isAskedFor, opp.goal == nil else { return false }
        let needsSun = opp.condition.leaves.contains { !$0.sunEvents(among: world.places).isEmpty }
        // Where the sun's times are not known yet, nothing can be said.
        guard !needsSun || world.sunPosition != nil else { return false }
        let windows = timeline(of: opp.condition, over: .days(needsSun ? 8 : 367)).stretches { $0 != .no }
        return windows.map(\.from).contains { start in
            let isMidnight = world.zone.start(of: world.zone.day(of: start)) == start
            return start > now && isMidnight && !(opp.waits && world.endOfQuietHours(at: start) != nil)
        }
    }

    private var canBeTrue: Bool {
        // Holidays are known only some weeks ahead.
        if opp.condition.inputs.contains(.holidays) { return !opp.isExpired(at: now, in: world) }
        let firstDays = clockConditions.flatMap(\.firstDays)
        if firstDays.contains(where: { world.zone.start(of: $0) > now + .days(3653) }) { return true }
        let isWeekly = clockConditions.allSatisfy(\.isWeekly)
        let bySubject = combinationsBySubject
        return [.days(8), isWeekly ? .days(374) : Self.calendarCycle].contains { length in
            var all: [Combination] = [[:]]
            for group in [times(over: length)] + bySubject {
                guard all.count * group.count < Self.mostCombinations else { return true }
                all = all.flatMap { some in group.map { some.merging($0) { _, new in new } } }
            }
            return all.contains { value(of: opp.condition, in: $0) != .no }
        }
    }

    /// For each subject, such as the weather, the values that its conditions can have together.
    private var combinationsBySubject: [[Combination]] {
        let kinds = opp.condition.leaves.map(\.kind).filter { $0.subject != nil }
        return Dictionary(grouping: kinds, by: \.subject).values.map { rivals in
            Array(Set(rivals[0].combinations(among: rivals, in: world)))
        }
    }

    /// Unknown stands for "it could be either".
    private func value(of condition: Condition, in combination: Combination) -> Truth {
        if let known = combination[condition.description] { return known }
        let parts = condition.children.map { value(of: $0, in: combination) }
        return switch condition {
        case .not: parts[0].negated
        case .all: parts.min() ?? .yes
        case .any: parts.max() ?? .no
        case .forTheLast: min(parts[0], .unknown)
        case .ahead(_, let extent, _): extent.join(parts[0], .unknown)
        case .leaf: .unknown
        }
    }

    /// The values that the parts which go by the clock alone have together, at any time in the coming `length`.
    private func times(over length: Span) -> [Combination] {
        let parts = opp.condition.flattened.filter { part in
            part.leaves.allSatisfy { leaf in
                guard let clock = leaf.kind as? any ClockCondition else { return false }
                return clock.sunEvents.isEmpty || length < Self.calendarCycle
            }
        }
        let timelines = parts.map { timeline(of: $0, over: length) }
        var seen = Set<[Truth]>()
        var time = now
        while time < now + length {
            let verdicts = timelines.map { $0.verdict(at: time) }
            seen.insert(verdicts.map(\.truth))
            time = verdicts.map(\.until).min() ?? .never
        }
        return seen.map { Combination(zip(parts.map(\.description), $0)) { $1 } }
    }

}

extension Engine {
    package func warnings(about opp: Opp) -> [String] {
        now.map { Pitfalls(opp: opp, world: world, now: $0).warnings } ?? []
    }
}
