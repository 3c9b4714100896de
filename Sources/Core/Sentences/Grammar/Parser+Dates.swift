import Bus

/// Days that are given by a number, a month or a feast.
extension Parser {
    func datePiece(after link: Link) -> Piece? {
        longest([
            { self.dateInDigits(after: link) }, dayThenMonth, { self.monthThenDay(after: link) },
            { self.daysOfMonth(after: link) }, { self.feast(after: link) }, { self.loneYear(after: link) }, dayOfYear,
        ])
    }

    /// "2027-03-04", "3/4", "4.3.27", "4-mar-2027"
    private func dateInDigits(after link: Link) -> Piece? {
        var numbers: [(value: Int, width: Int)] = []
        var wish = DayWish()
        let signs: [String] = ["/", "-", "."]
        func takeField(after sign: String?) -> Bool {
            succeeds {
                if let sign, !(sign == "/" ? take(sign: sign) : take(joined: sign)) { return false }
                if wish.month == nil, let month = take(MonthName.self) {
                    wish.month = month.number
                    return true
                }
                guard let width = next?.text.utf8.count, let value = digits(1...4) else { return false }
                numbers.append((value, width))
                return true
            }
        }
        guard takeField(after: nil), let sign = signs.first(where: { takeField(after: $0) }) else { return nil }
        let hasYear = takeField(after: sign)
        guard looking(unit) == nil, !isAt(.am), !isAt(.pm), !looking({ take(joined: ":") || take(joined: sign) }) else {
            return nil
        }
        let isYearFirst = numbers[0].width == 4
        if hasYear {
            let year = numbers.remove(at: isYearFirst ? 0 : numbers.count - 1)
            guard year.width == 2 || (1970...2199).contains(year.value) else { return nil }
            wish.year = year.width == 2 ? 2000 + year.value : year.value
        }
        var days = numbers.map(\.value)
        guard days.allSatisfy((1...31).contains) else { return nil }
        let isSure = hasYear || wish.month != nil
        if wish.month == nil {
            let prefersMonth = isYearFirst || (context.isMonthFirst ?? language.isMonthFirst)
            wish.month = days.remove(at: (prefersMonth ? days[0] <= 12 : days[1] > 12) ? 0 : 1)
        }
        wish.day = days[0]
        guard (wish.month ?? 0) <= 12 else { return nil }
        if isSure { return Piece(days: [wish], .sure) }
        // "2.30" is a time, and "1/2 cup" and "pages 3-5" are no dates.
        guard sign != "." || link == .on || link == .the, link != .at, !isAt(.counted) else { return nil }
        if [.on, .limit, .the].contains(link) { return Piece(days: [wish], .sure) }
        return Piece(
            days: [wish], sign == "-" && numbers[0].value < numbers[1].value && numbers[1].width == 1 ? .weak : .likely)
    }

    private func dayNumber() -> Int? {
        guard let number = longest([ordinal, whole]), (1...31).contains(number) else { return nil }
        return isAt(.am) || isAt(.pm) || isAt(.oclock) || looking({ take(joined: ":") }) ? nil : number
    }

    /// "3 and 5". Of "the 3rd to the 5th" it gives the first, since that is when to be reminded.
    private func dayNumbers() -> [Int]? {
        list { isFirst in
            let isMarked = !isFirst && (take(.the) || looking(ordinal) != nil || has(.and, before: index))
            guard let first = dayNumber(), isFirst || isMarked || isAt(.and) else { return nil }
            _ = succeeds {
                guard take(anyOf: .dash, .through) else { return false }
                skip(.the)
                return (dayNumber() ?? 0) > first
            }
            return first
        }
    }

    private func yearAfterDate() -> Int? {
        attempt {
            skip(.comma, .of)
            return year() ?? (take(sign: "'") ? digits(2...2).map { 2000 + $0 } : nil)
        }
    }

    /// "the 4th of July 2027", "14april"
    private func dayThenMonth() -> Piece? {
        guard let days = dayNumbers() else { return nil }
        skipStop()
        _ = take(unit: .day)
        _ = take(.of) || take(.comma)
        guard let month = take(MonthName.self)?.number else { return nil }
        skipStop()
        let year = yearAfterDate()
        return Piece(days: days.map { DayWish(year: year, month: month, day: $0) }, .sure)
    }

