import Bus
import Notation
import Text
import Zones

extension Composer {
    /// "every 8 hours", "every hour from 9 to 5"
    mutating func composeElapsed(_ step: Span, from first: Day) throws {
        guard step >= .minutes(2) else { throw Fault(tr("It can repeat at most once in two minutes.")) }
        // "every 20 minutes for 2 hours" says when it ends, and "every hour for 5 minutes" how long each takes.
        if let length = draft.length, length > step, draft.lasting == nil {
            draft.lasting = .seconds(length.seconds)
            draft.length = nil
        }
        let timing = draft.timing
        var start =
            first > today ? instant(on: first, at: usualTime) : Instant(seconds: context.now.seconds / 60 * 60) + step
        var hours = hours(of: timing)
        let setting: Setting = first > today || hours != nil ? .otherDays : .next
        if let time = times(of: timing, for: setting).first {
            start = instant(on: first, at: time)
            if hours == nil, start < context.now, draft.start == nil {
                start = instant(on: first.advanced(by: 1), at: time)
            }
        } else if let clock = timing.endClock, timing.saysDaily || !timing.days.isEmpty {
            // "every hour until 5 on weekdays" ends so on each of its days.
            let end = times(of: Timing(clocks: [clock]), for: .otherDays)[0]
            hours = Self.between(wakingHours.start, end)
        } else if let clock = timing.endClock {
            let time = times(of: Timing(clocks: [clock]), for: .today)[0]
            let isPast = instant(on: first, at: time) < context.now
            draft.end = Timing(instant: instant(on: first.advanced(by: isPast ? 1 : 0), at: time))
        }
        var isBrief = draft.end?.instant != nil || draft.count != nil || draft.lasting?.isWholeDays == false
        if let end = draft.end, !end.clocks.isEmpty, let day = try lastDay(of: end, from: first),
            let time = times(of: end, for: day == today ? .today : .otherDays).first
        {
            draft.end = Timing(instant: instant(on: day, at: time))
            isBrief = isBrief || day == first
        }
        // A step of six hours or more is mostly a medicine's, which goes on through the night.
        if hours == nil, step < .hours(6), !isBrief {
            let waking = Self.between(wakingHours.start, wakingHours.end)
            let isAwake = wakingHours.end(after: context.now, in: zone) != nil
            hours = isAwake ? waking : choose((nil, tr("day and night")), (waking, tr("in your waking hours")))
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
}
