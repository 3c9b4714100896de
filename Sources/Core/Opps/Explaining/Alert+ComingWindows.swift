import Bus
import Text
import Zones

extension Alert {
    /// Says how long the window of the Opp that is about to fire lasts, and when the next one is, as far as is known.
    mutating func addComingWindows(of tracker: Tracker, at now: Instant, in world: World) {
        let opp = tracker.opp
        let hasForecast = opp.usesWeather && world.forecast(at: now) != nil
        guard opp.followsSchedule || hasForecast else { return }
        // A weekly moment's next one is just past the week.
        let coming = ComingWindows(of: tracker, at: now, over: ComingWindows.week + Condition.momentLength, in: world)
        guard !coming.windows.contains(where: coming.isEndless) else { return }
        let quietEnd = now + opp.quietTime
        let later = coming.windows.first { $0.span.from > now && $0.span.to > quietEnd }
        until = opp.containsMoment ? nil : coming.closesAt
        next = later.map { max($0.span.from, quietEnd) }
        let isCalendarKnown =
            !opp.condition.inputs.contains(.calendars) || world.coverage(for: ComingWindows.week, at: now).truth == .yes
        let afterwards: String? =
            if let next {
                tr("Next: \(world.zone.weekdayAndTime(next, seenFrom: now)).")
            } else if coming.unknownFrom == nil, isCalendarKnown {
                tr("This is the last one this week.")
            } else {
                hasForecast ? tr("This is the last one in sight this week.") : nil
            }
        let lasts = until.map {
            tr("It lasts until \(world.zone.time($0, seenFrom: now)) (\(($0 - now).roundedToMinutes.spoken)).")
        }
        let words = [lasts, afterwards].compactMap { $0 }.joined(separator: " ")
        if !words.isEmpty { body += "\n" + words }
    }
}
