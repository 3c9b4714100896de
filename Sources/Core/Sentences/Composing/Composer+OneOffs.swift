import Bus
import Opps
import Text
import Zones

/// Things that are done once.
extension Composer {
    mutating func composeOneOff() throws {
        try foldLimits()
        let timing = draft.timing
        let hasDeadline = try addDeadline()
        var goal = "until done"
        if let instant = timing.instant {
            conditions.append(try moment(at: instant - (draft.lead?.span ?? .zero)))
        } else if let sun = timing.sun {
            if !timing.days.isEmpty { conditions.append(Self.on(try stretches(of: timing))) }
            conditions.append("at \(sun)")
        } else if isOpenEnded, timing.clocks.isEmpty || timing.endClock != nil || hasMoment {
            if let last = try addWindow(), draft.length != nil { goal = "by \(last)" }
        } else if !timing.isEmpty {
            goal = try addMoments()
        }
        guard !hasDeadline else { return }
        guard draft.occasion != .each else { return try addLimits(from: firstDayOfRepeat()) }
        // What hangs on an "if" must not be overdue when its day goes by without it.
        options.append(draft.occasion == .possible && !timing.isEmpty && draft.length == nil ? "once" : goal)
    }

    /// "starting tomorrow" and "after 5pm" say when it is, if nothing else does.
    private mutating func foldLimits() throws {
        if draft.warning != nil, draft.deadline == nil {
            // A warning needs a deadline. A day that is said without a time keeps its alert in the morning.
            let timing = draft.timing
            let isOneDay = !timing.hasTimeOfDay && timing.days.count == 1 && timing.days[0].isSingle
            let day = isOneDay && !isOpenEnded ? try stretches(of: timing).first?.lowerBound : nil
            draft.timing = day.map { Timing(days: [.on($0)]) } ?? Timing()
            draft.deadline = (day == nil ? timing : draft.timing, false)
        }
        if let deadline = draft.deadline?.timing, deadline.days.isEmpty, !draft.timing.hasTimeOfDay,
            let merged = deadline.merging(draft.timing)
        {
            // "tomorrow by 5"
            draft.deadline?.timing = merged
            draft.timing = Timing()
        }
        if let deadline = draft.deadline?.timing, deadline.days.isEmpty, deadline.instant == nil {
            // "Saturday morning before eleven"
            draft.deadline?.timing.days = draft.timing.days
            draft.deadline?.timing.parts = deadline.parts.isEmpty ? draft.timing.parts : deadline.parts
        }
        if let deadline = draft.deadline?.timing, draft.occasion == .possible, draft.timing.isEmpty,
            !deadline.clocks.isEmpty
        {
            // "if I'm not home by ten" is looked at then.
            draft.timing = deadline
            draft.deadline = nil
        }
        guard var limit = draft.after ?? (draft.occasion == .each ? nil : draft.start) else { return }
        if draft.after != nil, !limit.hasTimeOfDay, let last = try stretches(of: limit).first?.upperBound {
            limit = Timing(days: [.on(last.advanced(by: 1))])
        }
        if isOpenEnded, let time = times(of: limit, for: .otherDays).first {
            conditions.append("after \(time.onClock)")
            limit = Timing(days: limit.days)
        } else if isOpenEnded, let first = try stretches(of: limit).first?.lowerBound {
            guard let end = draft.end, let last = try lastDay(of: end, from: first) else {
                return options.append("from \(first)")
            }
            limit = Timing(days: [DayWish(range: first...max(first, last))])
        }
        try merge(limit)
    }

    private mutating func addDeadline() throws -> Bool {
        guard let (timing, isBefore) = draft.deadline else { return false }
        if let instant = try timing.instant
            ?? (timing.hasTimeOfDay && timing.sun == nil ? instants(of: timing).first : nil)
        {
            try refusePast(instant)
            options.append("by \(written(instant))")
        } else {
            let days = try stretches(of: timing).first ?? today...today
            // "by June" and "before Friday" mean before it begins, and "by Friday" and "by next week" before it ends.
            let isAtStart = (isBefore && !timing.saysEnd) || days.count > 7
            options.append(
                "by \(isAtStart && days.lowerBound > today ? days.lowerBound.advanced(by: -1) : days.upperBound)")
        }
        let warning = draft.warning ?? (draft.timing.isEmpty ? draft.lead : nil)
        if let span = warning?.span, span > .zero { options.append("warn \(span) before") }
        return true
    }