    /// "July the 4th, 2027", "in July"
    private func monthThenDay(after link: Link) -> Piece? {
        guard let month = take(MonthName.self)?.number else { return nil }
        skipStop()
        var year = year()
        let days: [Int]? = attempt {
            if take(.comma), looking(ordinal) == nil { return nil }
            skip(.the)
            return year == nil ? dayNumbers().flatMap { looking(unit) != nil || isAt(MonthName.self) ? nil : $0 } : nil
        }
        year = year ?? yearAfterDate()
        if let days { return Piece(days: days.map { DayWish(year: year, month: month, day: $0) }, .sure) }
        // "call May" has no date.
        guard year != nil || [.in, .of, .limit].contains(link) else { return nil }
        let further = attempt { take(anyOf: .and, .comma) ? list { _ in take(MonthName.self)?.number } : nil } ?? []
        return Piece(
            days: ([month] + further).map { DayWish(year: year, month: $0) }, link == .of && year == nil ? .weak : .sure
        )
    }

    /// "the 4th and 10th", "the last day", "20 of next month"
    private func daysOfMonth(after link: Link) -> Piece? {
        let isInDigits = next?.kind == .digits
        let ranks = list { isFirst in
            if !isFirst { skip(.the) }
            return rank()
        }
        guard let ranks else { return numberOfDay(after: link) }
        let saysDay = take(unit: .day)
        guard ranks.allSatisfy({ abs($0) <= 31 }), !isAt(DayName.self) || ranks[0] > 5 else { return nil }
        let wishes = ranks.map { DayWish(day: $0) }
        if isAtMonth { return Piece(days: wishes, .sure) }
        // "the first of many", "the last day of school" and "the 3rd floor" are no dates.
        guard isAtBreak || isAtPiece, !isAt(.of) else { return nil }
        guard ranks[0] > 0 || saysDay, isInDigits || [.the, .limit, .on].contains(link) else { return nil }
        return Piece(days: wishes, link == .none ? .likely : .sure)
    }

    private func numberOfDay(after link: Link) -> Piece? {
        let saysDay = take(unit: .day)
        guard link != .at, let day = dayNumber() else { return nil }
        if isAtMonth { return Piece(days: [DayWish(day: day)], .sure) }
        guard isAtBreak, !isAt(.of) else { return nil }
        if link == .the { return Piece(days: [DayWish(day: day)], .likely) }
        let isDate = saysDay || link == .on || (link == .none && day > 12 && !language.has24HourClock)
        return isDate ? Piece(days: [DayWish(day: day)], .number) : nil
    }

    /// Whether "of the month", "of every month", "next month" or "of May" comes next.
    var isAtMonth: Bool {
        looking {
            if take(.inMonth) { return true }
            if take(anyOf: .of, .in), isAt(MonthName.self) { return true }
            guard takeLongest(of: .every, .other, .next, .this, .coming) != nil else { return false }
            _ = take(.other) || ordinal() != nil || whole() != nil
            return unit() == .month || isAt(MonthName.self)
        }
    }

    /// "the 100th day of the year"
    private func dayOfYear() -> Piece? {
        guard let rank = rank(), unit() == .day, abs(rank) <= 365, take(.of) else { return nil }
        guard succeeds({ take(.the) && unit() == .year }) || looking({ take(.every) && unit() == .year }) else {
            return nil
        }
        let date = Day(year: 2001, month: 1, day: 1).advanced(by: rank > 0 ? rank - 1 : rank).date
        return Piece(days: [DayWish(month: date.month, day: date.day)], .sure)
    }

    private func feast(after link: Link) -> Piece? {
        let isIntroduced = take(anyOf: .coming, .this, .next) || [.on, .at, .limit].contains(link)
        // "presents for Christmas" are not to be bought on that day.
        guard !has(.for, before: index), !has(.of, before: index), let feast = take(Feast.self) else { return nil }
        return Piece(days: [DayWish(year: yearAfterDate(), feast: feast)], isIntroduced ? .sure : .likely)
    }

    private func loneYear(after link: Link) -> Piece? {
        guard link != .at, link != .around, let year = year(), year >= today.date.year, isAtBreak else { return nil }
        return Piece(days: [DayWish(year: year)], link == .in || link == .limit ? .sure : .number)
    }
}
