import Bus
import Opps
import Text

/// Schedules, habits and chores.
extension Composer {
    static var unsayable: Fault { Fault(tr("That repeat cannot be set.")) }

    mutating func composeRepeat() throws {
        try foldIntoTiming()
        settleHabit()
        guard draft.timing.instant == nil else { throw Self.unsayable }
        if let step = draft.timing.step, step.seconds > 0 {
            try composeElapsed(step.span)
            return try addWarning()
        }
        let first = try firstDayOfRepeat()
        let times = try addTimesOfDay()
        let hasPassed = !times.isEmpty && times.allSatisfy { instant(on: first, at: $0) < context.now }
        let earliest = first.advanced(by: hasPassed ? 1 : 0)
        let fits = try addDays(from: earliest, anchor: first)
        if let count = draft.count {
            let exceptions = draft.exceptions
            let kept = (earliest...earliest.advanced(by: 36500)).lazy.filter { day in
                fits(day) && !exceptions.contains { $0.fits(day) }
            }
            let days = kept.prefix((count - 1) / max(1, times.count) + 1)
            draft.end = Array(days).last.map { Timing(days: [.on($0)]) }
        }
        try addLimits(from: first, firstAlert: earliest)
        if let step = draft.chore {
            options.append("again \(step.stepText) after done")
        } else if let (count, period) = draft.habit {
            options.append("\(count) times a \(period.stepText.dropFirst("1 ".count))")
        } else if times.isEmpty, draft.timing.sun == nil, !hasMoment {
            options.append("once a day")
        } else if draft.isUntilDone, !draft.options.contains(OptionWord.nagging.option) || draft.isLedByNagging {
            draft.options.removeAll { $0 == OptionWord.nagging.option }
            options.append("until done")
        } else if draft.occasion != .each {
            options.append("each until done")
        }
        try addWarning()
    }

    /// Only a schedule has times that are known ahead.
    private mutating func addWarning() throws {
        guard let lead = draft.warning?.span else { return }
        guard options.contains("each until done") else { throw Self.unsayable }
        options.append("warn \(lead) before")
    }

    /// Brings what other clauses say of the days and times into the timing.
    private mutating func foldIntoTiming() throws {
        if let start = draft.start { try merge(Timing(clocks: start.clocks, parts: start.parts, instant: nil)) }
        if let after = draft.after {
            if !after.hasTimeOfDay {
                draft.start = try stretches(of: after).first.map { Timing(days: [.on($0.upperBound.advanced(by: 1))]) }
            } else if isOpenEnded, let time = times(of: after, for: .otherDays).first {
                conditions.append("after \(time.onClock)")
            } else {
                try merge(after)
            }
        }
        if let deadline = draft.deadline?.timing {
            if deadline.instant != nil, (draft.timing.step?.seconds ?? 0) > 0 {
                // "every 20 minutes over the next 2 hours"
                draft.end = draft.end ?? deadline
            } else if deadline.hasTimeOfDay || deadline.isRepeating
                || deadline.days.allSatisfy({ $0.range == nil && $0.month == nil })
            {
                // "by noon every Wednesday" alerts while there is still time.
                try merge(deadline)
                if !deadline.clocks.isEmpty { draft.lead = draft.lead ?? .hour }
            } else {
                draft.end = draft.end ?? deadline
            }
        }
        if let end = draft.end, end.days.isEmpty || end.isRepeating, let clock = end.clocks.first {
            // "until 5 every day" and "until 5 on weekdays" also say on which days.
            if end.isRepeating { try merge(Timing(days: end.days, step: end.step)) }
            draft.timing.endClock = clock
            draft.end = nil
        }
    }

