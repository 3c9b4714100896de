import Bus
import Text
import Zones

extension Alert {
    /// Says how long the window of the Opp that is about to fire lasts, and when the next one is, as far as is known.
    mutating func addComingWindows(of tracker: Tracker, at now: Instant, in world: World) {
        let opp = tracker.opp
        guard opp.followsSchedule || world.hasPrediction(for: opp.condition, at: now) else { return }
        let quietEnd = now + opp.quietTime
        let (coming, later) = Self.windows(of: tracker, at: now, upToOneAfter: quietEnd, in: world)
        guard !coming.windows.contains(where: coming.isEndless) else { return }
        until = opp.containsMoment ? nil : coming.closesAt
        let afterwards =
            tracker.canTellNextTime ? addNext(later, of: tracker, after: quietEnd, coming, at: now, in: world) : nil
        let lasts = until.map {
            tr("It lasts until \(world.zone.time($0, seenFrom: now)) (\(($0 - now).roundedToMinutes.spoken)).")
        }
        let words = [lasts, afterwards].compactMap { $0 }.joined(separator: " ")
        if !words.isEmpty { body += "\n" + words }
    }

    /// Returns the sentence that tells of it.
    private mutating func addNext(
        _ later: Window?, of tracker: Tracker, after quietEnd: Instant, _ coming: ComingWindows, at now: Instant,
        in world: World
    ) -> String? {
        let opp = tracker.opp
        next = later.map { max($0.span.from, quietEnd) }
        if let next { return tr("Next: \(world.zone.weekdayAndTime(next, seenFrom: now)).") }
        if opp.condition.inputs.allSatisfy(\.needsNoReading), !opp.condition.inputs.contains(.holidays) {
            next = opp.firstChance(from: max(quietEnd, now + ComingWindows.week), in: world)?.from
            return next.map { tr("Next: \(world.zone.day(of: $0).words(seenFrom: world.zone.day(of: now))).") }
        }
        let isCalendarKnown =
            !opp.condition.inputs.contains(.calendars) || world.coverage(for: ComingWindows.week, at: now).truth == .yes
        if coming.unknownFrom == nil, isCalendarKnown { return tr("This is the last one this week.") }
        return world.hasPrediction(for: opp.condition, at: now) ? tr("This is the last one in sight this week.") : nil
    }

    /// A full calendar makes a week costly to go through, and then the next window is near, so that is tried first.
    private static func windows(of tracker: Tracker, at now: Instant, upToOneAfter quietEnd: Instant, in world: World)
        -> (coming: ComingWindows, later: Window?)
    {
        func look(over length: Span) -> (coming: ComingWindows, later: Window?) {
            let coming = ComingWindows(of: tracker, at: now, over: length, in: world)
            return (coming, coming.windows.first { $0.span.from > now && $0.span.to > quietEnd })
        }
        if tracker.opp.condition.inputs.contains(.calendars), quietEnd - now < .days(1) {
            for length in [Span.hours(1), .hours(6), .days(1)] {
                let near = look(over: quietEnd - now + length)
                if near.later != nil { return near }
            }
        }
        // A weekly moment's next one is just past the week.
        return look(over: ComingWindows.week + Condition.momentLength)
    }
}

extension Tracker {
    /// Whether an alert can say when the next one comes. That may hang on the answer, or on a moment that nothing foresees.
    fileprivate var canTellNextTime: Bool {
        guard !opp.options.isOnce, opp.goal == nil || opp.goal == .repeatingTask else { return false }
        return !opp.needsTravel
    }
}
