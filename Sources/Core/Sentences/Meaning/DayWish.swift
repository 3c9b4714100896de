import Bus

/// All that a sentence says of a day. A day fits if it fits every part that is there.
struct DayWish: Sendable, Equatable {
    enum Kind: String { case weekdays, weekends, workdays, holidays }

    /// Every date but 29 February comes on each weekday within this many days, and that one comes at all.
    private static let reach = 13 * 366

    var range: ClosedRange<Day>?
    var year: Int?
    var month: Int?
    /// Of the month. The last is -1.
    var day: Int?
    /// From 0, Monday.
    var weekday: Int?
    var kind: Kind?
    /// Which of the month's days with that weekday or kind. The last is -1.
    var rank: Int?
    var feast: Feast?
    /// With a weekday, the range stands for its whole week, as in "Monday two weeks from now".
    var isRough = false

    static func on(_ day: Day) -> DayWish { DayWish(range: day...day) }

    /// Nil if the two say different things of one part.
    func merging(_ other: DayWish) -> DayWish? {
        var isAgreed = true
        func one<Part: Equatable>(_ own: Part?, _ others: Part?) -> Part? {
            if let own, let others, own != others { isAgreed = false }
            return own ?? others
        }
        var merged = DayWish(
            range: range ?? other.range, year: one(year, other.year), month: one(month, other.month),
            day: one(day, other.day),
            weekday: one(weekday, other.weekday), kind: one(kind, other.kind), rank: one(rank, other.rank),
            feast: one(feast, other.feast), isRough: isRough || other.isRough)
        if let range, let others = other.range {
            guard range.overlaps(others) else { return nil }
            merged.range = range.clamped(to: others)
        }
        if merged.isRough, merged.weekday != nil {
            merged.range = merged.range?.lowerBound.week
            merged.isRough = false
        }
        // "tomorrow" and "Friday" are two days, unless tomorrow is Friday.
        if let only = merged.range, only.count == 1, !merged.fits(only.lowerBound) { return nil }
        return isAgreed ? merged : nil
    }

    func fits(_ candidate: Day) -> Bool {
        guard range?.contains(candidate) ?? true, isRightKind(candidate) else { return false }
        let date = candidate.date
        guard date.year == (year ?? date.year), date.month == (month ?? date.month) else { return false }
        let length = Day.length(ofMonth: date.month, in: date.year)
        if let day, date.day != (day > 0 ? day : length + 1 + day) { return false }
        if let rank {
            let others = rank > 0 ? (1 - date.day)...0 : 0...(length - date.day)
            guard others.count(where: { isRightKind(candidate.advanced(by: $0)) }) == abs(rank) else { return false }
        }
        return feast.map { $0.day(in: date.year) == candidate } ?? true
    }

    private func isRightKind(_ candidate: Day) -> Bool {
        guard candidate.weekday == (weekday ?? candidate.weekday) else { return false }
        switch kind {
        case .weekdays, .workdays: return candidate.weekday < 5
        case .weekends: return candidate.weekday >= 5
        case .holidays, nil: return true
        }
    }

    func first(from start: Day) -> Day? {
        let ofYear = year.map { Day(year: $0, month: 1, day: 1).period(ofMonths: 12) }
        let first = [start, range?.lowerBound, ofYear?.lowerBound].compactMap(\.self).max() ?? start
        let last = range?.upperBound ?? ofYear?.upperBound ?? first.advanced(by: Self.reach)
        return first <= last ? (first...last).first(where: fits) : nil
    }

    /// The first run of days that fit. It is a single day unless the wish is for a week, a month or the like.
    func stretch(from start: Day) -> ClosedRange<Day>? {
        guard let first = first(from: start) else { return nil }
        return first...((first...first.advanced(by: 366)).prefix(while: fits).last ?? first)
    }

    /// Whether it is for one day at a time.
    var isSingle: Bool { day != nil || weekday != nil || rank != nil || feast != nil || range?.count == 1 }

    /// Whether it is for days that come only once.
    var isDated: Bool { range != nil || year != nil }

    var isBareWeekday: Bool { weekday != nil && self == DayWish(weekday: weekday) }

    /// Nil where that cannot be said as a wish.
    func shifted(by days: Int) -> DayWish? {
        if days == 0 { return self }
        if let weekday, isBareWeekday { return DayWish(weekday: ((weekday + days) % 7 + 7) % 7) }
        guard let day, self == DayWish(month: month, day: day) else { return nil }
        if let month, day > 0 {
            let date = Day(year: 2001, month: month, day: 1).advanced(by: day - 1 + days).date
            return DayWish(month: date.month, day: date.day)
        }
        let moved = day + days
        guard month == nil, abs(moved) < 28, day > 0 || moved < 0 else { return nil }
        // The day before the 1st is the last, which is -1.
        return DayWish(day: day > 0 && moved <= 0 ? moved - 1 : moved)
    }
}
