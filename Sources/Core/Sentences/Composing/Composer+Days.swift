import Bus
import Opps
import Text

/// Settles which days are meant.
extension Composer {
    /// The coming days of each wish. With a time of day, a day on which that has passed is left out where another will do.
    mutating func stretches(of timing: Timing, at time: Span? = nil) throws -> [ClosedRange<Day>] {
        var all: [ClosedRange<Day>] = []
        for wish in timing.days {
            var days = try stretch(of: wish, in: timing, at: time)
            if timing.days.count == 1, let other = otherReading(of: wish, in: timing),
                other.upperBound != days.upperBound
            {
                days = choose(
                    (days, days.lowerBound.dateWords(seenFrom: today)),
                    (other, other.lowerBound.dateWords(seenFrom: today)))
            }
            all.append(days)
        }
        return all
    }

    private func stretch(of wish: DayWish, in timing: Timing, at time: Span?) throws -> ClosedRange<Day> {
        // "last Friday" is no day to come, but "the last Friday of the month" is.
        if wish.rank == -1, wish.month == nil, wish.range == nil, !timing.isInMonth {
            throw Fault(tr("That day has passed."))
        }
        guard wish.kind != .holidays else { throw Fault(tr("It does not say which holiday.")) }
        guard let days = wish.stretch(from: today) else {
            let hasPassed =
                wish.first(from: wish.range?.lowerBound ?? Day(year: wish.year ?? today.date.year, month: 1, day: 1))
                != nil
            throw Fault(hasPassed ? tr("That day has passed.") : tr("There is no such day."))
        }
        guard let time, instant(on: days.lowerBound, at: time) < context.now else { return days }
        // A date whose time has just gone by is a slip, and not meant for next year.
        return wish.month == nil || !wish.isSingle ? wish.stretch(from: today.advanced(by: 1)) ?? days : days
    }

    private func otherReading(of wish: DayWish, in timing: Timing) -> ClosedRange<Day>? {
        var other = wish
        if timing.saysNext {
            other.range = nil
            return other.stretch(from: today.advanced(by: 2))
        }
        if wish.isBareWeekday { return wish.stretch(from: today.advanced(by: 1)) }
        // The weekday of "Friday the 5th" may be a slip.
        other.weekday = nil
        return wish.weekday != nil && wish.day != nil && wish.year == nil ? other.stretch(from: today) : nil
    }

    /// The last day of "until Friday", and the day before "until June".
    func lastDay(of end: Timing, from start: Day) throws -> Day? {
        if let instant = end.instant { return zone.day(of: instant) }
        guard let wish = end.days.first else { return nil }
        guard let days = wish.stretch(from: start) else { throw Fault(tr("It would end before it begins.")) }
        return days.count > 7 && days.lowerBound > start ? days.lowerBound.advanced(by: -1) : days.upperBound
    }

    static func on(_ stretches: [ClosedRange<Day>]) -> String {
        "on "
            + stretches.map { $0.count == 1 ? "\($0.lowerBound)" : "\($0.lowerBound)..\($0.upperBound)" }.joined(
                separator: ", ")
    }
}