    /// Adds the days and hours within which a condition or the plan picks the moment, and gives the last day.
    private mutating func addWindow() throws -> Day? {
        let timing = draft.timing
        var days = try timing.isAnyOne ? [] : stretches(of: timing)
        if timing.isAnyOne { conditions += try patterns(of: timing.days) }
        if days.isEmpty, timing.hasTimeOfDay, !timing.isAnyOne, draft.occasion == .possible { days = [today...today] }
        if !days.isEmpty { conditions.append(Self.on(days)) }
        if let hours = hours(of: timing) {
            conditions.append(hours)
        } else if let time = times(of: timing, for: days.isEmpty ? .next : .otherDays).first {
            conditions.append("after \(time.onClock)")
        } else if !days.isEmpty, draft.occasion == .possible, draft.length == nil,
            draft.situations.allSatisfy(\.isWeather)
        {
            // Its one alert would otherwise come at midnight.
            conditions.append(Self.between(wakingHours.start, wakingHours.end))
        }
        return days.map(\.upperBound).max()
    }

    /// Adds the moments that the clock gives, and returns the kind of thing that they make.
    private mutating func addMoments() throws -> String {
        let timing = draft.timing
        if !timing.hasTimeOfDay, draft.lead == nil, timing.days.count == 1, !timing.days[0].isBareWeekday,
            let days = timing.days[0].stretch(from: today), days.lowerBound == today, timeNow >= usualTime
        {
            // "today" and "this week" are under way, so there is no start to alert at.
            return "by \(days.upperBound)"
        }
        let all = try instants(of: timing, less: draft.lead ?? Length())
        conditions.append(try Self.any(of: all.map(moment)))
        alertTimes = all.map { Span.seconds(zone.clock(at: $0)).sinceLastMidnight }
        return all.count > 1 ? "each until done" : "until done"
    }

    private func refusePast(_ instant: Instant) throws {
        guard instant > context.now - .minutes(1) else { throw Fault(tr("\(zone.dateAndTime(instant)) has passed.")) }
    }

    private func moment(at exact: Instant) throws -> String {
        // Seconds are kept only for what is about to come.
        let keepsSeconds = exact - context.now < .minutes(5) || draft.timing.instant == nil
        let instant = keepsSeconds ? exact : Instant(seconds: (exact.seconds + 30) / 60 * 60)
        try refusePast(instant)
        let day = zone.day(of: instant)
        let time = Span.seconds(zone.clock(at: instant) - day.startSeconds)
        // A time that a clock change repeats means the first, so the second is counted from that.
        let delay = instant - self.instant(on: day, at: time)
        return "on \(day) and \(delay > .zero ? "\(delay) after " : "")at \(time.clockText)"
    }

    /// When a timing is, earliest first.
    private mutating func instants(of timing: Timing, less lead: Length = Length()) throws -> [Instant] {
        let isToday = timing.days == [.on(today)]
        let unlessToday: Setting = timing.days.isEmpty ? .next : .otherDays
        var times = times(of: timing, for: isToday ? .today : unlessToday)
        if timing.clocks.isEmpty, timing.parts.count == 1, isToday, times[0] <= timeNow, timeNow < timing.parts[0].to {
            // The usual time of "this afternoon" has passed, but not the afternoon.
            let soon = Span.minutes(timeNow.seconds / 1800 * 30 + 60)
            times = [soon < timing.parts[0].to ? soon : .minutes(timeNow.seconds / 60 + 5)]
        }
        var all: Set<Instant> = []
        for time in times.isEmpty ? [usualTime] : times {
            let next =
                (-1...1).map { today.advanced(by: $0) }.first { instant(on: $0, at: time) >= context.now } ?? today
            for day in try timing.days.isEmpty ? [next] : stretches(of: timing, at: time).map(\.lowerBound) {
                all.insert(instant(on: lead.times(-1).added(to: day), at: time) - .seconds(lead.seconds))
            }
        }
        return all.sorted()
    }
}
