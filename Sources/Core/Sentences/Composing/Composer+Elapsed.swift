import Bus
import Notation
import Text
import Zones

/// Repeats by hours or minutes.
extension Composer {
    /// A step of this length or more is mostly a medicine's, which goes on through the night and from day to day.
    private static let medicineStep = Span.hours(6)

    /// "every 8 hours", "every hour from 9 to 5"
    mutating func composeElapsed(_ step: Span) throws {
        guard step >= .minutes(2) else { throw Fault(tr("It can repeat at most once in two minutes.")) }
        // "every 20 minutes for 2 hours" says when it ends, and "every hour for 5 minutes" how long each takes.
        if let length = draft.length, length > step, draft.lasting == nil {
            draft.lasting = .seconds(length.seconds)
            draft.length = nil
        }
        let namesOneDay = draft.timing.days.first?.range?.count == 1
        let first = try firstDayOfRepeat()
        let timing = draft.timing
        let ends = ends(of: timing)
        var hours = ends.map { Self.hours(from: $0.start, through: $0.end, every: step) } ?? hours(of: timing)
        let start = firstTime(every: step, on: first, at: ends?.start, hasHours: hours != nil)
        if let clock = timing.endClock, ends == nil {
            hours = settle(end: clock, on: first)
        } else if namesOneDay, draft.end == nil, draft.lasting == nil, step < Self.medicineStep || hours != nil {
            // "every hour tomorrow" is for that day, and "tonight until 6" for its night.
            let morning = ends.flatMap { $0.end <= $0.start ? instant(on: first.advanced(by: 1), at: $0.end) : nil }
            draft.end = morning.map { Timing(instant: $0) } ?? Timing(days: [.on(first)])
        }
        let isBrief = draft.end?.instant != nil || draft.count != nil || draft.lasting?.isWholeDays == false
        let end = try settleEndOnADay(from: first)
        if hours == nil, step < Self.medicineStep, !isBrief, !draft.isDayAndNight {
            hours = usualHours(until: end, from: first)
        }
        if let count = draft.count { draft.end = Timing(instant: start + .seconds(step.seconds * (count - 1))) }
        if let lasting = draft.lasting { draft.end = Timing(instant: start - step + lasting.span) }
        conditions.append("every \(step) from \(written(start))")
        conditions += try [hours].compactMap(\.self) + patterns(of: timing.days)
        try addLimits(from: first)
        if let end = draft.end?.instant.map({ $0 + .minutes(1) }) {
            conditions.append("not (on \(zone.day(of: end)) and after \(zone.time(end).prefix(5)))")
        }
        options.append("each until done")
    }

    /// A `between` leaves out its end, but "every 2 hours from 8 to 20" has a time at 20 too.
    private static func hours(from start: Span, through end: Span, every step: Span) -> String {
        let length = (end - start).sinceLastMidnight
        let endsOnStep = length > .zero && length.seconds.isMultiple(of: step.seconds)
        return between(start, endsOnStep ? end + .minutes(1) : end)
    }

    private mutating func firstTime(every step: Span, on first: Day, at given: Span?, hasHours: Bool) -> Instant {
        let setting: Setting = first > today || hasHours ? .otherDays : .next
        guard let time = given ?? times(of: draft.timing, for: setting).first else {
            return first > today
                ? instant(on: first, at: usualTime) : Instant(seconds: context.now.seconds / 60 * 60) + step
        }
        let isPast = !hasHours && draft.start == nil && instant(on: first, at: time) < context.now
        return instant(on: first.advanced(by: isPast ? 1 : 0), at: time)
    }

    /// "until 5" is the end of it all, unless it is for many days. It then gives the hours of each.
    private mutating func settle(end clock: Clock, on first: Day) -> String? {
        let isForManyDays = draft.timing.saysDaily || !draft.timing.days.isEmpty
        let time = times(of: Timing(clocks: [clock]), for: isForManyDays ? .otherDays : .today)[0]
        guard !isForManyDays else { return Self.between(wakingHours.start, time) }
        let isPast = instant(on: first, at: time) < context.now
        draft.end = Timing(instant: instant(on: first.advanced(by: isPast ? 1 : 0), at: time))
        return nil
    }

    /// Makes an instant of "until Friday at noon" or "until tomorrow morning", and gives that.
    private mutating func settleEndOnADay(from first: Day) throws -> Instant? {
        guard let end = draft.end, end.instant == nil, let day = try lastDay(of: end, from: first),
            !end.clocks.isEmpty || day > first, let time = times(of: end, for: day == today ? .today : .otherDays).first
        else { return nil }
        draft.end = Timing(instant: instant(on: day, at: time))
        return draft.end?.instant
    }

    /// The waking hours, or nil for all hours. A repeat that begins at night, or ends after one night, may be for that.
    private mutating func usualHours(until end: Instant?, from first: Day) -> String? {
        if let end, zone.day(of: end) == first { return nil }
        let waking = Self.between(wakingHours.start, wakingHours.end)
        let isAwake = wakingHours.end(after: context.now, in: zone) != nil
        let isOvernight = end.map { $0 - context.now <= .days(1) } ?? false
        return isAwake && !isOvernight
            ? waking : choose((nil, tr("day and night")), (waking, tr("in your waking hours")))
    }
}
