import Bus
import Opps
import Zones

/// Times that are counted from now, or from another time.
extension Parser {
    func offsetPiece() -> Piece? { longest([fromNow, fromOtherTime, eveOfDay, countedWeekdays, bareMinutes]) }

    func timing(in length: Length) -> Timing {
        let day = length.added(to: today)
        guard !length.isWholeDays else { return Timing(days: [DayWish(range: day...day, isRough: true)]) }
        let zone = context.settings.zone
        let start =
            day == today
            ? context.now : zone.instant(reading: zone.clock(at: context.now) + today.distance(to: day) * 86400)
        return Timing(instant: start + .seconds(length.seconds))
    }

    /// "in about 20 minutes", "3 days from now", "+2h", "next hour"
    private func fromNow() -> Piece? {
        // "for the next 2 hours" is a length.
        let followsFor = has(.for, before: index) || (has(.the, before: index) && has(.for, before: index - 1))
        let saysNext = !followsFor && take(.next)
        let isIntroduced = saysNext || take(anyOf: .ahead, .after) || take(sign: "+")
        skip(.around, .around)
        guard let length = attempt(length) ?? (saysNext ? unit().flatMap { $0.isWholeDays ? nil : $0 } : nil) else {
            return nil
        }
        // "check in 24 hours before the flight"
        guard !isAt(.before) else { return nil }
        _ = succeeds { take(sign: "'") && isAt(.fromNow) }
        let saysFromNow = take(.fromNow)
        skip(.sharp)
        return isIntroduced || saysFromNow ? Piece(timing(in: length), .sure) : nil
    }

    /// "in 15"
    private func bareMinutes() -> Piece? {
        guard take(.ahead), let count = whole(in: 2...120), isAtEnd || isAt(.about), !isAt(.of) else { return nil }
        return count.isMultiple(of: 5) ? Piece(timing(in: .seconds(60 * count)), .sure) : nil
    }

    /// "two Sundays from now"
    private func countedWeekdays() -> Piece? {
        guard let count = whole(in: 1...52), let weekday = take(DayName.self)?.wish.weekday, take(.fromNow) else {
            return nil
        }
        return Piece(days: [.on(today.advanced(by: 1).first(weekday: weekday).advanced(by: 7 * (count - 1)))], .sure)
    }

    /// "the night before Christmas"
    private func eveOfDay() -> Piece? {
        guard let eve = take(Eve.self) else { return nil }
        // The eve of "the first Monday of every month" is no one day.
        let repeats = looking {
            nested { timing(after: .limit)?.timing }.map { $0.isRepeating || $0.isInMonth } == true
        }
        guard !repeats, let base = nested({ piece(after: .limit)?.timing }), base.days.count == 1,
            let day = base.days[0].first(from: today.advanced(by: 1))
        else { return nil }
        return Piece(Timing(days: [.on(day.advanced(by: -1))], parts: [eve.part]), .sure)
    }

    /// "the day after tomorrow", "2 weeks from 15 January", "half an hour before sunset", "the Monday after Easter"
    private func fromOtherTime() -> Piece? {
        // A weekend begins on its Saturday.
        let weekday = attempt { take(DayName.self).flatMap { $0.wish.kind == .weekends ? 5 : $0.wish.weekday } }
        guard let length = weekday == nil ? attempt(length) ?? unit() : .day else { return nil }
        let sign = take(.before) ? -1 : 1
        guard sign < 0 || take(.after) || (weekday == nil && take(.from)) else { return nil }
        if weekday != nil, succeeds({ take(.next) && isAtBreak }) {
            return Piece(
                days: [DayWish(range: today.advanced(by: 8)...today.advanced(by: 14), weekday: weekday)], .sure)
        }
        guard var base = nested({ timing(after: .limit)?.timing }), !base.isRepeating else { return nil }
        if let sun = base.sun, length.span < .hours(12) {
            base.sun = "\(sun) \(sign < 0 ? "-" : "+") \(length.span)"
            return Piece(base, .sure)
        }
        if length.span < .hours(12), base.clocks.count == 1 {
            base.clocks[0].rest = base.clocks[0].rest + .seconds(sign * length.seconds)
            return Piece(base, .sure)
        }
        guard length.isWholeDays, base.days.count == 1, let day = base.days[0].first(from: today) else { return nil }
        var moved = length.times(Double(sign)).added(to: day)
        if let weekday { moved = moved.advanced(by: sign < 0 ? -6 : 0).first(weekday: weekday) }
        base.days = [DayWish(range: moved...moved, isRough: weekday == nil)]
        base.saysNext = false
        return Piece(base, .sure)
    }
}
