import Bus
import Text

extension Composer {
    /// "if it is going to rain today" is looked at ahead of that time, and looks through it.
    mutating func applyForecast() throws {
        let isForADay = draft.occasion == .possible && !draft.timing.days.isEmpty
        var reach = Span.hours(draft.timing.hasTimeOfDay || isForADay ? 12 : 1)
        if let about = draft.foreseen { reach = try addLook(at: about) }
        for (position, situation) in draft.situations.enumerated() where situation.isWeather && !situation.looksAhead {
            guard situation.isAhead || draft.foreseen != nil else { continue }
            // Bad weather matters if it comes at all, and good weather if it lasts.
            var mustLast = situation.when.hasPrefix("not ") || situation.kind != .hazard
            if situation.when.hasPrefix("not temperature above ") {
                // One who says "not above 5" mostly fears the cold, but the words say that it never gets warmer.
                mustLast = choose((true, tr("all of that time")), (false, tr("at some point in it")))
            }
            draft.situations[position].when += " \(mustLast ? "for" : "within") the next \(reach)"
        }
    }

    /// "at 7pm unless it has rained today" looks back to midnight.
    mutating func limitTodaysRain() {
        guard alertTimes.count == 1, alertTimes[0] > .zero else { return }
        for (position, situation) in draft.situations.enumerated() where situation.isAboutTodaysRain {
            draft.situations[position].when.replace(
                " in the last \(Situation.usualDaySoFar)", with: " in the last \(alertTimes[0])")
        }
    }

    /// Sets when to look at the forecast, and gives how far.
    private mutating func addLook(at about: Timing) throws -> Span {
        let part = about.parts.first
        let isNight = (part?.from ?? .zero) >= .hours(17)
        let start = isNight ? Span.hours(18) : min(part?.from ?? .days(1), wakingHours.start)
        let end = part?.to == .days(1) ? Span.hours(32) : part?.to ?? .hours(22)
        let clock = Clock(hour: 0, rest: start, isExact: true)
        let isTomorrow = about.days == [.on(today.advanced(by: 1))]
        if draft.timing.hasTimeOfDay {
            // The sentence says itself when to look.
            return isTomorrow ? .days(1) : max(end - start, .hours(1))
        }
        if draft.occasion == .each, draft.timing.days.isEmpty, isTomorrow || about.days == [.on(today)] {
            // "whenever it is going to rain tomorrow" looks each evening.
            let look = isTomorrow ? Span.hours(18) : start
            try merge(Timing(clocks: [Clock(hour: 0, rest: look, isExact: true)], isRepeating: true))
            return max(end + .days(isTomorrow ? 1 : 0) - look, .hours(1))
        }
        if draft.isRepeating || !draft.timing.days.isEmpty {
            try merge(Timing(clocks: [clock]))
        } else if about.days != [.on(today)] || timeNow < start {
            try merge(Timing(days: about.days, clocks: [clock]))
        } else if !isNight, choose((true, tr("every morning")), (false, tr("only today"))) {
            try merge(Timing(clocks: [clock], isRepeating: true))
        } else {
            try merge(Timing(days: about.days))
            return .hours(max(1, (end - timeNow).seconds / 3600))
        }
        return max(end - start, .hours(1))
    }
}
