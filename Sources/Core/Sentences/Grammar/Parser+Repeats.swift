import Bus

extension Parser {
    /// "daily", "every 3 days", "every other Tuesday", "every morning"
    func repeatPiece() -> Piece? {
        if let word = take(Frequency.self) {
            return Piece(Timing(parts: [word.part].compactMap(\.self), step: word.step, isRepeating: true), .sure)
        }
        let saysEvery = take(.every)
        let isOther = take(.other)
        // "the other day" is no repeat, but "alternate Fridays" is.
        guard saysEvery || (isOther && (language.has24HourClock || isAt(DayName.self))) else { return nil }
        guard var timing = longest([{ self.step(isOther: isOther) }, { self.repeatedDays(isOther: isOther) }]) else {
            return nil
        }
        timing.isRepeating = true
        return Piece(timing, .sure)
    }

    private func step(isOther: Bool) -> Timing? {
        let counted: () -> Length? = {
            let count = self.ordinal() ?? (isOther ? 2 : 1)
            guard count > 0, let unit = self.unit() else { return nil }
            // "every 2nd day of the month" is a date.
            return count > 1 && unit == .day && self.isAtMonth ? nil : unit.times(Double(count))
        }
        guard let step = longest([length, counted]), step.workdays == 0 else { return nil }
        if isAt(.from) { _ = take(.fromNow) }
        return Timing(step: step)
    }

    private func repeatedDays(isOther: Bool) -> Timing? {
        // "every 2 hours from 8am" is not every day at 10.
        guard !looking({ (attempt(length) ?? unit()) != nil && isAt(.from) }) else { return nil }
        let count = attempt { whole(in: 2...52).flatMap { isAt(DayName.self) ? $0 : nil } } ?? (isOther ? 2 : 1)
        guard var timing = nested({ piece(after: .limit) })?.timing, timing.instant == nil, timing.step == nil else {
            return nil
        }
        guard timing.days.allSatisfy({ $0.range == nil }), timing.clocks.allSatisfy(\.isExact) else { return nil }
        if count > 1 { timing.step = (timing.days.isEmpty ? Length.day : .week).times(Double(count)) }
        return timing
    }

    /// "3 times a week", "twice daily", "four days a week"
    func habit() -> Clause? {
        skip(.above)
        let count =
            take(Times.self)?.count
            ?? (whole(in: 1...48) ?? take(Amount.self).flatMap { $0.value > 1 ? Int($0.value) : nil }).flatMap {
                take(.times) || take(unit: .day) ? $0 : nil
            }
        guard let count, let period = take(Frequency.self)?.step ?? (take(.per) ? attempt(length) ?? unit() : nil)
        else { return nil }
        return period.workdays == 0 ? .habit(count: count, period: period) : nil
    }

    /// "at most once a day", "twice a week at most", "no more than once every 2 hours"
    func quietTime() -> Clause? {
        // With no comma before it, "max" is mostly a name.
        let isLed = take(.atMost) || (has(.comma, before: index) && take(.upTo))
        guard let span = longest([gapOfHabit, gapOfRepeat]), isLed || take(.atMost) else { return nil }
        return .quietTime(span)
    }

    private func gapOfHabit() -> Span? {
        guard case .habit(let count, let period) = habit() else { return nil }
        return .seconds(period.span.seconds / count)
    }

    private func gapOfRepeat() -> Span? {
        repeatPiece().flatMap { $0.timing.parts.isEmpty ? $0.timing.step?.span : nil }
    }

    /// "3 days after I last did it"
    func chore() -> Clause? {
        _ = take(anyOf: .again, .every)
        guard let length = attempt(length) ?? unit(), length.isWholeDays, take(.since), take(.lastDone),
            !isAt(DayName.self)
        else { return nil }
        // What follows says again what is done: "I last changed it".
        _ = succeeds {
            for _ in 0..<4 where next?.kind == .word && !isAtBreak { index += 1 }
            return isAtBreak
        }
        return .chore(length)
    }

    /// "if I haven't done it for a week"
    func neglectedChore() -> Clause? {
        guard take(anyOf: .if, .when), take(.haveNot) else { return nil }
        for _ in 0..<5 {
            if let length = attempt({ take(anyOf: .for, .in, .on) ? length() : nil }) {
                return length.isWholeDays ? .chore(length) : nil
            }
            // "if it hasn't been raining for 3 days" is about the weather.
            guard next?.kind == .word, !isAt(State.self) else { return nil }
            index += 1
        }
        return nil
    }

    /// "the next 3 Mondays", "for the next five mornings"
    func nextDays() -> Clause? {
        _ = take(anyOf: .for, .on)
        guard take(.next), let count = whole(in: 2...366) else { return nil }
        if let part = attempt({ take(Frequency.self)?.part }) {
            let timing = Timing(parts: [part], step: .day, isRepeating: true)
            return .several([.timing(timing), .lasting(Length.day.times(Double(count)), saysNext: true)])
        }
        guard let wish = take(DayName.self)?.wish, wish.kind != .holidays else { return nil }
        let comesWeekly = wish.weekday != nil || wish.kind == .weekends
        let limit: Clause =
            comesWeekly ? .lasting(Length.week.times(Double(count)), saysNext: true) : .count(count, saysNext: true)
        return .several([.timing(Timing(days: [wish], isRepeating: true)), limit])
    }

    /// "10 times", "up to 7x", "the next 3 times"
    func count() -> Clause? {
        skip(.upTo)
        let saysNext = take(.next)
        let count = take(Times.self)?.count ?? whole(in: 2...1000).flatMap { take(.times) ? $0 : nil }
        guard let count, count > 1, isAtBreak else { return nil }
        return .count(count, saysNext: saysNext)
    }
}
