import Bus
import Opps
import Text

/// The days of a repeat.
extension Composer {
    /// Adds the days, and gives a test for them. `anchor` stands for a day that is not said, as in "weekly".
    mutating func addDays(from first: Day, anchor: Day) throws -> (Day) -> Bool {
        var wishes = draft.timing.days
        var step = draft.timing.step
        // "every third Friday"
        if wishes.count == 1, let rank = wishes[0].rank, rank > 1, step == nil, !draft.timing.isInMonth,
            wishes[0].month == nil,
            wishes[0].weekday != nil, choose((true, tr("every \(rank) weeks")), (false, tr("once a month")))
        {
            wishes[0].rank = nil
            step = Length.week.times(Double(rank))
        }
        wishes = completing(wishes, for: step, by: anchor)
        guard wishes.allSatisfy({ $0.first(from: first) != nil }) else { throw Fault(tr("There is no such day.")) }
        if let step, ![.day, .week, .month, .year].contains(step) {
            return try addSteps(step, on: wishes, from: first)
        }
        conditions.insert(contentsOf: try patterns(of: wishes), at: 0)
        return { [wishes] day in wishes.contains { $0.fits(day) } }
    }

    /// Fills in what a step needs and the wishes do not say.
    private func completing(_ wishes: [DayWish], for step: Length?, by anchor: Day) -> [DayWish] {
        (wishes.isEmpty ? [DayWish()] : wishes).map { wish in
            var wish = wish
            let saysNoDay = !wish.isSingle && wish.kind == nil
            // "every June"
            if saysNoDay, wish.month != nil, (step ?? .year) == .year { wish.day = 1 }
            if saysNoDay, step == .week { wish.weekday = anchor.weekday }
            if saysNoDay, step == .month || step == .year { wish.day = wish.day ?? anchor.date.day }
            if step == .year, wish.feast == nil { wish.month = wish.month ?? anchor.date.month }
            return wish
        }
    }

    /// "every 3 days", "every other Tuesday", "the first Monday of every third month"
    private mutating func addSteps(_ step: Length, on wishes: [DayWish], from first: Day) throws -> (Day) -> Bool {
        guard step.span >= .days(1), step.months == 0 || step.days == 0 else { throw Self.unsayable }
        let isWeekly = step.months == 0 && step.days.isMultiple(of: 7)
        let starts = isWeekly ? weeklyStarts(of: wishes, every: step, from: first) : starts(of: wishes, from: first)
        guard let start = starts.first else { throw Self.unsayable }
        if step.months > 0, wishes.contains(where: { $0.weekday != nil || $0.kind != nil || ($0.day ?? 0) < 0 }) {
            guard 12.isMultiple(of: step.months) else { throw Self.unsayable }
            let months = (1...12).filter { ($0 - start.date.month).isMultiple(of: step.months) }
            conditions.insert(
                contentsOf: try patterns(of: wishes) + patterns(of: months.map { DayWish(month: $0) }), at: 0)
            return { day in months.contains(day.date.month) && wishes.contains { $0.fits(day) } }
        }
        var own = isWeekly || step.months > 0 ? [] : try patterns(of: wishes)
        if isWeekly, wishes.allSatisfy({ $0.kind == .workdays }) { own = ["on workdays"] }
        conditions.insert(contentsOf: [Self.any(of: starts.map { "every \(step.stepText) from \($0)" })] + own, at: 0)
        let stride: DateStep = step.months > 0 ? .months(step.months) : .days(step.span.seconds / 86400)
        return { day in starts.contains { stride.leads(from: $0, to: day) } }
    }

    private func starts(of wishes: [DayWish], from first: Day) -> [Day] {
        Set(wishes.compactMap { $0.first(from: first) }).sorted()
    }

    /// All the days of "every other week" are in the same weeks, so one that has passed in the first waits for the next.
    private func weeklyStarts(of wishes: [DayWish], every step: Length, from first: Day) -> [Day] {
        let single = wishes.flatMap { wish -> [DayWish] in
            guard wish.kind != nil, wish.kind != .holidays else { return [wish] }
            return (0..<7).compactMap { wish.merging(DayWish(weekday: $0)) }
        }
        let days = starts(of: single, from: first)
        guard let week = days.first?.week else { return [] }
        return days.map { week.contains($0) ? $0 : $0.advanced(by: step.days - 7) }
    }

    /// The conditions for days that fit any of the wishes.
    func patterns(of wishes: [DayWish]) throws -> [String] {
        let each = wishes.compactMap { $0.conditions(from: today) }
        guard each.count == wishes.count else { throw Self.unsayable }
        guard each.count > 1, !each.contains([]) else { return each.count == 1 ? each[0] : [] }
        guard each.allSatisfy({ $0.count == 1 && !$0[0].contains(" and ") }) else {
            return [Self.any(of: each.map { $0.joined(separator: " and ") })]
        }
        return ["on " + each.map { $0[0].dropFirst("on ".count) }.joined(separator: ", ")]
    }
}
