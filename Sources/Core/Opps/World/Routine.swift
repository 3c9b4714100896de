import Bus
import Notation
import Zones

/// The user's day, which things to do keep to.
package struct Routine: Sendable, Equatable, Codable {
    package var wakingHours = DailyHours(start: .hours(8), end: .hours(21))
    /// The time of day at which a task that is due on that day says so.
    package var lastCall = Span.hours(16)
    package var hasBriefing = true

    package init() {}

    func validate() throws {
        guard [wakingHours.start, wakingHours.end, lastCall].allSatisfy({ $0 < .days(1) }), wakingHours.length > .zero
        else { throw Fault("the waking hours and the last call must be times of day") }
    }
}

extension World {
    /// Midnight, or the end of the waking hours if those go on past it.
    func endOfDay(at now: Instant) -> Instant { max(midnight(after: now), wakingHours(on: zone.day(of: now)).to) }

    func wakingHours(on day: Day) -> Interval { settings.routine.wakingHours.stretch(on: day, in: zone) }

    /// Nil during the waking hours.
    func nextWaking(after time: Instant) -> Instant? {
        let next = settings.routine.wakingHours.stretches(around: time, in: zone).first { time < $0.to }
        return next.flatMap { time < $0.from ? $0.from : nil }
    }

    /// The time itself during the waking hours, and else an hour before they last ended.
    func keptToWakingHours(_ time: Instant) -> Instant {
        let today = zone.day(of: time)
        let begun = (-2...0).map { wakingHours(on: today.advanced(by: $0)) }.last { $0.from <= time }
        guard let begun, begun.to <= time else { return time }
        return begun.to - .hours(1)
    }

    func midnight(after time: Instant) -> Instant { zone.start(of: zone.day(of: time).advanced(by: 1)) }
}

extension Engine {
    package var hasHolidayCalendar: Bool {
        world.calendars.contains { if case .calendar(let agenda) = $0.content { agenda.holdsHolidays } else { false } }
    }
}

extension Routine {
    /// When something alerts that has a day and no time of its own.
    package var usualTime: Span { .seconds((wakingHours.start + .hours(1)).seconds % 86400) }
}
