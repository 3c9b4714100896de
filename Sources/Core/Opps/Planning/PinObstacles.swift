import Bus
import Text

extension Engine {
    /// Why a pinned slot cannot be suggested now. Nil if it can.
    func obstacle(toPin pin: Instant, of tracker: Tracker, at now: Instant) -> String? {
        guard isOpen(tracker) else { return tr("It is done for now.") }
        guard now <= pin + Planner.patience else { return tr("No alert could be given then.") }
        let outlook = Outlook(world, at: now)
        let prospect = Prospect(of: tracker, in: outlook)
        if prospect.truth != .yes {
            let explainer = Explainer(for: tracker, at: now, in: world)
            let reasons = explainer.reasons(for: tracker.finding(at: now, in: world))
            return reasons.first?.sentence ?? tr("A reading that it needs is missing.")
        }
        if let clash = prospect.clash(at: now) { return clash }
        guard prospect.holdsNow else { return tr("A reading that it needs is missing.") }
        let isFocusing = tracker.opp.waits && world.timer.isFocusing
        return isFocusing || pace.clearFrom(now, among: trackers) > now
            ? tr("You are in the middle of something else.") : nil
    }
}

extension Prospect {
    /// What is foreseen to be in the way of a slot at `start`, if anything is.
    func clash(at start: Instant) -> String? {
        let span = Interval(from: start, to: start + tracker.length)
        guard span.to <= outlook.grid.span.to else { return nil }
        let zone = outlook.world.zone
        if let event = outlook.world.meetings(in: span).first {
            return tr("Your calendar has \(event.label) from \(zone.time(event.start, seenFrom: start)).")
        }
        if let trip = outlook.world.expectedTrips(in: outlook.grid.span).first(where: {
            $0.span.from < span.to && $0.span.to > start
        }) {
            return tr("You are on the way to \(trip.event.label) from \(zone.time(trip.span.from, seenFrom: start)).")
        }
        let failing = zip(tracker.opp.condition.conjuncts, parts).first {
            !$1.possible.starts(for: tracker.length).cover(start)
        }
        return failing.map { tr("\"\($0.0)\" is not expected to hold for all of that time.") }
    }
}
