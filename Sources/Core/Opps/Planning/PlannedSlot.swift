import Bus
import Text
import Zones

/// A slot of the plan, as the user sees it.
package struct PlannedSlot: Sendable, Equatable {
    package let name: String
    /// It stays the same when the slot moves.
    package let id: String
    package let span: Interval
    package let isPinned: Bool
    /// When its time was chosen.
    let laidAt: Instant

    /// "Thu 17:00–17:45"
    package func times(seenFrom now: Instant, in zone: Zone) -> String {
        "\(zone.weekdayAndTime(span.from, seenFrom: now))–\(zone.time(span.to))"
    }

    /// A sentence that lists the times of some slots. Nil if there are none.
    package static func sentence(for times: [String]) -> String? {
        times.isEmpty ? nil : tr("Planned for \(times.listed(tr("and"))).")
    }

    package var data: JSONObject { span.data + JSONObject(["id": id, "pinned": isPinned]) }
}

extension Tracker {
    /// A slot is known by which doing it is for: the second of this week, or the one that follows the last.
    func slots(in zone: Zone) -> [PlannedSlot] {
        var counts: [Day: Int] = [:]
        return state.plan.slots.map { slot in
            let start = slot.shownStart
            let day = zone.day(of: start)
            var occasion = state.progress.lastDone.map { zone.day(of: $0).description } ?? "first"
            if opp.goal?.hasOneRound == false {
                let period = opp.goal?.habit?.days(around: day) ?? day..<day.advanced(by: 1)
                let number = (counts[period.lowerBound] ?? timesDone(in: period, in: zone)) + 1
                counts[period.lowerBound] = number
                occasion = "\(period.lowerBound)-\(number)"
            }
            return PlannedSlot(
                name: opp.name, id: "\(id)-\(occasion)", span: Interval(from: start, to: start + length),
                isPinned: slot.pin != nil, laidAt: slot.laidAt)
        }
    }

    /// The suggestion that has just been made, while it is unanswered and its time is not over.
    func openSuggestion(at now: Instant) -> Interval? {
        guard opp.isPlanned, state.alerts.isOnShow, state.plan.misses > 0, let start = state.lastFired,
            now < start + max(length, Pace.afterUnanswered)
        else { return nil }
        return Interval(from: start, to: start + length)
    }
}

extension Engine {
    package func slots(of tracker: Tracker) -> [PlannedSlot] { tracker.slots(in: world.zone) }

    /// The whole plan, earliest first.
    package var slots: [PlannedSlot] {
        dependents[.plan].flatMap { slots(of: trackers[$0]) }.sorted { $0.span.from < $1.span.from }
    }

    /// The things that have been suggested or accepted, and whose time is not over.
    package var thingsUnderWay: [(name: String, span: Interval)] {
        guard let now else { return [] }
        var all = dependents[.plan].compactMap { index in
            trackers[index].openSuggestion(at: now).map { (name: trackers[index].opp.name, span: $0) }
        }
        if let engagement = pace.engagement(among: trackers), now < engagement.span.to,
            let tracker = trackers.first(where: { $0.key == engagement.key })
        {
            all.append((tracker.opp.name, engagement.span))
        }
        return all
    }

    /// What is foreseen to be in the way of a slot, and a deadline that comes before its end, as sentences.
    package func warnings(about slot: PlannedSlot, of tracker: Tracker) -> [String] {
        guard let now else { return [] }
        let zone = world.zone
        let clash = Prospect(of: tracker, in: Outlook(world, at: now)).clash(at: max(slot.span.from, now))
        var warnings = [clash].compactMap(\.self)
        if let deadline = tracker.opp.goal?.deadline, deadline.end(in: zone) > now,
            deadline.end(in: zone) < slot.span.to
        {
            warnings.append(tr("Its deadline stays: \(deadline.words(seenFrom: zone.day(of: now)))."))
        }
        return warnings
    }

    /// The things that will not fit in their time, each with the reason.
    package var unfitThings: [(name: String, words: String)] {
        guard let now else { return [] }
        return shortfalls(at: now).sorted { $0.key < $1.key }.map { (trackers[$0].opp.name, $1) }
    }
}
