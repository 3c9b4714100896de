import Bus

/// Days that are given by the week, or by a period such as next month.
extension Parser {
    func dayPiece(after link: Link) -> Piece? {
        longest([{ self.weekdays(after: link) }, rankedWeekdays, rankedWeek, period, edge, weekNumber, ofTheMonth])
    }

    /// "Friday", "next Friday", "Mon, Wed and Fri", "Monday to Friday", "weekends"
    private func weekdays(after link: Link) -> Piece? {
        let relation = takeLongest(of: .coming, .this, .next)
        let isSpan = relation == nil && take(.from)
        var forms: [DayName.Form] = []
        var hasRun = false
        let runs = list(mayAbut: true) { isFirst -> [DayWish]? in
            if !isFirst { skip(.on) }
            guard let name = take(DayName.self) else { return nil }
            if name.form == .short { skipStop() }
            forms.append(name.form)
            let last = attempt { take(anyOf: .dash, .through) ? take(DayName.self)?.wish.weekday : nil }
            guard let first = name.wish.weekday, let last else { return [name.wish] }
            hasRun = true
            return (0...(last - first + 7) % 7).map { DayWish(weekday: (first + $0) % 7) }
        }
        guard var wishes = runs?.flatMap(\.self), !isSpan || hasRun else { return nil }
        // Dictation writes "Friday's game" as "fridays game".
        let isPlural = forms.contains(.plural)
        guard !isPlural || isAtBreak || link == .on || link == .limit || isAtPiece else { return nil }
        for position in wishes.indices {
            wishes[position].range = relation.map { range(of: wishes[position], saidWith: $0) }
        }
        _ = succeeds { relation == .next && take(.again) && isAtEnd }
        let timing = Timing(
            days: wishes, isRepeating: relation == nil && (isPlural || hasRun), saysNext: relation == .next,
            isAnyOne: link == .a)
        if relation != nil || forms != [.short] || hasRun || [.on, .limit, .a].contains(link) {
            return Piece(timing, .sure)
        }
        // "sit in the sun"
        guard link != .the, link != .in, !has(.the, before: index - 1) else { return nil }
        return Piece(timing, wishes[0].kind == nil ? .likely : .weak)
    }

    /// The days among which "this", "next" or "coming" looks for a day.
    private func range(of wish: DayWish, saidWith relation: Cue) -> ClosedRange<Day> {
        if relation == .next { return today.advanced(by: 7).week }
        if relation == .coming { return today.advanced(by: 1)...today.advanced(by: 8) }
        return today...(wish.kind == nil ? today.advanced(by: 7) : today.week.upperBound)
    }

    /// "the first and third Friday", "the last weekday"
    private func rankedWeekdays() -> Piece? {
        let groups = list { _ -> [DayWish]? in
            let ranks = list { _ in
                skip(.the)
                return rank()
            }
            guard let ranks, ranks.allSatisfy({ abs($0) <= 5 }), let name = take(DayName.self) else { return nil }
            skipStop()
            return ranks.map { rank in
                // The last weekend begins on the last Saturday.
                var wish = name.wish.kind == .weekends ? DayWish(weekday: 5) : name.wish
                wish.rank = rank
                return wish
            }
        }
        return groups.map { Piece(days: $0.flatMap(\.self), .sure) }
    }

    /// "the first week of October", "the last week of next month"
    private func rankedWeek() -> Piece? {
        guard let rank = rank(), (-1...4).contains(rank), unit() == .week, take(anyOf: .of, .in) else { return nil }
        let wish = nested { piece(after: .limit) }?.timing.days.first
        guard let month = wish?.first(from: today)?.period(ofMonths: 1) else { return nil }
        let first = rank < 0 ? month.upperBound.advanced(by: -6) : month.lowerBound.advanced(by: 7 * (rank - 1))
        return Piece(days: [DayWish(range: first...first.advanced(by: 6))], .sure)
    }

    private func ofTheMonth() -> Piece? { take(.inMonth) ? Piece(Timing(isInMonth: true), .weak) : nil }

    private func period(of length: Length, around day: Day) -> Piece? {
        if length == .week { return Piece(days: [DayWish(range: day.week)], .sure) }
        if length.months > 0 { return Piece(days: [DayWish(range: day.period(ofMonths: length.months))], .sure) }
        return length.isWholeDays ? Piece(days: [.on(day)], .sure) : nil
    }

    /// "this week", "next month", "the week after next", "next May"
    private func period() -> Piece? {
        if let own = take(ThisPeriod.self) { return period(of: own.length, around: today) }
        if let length = unit() {
            guard take(.after), take(.next), !isAt(TimeUnit.self), !isAt(DayName.self) else { return nil }
            return period(of: length, around: length.times(2).added(to: today))
        }
        guard let relation = takeLongest(of: .coming, .this, .next) else { return nil }
        if let month = take(MonthName.self)?.number {
            let isSameMonth = relation != .this && month == today.date.month
            return Piece(days: [DayWish(year: isSameMonth ? today.date.year + 1 : nil, month: month)], .sure)
        }
        // Dictation writes "next week's meeting" as "next weeks meeting".
        guard let length = unit(), tokens[index - 1].text.last != "s" else { return nil }
        return period(of: length, around: relation == .this ? today : length.added(to: today))
    }

    /// "the end of the month", "the start of next week", "mid-May", "the end of the day"
    private func edge() -> Piece? {
        guard let edge = takeLongest(of: .start, .middle, .end) else { return nil }
        let isLinked = take(.of) || take(.on) || take(joined: "-")
        guard isLinked || edge != .start || isAtBreak else { return nil }
        let position = [Cue.start, .middle, .end].firstIndex(of: edge) ?? 0
        let ofMonth = DayWish(day: [1, 15, -1][position])
        var timing = Timing(saysEnd: edge == .end)
        let own: Length? = attempt {
            skip(.the)
            return unit()
        }
        if own == nil, isLinked { _ = succeeds { take(.the) && isAt(DayName.self) } }
        let scope = own ?? looking { takeLongest(of: .every, .this, .next, .coming) == nil ? nil : unit() }
        if scope == .week {
            timing.days = [DayWish(weekday: [0, 2, 4][position])]
        } else if scope == .month {
            timing.days = [ofMonth]
        } else if scope == .year {
            timing.days = [DayWish(month: [1, 7, 12][position], day: [1, 1, 31][position])]
        } else if let month = attempt({
            isAt(MonthName.self) ? datePiece(after: .limit)?.timing.days.first?.merging(ofMonth) : nil
        }) {
            timing.days = [month]
        } else if edge == .end,
            scope == .day || (isLinked && looking({ take(TimeWord.self)?.daysAhead != nil || isAt(DayName.self) }))
        {
            timing.clocks = [.endOfDay]
        } else {
            // "every month at the end"
            return !isLinked && isAtBreak ? Piece(days: [ofMonth], .number) : nil
        }
        return Piece(timing, .sure)
    }

    /// "week 12", as ISO 8601 numbers them.
    private func weekNumber() -> Piece? {
        guard unit() == .week, let number = digits(1...2), (1...53).contains(number), isAtBreak, !isNextJoined else {
            return nil
        }
        let weeks = (0...1).map {
            Day(year: today.date.year + $0, month: 1, day: 4).advanced(by: 7 * (number - 1)).week
        }
        return Piece(
            days: [DayWish(range: weeks[weeks[0].upperBound < today ? 1 : 0])], language.has24HourClock ? .sure : .weak)
    }
}