    /// "twice a week on Monday and Friday" is a schedule, and so is "once a day".
    private mutating func settleHabit() {
        guard let (count, period) = draft.habit else { return }
        let timing = draft.timing
        let given = period == .day ? max(timing.clocks.count, timing.parts.count) : timing.days.count(where: \.isSingle)
        if count == given
            || (count == 1 && !isOpenEnded && (timing.hasTimeOfDay || (period != .week && period != .month)))
        {
            draft.habit = nil
            draft.timing.step = timing.step ?? period
        } else if ![.day, .week, .month].contains(period) {
            // "twice a year"
            draft.habit = nil
            draft.timing.step = period.times(1 / Double(count))
        } else if period != .day, !hasMoment, timing.clocks.isEmpty {
            draft.length = draft.length ?? Self.usualLength
        }
    }

    /// The day on which it starts. In "every day next week", the week also becomes its end.
    mutating func firstDayOfRepeat() throws -> Day {
        var first = try draft.start.flatMap { try stretches(of: $0).first?.lowerBound } ?? today
        guard draft.isRepeating, let range = draft.timing.days.first?.range else { return first }
        first = max(first, range.lowerBound)
        if range.count > 1, !draft.timing.days[0].isSingle {
            draft.end = draft.end ?? Timing(days: [.on(range.upperBound)])
        }
        for position in draft.timing.days.indices {
            draft.timing.days[position].range = nil
            draft.timing.days[position].isRough = false
        }
        draft.timing.days.removeAll { $0 == DayWish() }
        return first
    }

    /// Adds the moments or the hours, and gives the moments' times.
    private mutating func addTimesOfDay() throws -> [Span] {
        let timing = draft.timing
        if let sun = timing.sun {
            conditions.append("at \(sun)")
            return []
        }
        // "every morning if it rains" looks once, and "every morning when it is dry" waits.
        let looksOnce = draft.occasion == .possible && !timing.parts.isEmpty && draft.length == nil
        if isOpenEnded || draft.habit != nil, !looksOnce, timing.clocks.isEmpty || timing.endClock != nil {
            let waking = isOpenEnded ? nil : Self.between(wakingHours.start, wakingHours.end)
            if let hours = hours(of: timing) ?? waking { conditions.append(hours) }
            return []
        }
        var times = times(of: timing, for: .otherDays)
        if hasMoment {
            conditions.append("after \(times[0].onClock)")
            return []
        }
        let lead = draft.lead ?? Length()
        times = (times.isEmpty ? [usualTime] : times).map { $0 - .seconds(lead.seconds) }
        let shift = times[0].seconds.flooredQuotient(86400) - (lead.span.seconds - lead.seconds) / 86400
        let shifted = timing.days.compactMap { $0.shifted(by: shift) }
        if shifted.count == timing.days.count {
            draft.timing.days = shifted
        } else if times == [.days(1)] {
            times = [Clock.endOfDay.time]
        } else {
            throw Self.unsayable
        }
        conditions.append(Self.any(of: times.map { "at \($0.onClock)" }))
        alertTimes = times.map(\.sinceLastMidnight)
        return alertTimes
    }

    /// Adds when a repeat starts and ends, and the days that it leaves out.
    mutating func addLimits(from first: Day, firstAlert: Day? = nil) throws {
        let dated = draft.exceptions.filter(\.isDated)
        let repeating = draft.exceptions.filter { !$0.isDated }
        if !repeating.isEmpty { try leaveOut(patterns(of: repeating)) }
        if !dated.isEmpty { try leaveOut([Self.on(stretches(of: Timing(days: dated)))]) }
        var last = draft.lasting?.added(to: firstAlert ?? first).advanced(by: -1)
        if let end = draft.end { last = try lastDay(of: end, from: first) }
        if let last {
            guard last >= first else { throw Fault(tr("It would end before it begins.")) }
            conditions.append(Self.on([first...last]))
        } else if first > today {
            options.append("from \(first)")
        }
    }

    private mutating func leaveOut(_ parts: [String]) {
        let days = parts.joined(separator: " and ")
        conditions.append(days.contains(" and ") ? "not (\(days))" : "not \(days)")
    }
}
