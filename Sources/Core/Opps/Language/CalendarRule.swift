import Bus

/// What a WHEN says of days and a time, as far as a calendar can say it too.
package struct CalendarRule {
    package var days: [DayPattern] = []
    /// Every so many days or months, from a day.
    package var step: (days: Int, months: Int, from: Day)?
    package var time: Span?

    /// The first day on which it holds, within some years.
    package func firstDay(from start: Day) -> Day? {
        let every = step.map { DateStep(count: max($0.days, $0.months), unit: $0.days > 0 ? .day : .month) }
        return (start...start.advanced(by: 9 * 366)).first { day in
            (days.isEmpty || days.contains { $0.matches(day) })
                && every?.leads(from: step?.from ?? day, to: day) != false
        }
    }
}

extension Opp {
    /// Conditions about anything else are passed over. Nil if it has several lists of days, or several times.
    package var calendarRule: CalendarRule? {
        let kinds = condition.conjuncts.compactMap(\.leaf?.kind)
        let lists = kinds.compactMap { $0 as? DaysCondition }
        let steps = kinds.compactMap { $0 as? EveryCondition }
        let times = kinds.compactMap { kind -> Span? in
            if case .at(.clock(let time)) = (kind as? TimeCondition)?.form { time } else { nil }
        }
        guard lists.count + steps.count <= 1, times.count <= 1 else { return nil }
        var schedule = CalendarRule(days: lists.first?.patterns ?? [], time: times.first)
        schedule.step = steps.first.map { every in
            let count = every.step.count
            return switch every.step.unit {
            case .day: (count, 0, every.first)
            case .week: (7 * count, 0, every.first)
            case .month: (0, count, every.first)
            case .year: (0, 12 * count, every.first)
            }
        }
        return schedule
    }

    /// Each of the conditions that must all hold, as it is written.
    package var conjunctTexts: [String] { condition.conjuncts.map(\.conjunctText) }
}
