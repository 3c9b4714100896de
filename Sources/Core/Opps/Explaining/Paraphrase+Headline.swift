import Bus
import Text

extension Paraphrase {
    /// The WHEN in one line, as a friend would say it: "Every Tuesday at 19:00, when it is dry".
    package func headline(of opp: Opp, on today: Day) -> String {
        let conjuncts = opp.isAnytime ? [] : opp.condition.conjuncts
        let end = EndOfRepeat(among: conjuncts)
        var times = conjuncts.filter { end?.parts.contains($0) != true }.compactMap { timeWords(for: $0, on: today) }
        if let end { times.append(end.words(seenFrom: today)) }
        let others = words(forEach: conjuncts.filter { timeWords(for: $0, on: today) == nil })
        if conjuncts.allSatisfy({ $0.leaf?.kind is TimeCondition }), !times.isEmpty, opp.goal == .repeatingTask {
            times.insert(tr("every day"), at: 0)
        }
        var parts = times.isEmpty ? [] : [times.joined(separator: " ")]
        if !others.isEmpty { parts.append(tr("when \(others.listed(tr("and")))")) }
        if let deadline = opp.goal?.deadline { parts.append(tr("due \(deadline.words(seenFrom: today))")) }
        return (parts.isEmpty ? tr("any time") : parts.joined(separator: ", ")).capitalised
    }

    /// Nil unless it goes by the date or the clock alone.
    private func timeWords(for condition: Condition, on today: Day) -> String? {
        if let weeks = weekWords(for: condition, on: today) { return weeks }
        switch condition {
        case .any(let parts), .all(let parts):
            let each = parts.compactMap { timeWords(for: $0, on: today) }
            guard each.count == parts.count else { return nil }
            return condition == .any(parts) ? each.listed(tr("and")) : each.joined(separator: " ")
        case .not(.all(let parts)):
            return timeWords(for: .all(parts), on: today).map { tr("except \($0)") }
        case .not(let inner):
            guard let days = inner.leaf?.kind as? DaysCondition else { return nil }
            return tr("except \(days.words)")
        case .forTheLast, .ahead: return nil
        case .leaf(let leaf): return timeWords(for: leaf.kind, on: today)
        }
    }

    /// "every 2 weeks on Tuesday and Friday from 2 March". The language gives each weekday a repeat of its own.
    private func weekWords(for condition: Condition, on today: Day) -> String? {
        guard case .any(let parts) = condition else { return nil }
        let repeats = parts.compactMap { $0.leaf?.kind as? EveryCondition }.sorted { $0.first < $1.first }
        guard repeats.count == parts.count, let first = repeats.first, first.step.unit == .week,
            repeats.allSatisfy({ $0.step == first.step && $0.first < first.step.taken(from: first.first) })
        else { return nil }
        let weekdays = Set(repeats.map(\.first.weekday)).sorted().map { Day.weekdayWords[$0] }
        guard weekdays.count == repeats.count, weekdays.count > 1 else { return nil }
        let start = first.first.dateWords(seenFrom: today)
        return tr("every \(first.step.words) on \(weekdays.listed(tr("and"))) from \(start)")
    }

    private func timeWords(for kind: any ConditionKind, on today: Day) -> String? {
        if let days = kind as? DaysCondition {
            return days.patterns.map { $0.phrase(seenFrom: today) }.listed(tr("and"))
        }
        if let every = kind as? EveryCondition {
            return tr("every \(every.step.words) from \(every.first.dateWords(seenFrom: today))")
        }
        if let elapsed = kind as? ElapsedCondition {
            return tr(
                "every \(elapsed.step.spoken) from \(elapsed.day.dateWords(seenFrom: today)) at \(elapsed.time.clockText)"
            )
        }
        return (kind as? TimeCondition)?.words
    }
}

extension DayPattern {
    fileprivate func phrase(seenFrom today: Day) -> String {
        switch self {
        case .weekdays(0, through: 4): tr("on weekdays")
        case .weekdays(5, through: 6): tr("at weekends")
        case .weekdays, .daysOfYear: tr("every \(words)")
        case .workdays: tr("on workdays")
        case .holidays: tr("on holidays")
        case .dates(let first, let last) where first == last: first.dateWords(seenFrom: today)
        case .dates(let first, let last) where first <= today: tr("until \(last.dateWords(seenFrom: today))")
        case .dates(let first, let last):
            tr("from \(first.dateWords(seenFrom: today)) to \(last.dateWords(seenFrom: today))")
        case .onwards(let first): tr("from \(first.dateWords(seenFrom: today))")
        case .months: tr(about: "a month", "in \(words)")
        case .dayOfMonth, .weekday, .edgeWeekday: tr(about: "a day of the month", "on \(words)")
        }
    }
}
