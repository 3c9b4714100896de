import Bus
import Text

/// Why a planned Opp's next slot is where it is, and which time came closest.
package struct SlotChoice: Sendable {
    /// A time that is nearer than this to one of its slots is no other choice.
    private static let sameChoice = Span.hours(2)

    package private(set) var slots: [PlannedSlot]
    /// Whole sentences about the first slot.
    package private(set) var because: [String] = []
    package private(set) var runnerUp: (start: Instant, because: String)?
    /// Why it has fewer slots than it needs.
    package private(set) var shortfall: String?

    package var data: JSONObject {
        JSONObject([
            "slots": slots.map(\.data), "because": because, "does_not_fit": shortfall,
            "runner_up": runnerUp.map { JSONObject(["from": $0.start, "because": $0.because]) },
        ])
    }

    fileprivate init(of rank: Int, by given: Planner) {
        var planner = given
        let tracker = planner.trackers[rank]
        let outlook = planner.outlook
        slots = tracker.slots(in: outlook.world.zone)
        shortfall = tracker.shortfallWords(in: outlook)
        guard let slot = slots.first else { return }
        if let words = tracker.pinWords(for: slot, in: outlook) {
            because = [words]
            return
        }
        guard tracker.state.firing.snoozedUntil == nil else {
            because = [tr("It is the first time that fits after you put it off.")]
            return
        }
        planner.diary.removeClaims(of: rank)
        planner.plans[rank].slots.removeAll { $0.pin == nil }
        let prospect = Prospect(of: tracker, in: outlook)
        guard let round = prospect.rounds.first(where: { $0.span.contains(slot.span.from) }) else { return }
        let room = planner.room(for: rank, prospect)
        let chances = planner.finder(for: rank, in: room).chances(among: room.starts.intersected(with: [round.span]))
        guard let chosen = chances.first(where: { $0.start == slot.span.from }) else { return }
        let words = ChanceWords(prospect: prospect)
        because = words.merits(of: chosen)
        let policy = planner.policy(for: chances, wanted: round.wanted, in: round, prospect)
        let others = zip(chances, policy.values).filter { [slots] chance, _ in
            slots.allSatisfy { abs(($0.span.from - chance.start).seconds) >= Self.sameChoice.seconds }
        }
        guard let best = others.max(by: { $0.1 < $1.1 })?.0 else {
            because.append(tr("No other time fits."))
            return
        }
        let isNear = slot.span.from <= outlook.now + Planner.steadyTime
        runnerUp = (best.start, words.flaw(of: best, beside: chosen, whichIsNear: isNear))
    }
}

extension Engine {
    /// Its next few slots, as a sentence. Nil if the plan has none for it.
    package func plannedWords(of tracker: Tracker) -> String? {
        guard let now, tracker.opp.isPlanned, tracker.isLive else { return nil }
        let times = slots(of: tracker).prefix(4).map { settings.zone.weekdayAndTime($0.span.from, seenFrom: now) }
        return PlannedSlot.sentence(for: times)
    }

    /// Nil for an Opp that is not planned.
    package func slotChoice(of tracker: Tracker) -> SlotChoice? {
        guard let now, tracker.opp.isPlanned, tracker.isLive else { return nil }
        let planner = Planner(trackers, touched: [], pace: pace, at: now, in: world)
        return planner.trackers.firstIndex(where: { $0.key == tracker.key }).map { SlotChoice(of: $0, by: planner) }
    }
}
