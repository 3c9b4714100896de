import Bus

extension Parser {
    /// The clause that begins at the next token, if one does.
    func clause() -> Clause? {
        guard isAtKnownWord || next?.kind != .word else { return nil }
        return longest([
            chore, neglectedChore, habit, quietTime, { self.timing().map { .timing($0.timing) } }, situationClause,
            limit, exception, within, warning, lengthClause, count, nextDays, word,
        ])
    }

    /// "by Friday", "starting in April", "until May"
    private func limit() -> Clause? {
        guard let cue = takeLongest(of: .by, .starting, .until, .before, .after, .from, .between),
            let timing = timing(after: .limit)?.timing
        else { return nil }
        switch cue {
        case .by, .before: return .deadline(timing, isBefore: cue == .before)
        case .until: return .end(timing)
        case .after: return .after(timing)
        case .between where timing.days.count == 2:
            return .stretch(from: Timing(days: [timing.days[0]]), to: Timing(days: [timing.days[1]]))
        default:
            let last = attempt {
                take(anyOf: cue == .between ? .and : .through, .dash) ? self.timing(after: .limit)?.timing : nil
            }
            if let last { return .stretch(from: timing, to: last) }
            return cue == .between ? nil : .start(timing)
        }
    }

    /// "except Sundays", "but not in July"
    private func exception() -> Clause? {
        guard take(.except) else { return nil }
        let found = list { _ -> Timing? in
            _ = take(anyOf: .on, .in)
            skip(.the)
            return piece(after: .limit).flatMap { $0.timing.hasTimeOfDay || $0.timing.days.isEmpty ? nil : $0.timing }
        }
        _ = take(.inMonth) || succeeds { take(anyOf: .of, .in) && take(.every) && unit() == .month }
        return found.map { .except($0.flatMap(\.days)) }
    }

    /// "within 10 days"
    private func within() -> Clause? {
        guard take(.within) else { return nil }
        skip(.the)
        return (attempt(length) ?? unit()).map { .deadline(timing(in: $0), isBefore: false) }
    }

    /// "warn me a week before", "warn me the day before", "with a 2 hour warning"
    private func warning() -> Clause? {
        if take(.with) {
            let lead = attempt(length) ?? (take(.a) ? length() : nil)
            return lead.flatMap { take(.notice) && isAtBreak ? .warning($0) : nil }
        }
        guard let cue = takeLongest(of: .warn, .headsUp) else { return nil }
        let isPlain = cue == .warn && !isAt(.the)
        guard let first = leadBefore() else { return nil }
        // There is room for one warning only, so a second is asked about.
        if let second = attempt({ take(.and) ? leadBefore() : nil }) {
            return .several([.warning(first), .warning(second)])
        }
        return isPlain || isAtBreak ? .warning(first) : nil
    }

    private func leadBefore() -> Length? {
        guard let lead = attempt(length) ?? (take(.the) ? unit() : nil) else { return nil }
        return take(.before) ? lead : nil
    }

    /// "for 10 minutes", "for 7 days", "takes an hour", "a week before"
    private func lengthClause() -> Clause? {
        let saysTakes = take(.takes)
        let saysFor = take(.for)
        let saysNext = saysFor && take(.next)
        if saysFor || saysTakes { _ = take(anyOf: .atMost, .above) }
        skip(.around)
        let isOne = !saysFor && !saysTakes && take(.the)
        guard let length = attempt(length) ?? (saysNext || isOne ? unit() : nil) else { return nil }
        if !saysTakes, take(.before) { return .lead(length) }
        if !saysTakes, !saysFor, take(.after) { return .lead(length.times(-1)) }
        guard !isOne else { return nil }
        if length.span >= .days(1) || saysNext { return saysFor ? .lasting(length, saysNext: saysNext) : nil }
        if saysTakes || saysFor { return .length(length.span, isBare: false) }
        _ = succeeds { take(.whenever) && isAtEnd }
        let endsThere = isAtEnd || [Cue.comma, .when, .whenever, .if, .every].contains(where: isAt)
        return endsThere || looking(habit) != nil ? .length(length.span, isBare: true) : nil
    }

    private func word() -> Clause? {
        if let option = take(OptionWord.self) { return .option(option.option) }
        // "warn me the evening before" wants a second alert, and is left to be asked about.
        let followsWarn = has(.warn, before: index) || has(.headsUp, before: index)
        if !followsWarn, let eve = take(Eve.self) { return .eve(eve.part) }
        if take(.untilDone) { return .untilDone }
        if take(.preferably) {
            let inner = nested { longest([{ self.timing().map { .timing($0.timing) } }, situationClause, limit]) }
            return inner.map(Clause.preference)
        }
        if take(.best) { return .bestTime }
        if take(.dayAndNight) { return .dayAndNight }
        return take(.anytime) && isAtEnd ? .anytime : nil
    }

    /// "remind me", "set up a new reminder". It gives any time that stands inside it, as "weekly" can.
    func request() -> Timing? {
        if looking({ take(.warn) && length() != nil }) || looking(warning) != nil { return nil }
        if take(.remind) { return Timing() }
        let start = index
        skip(.make, .a, .new)
        let isRecurring = take(.recurring)
        let timing = attempt { index > start || isAt(Frequency.self) ? self.timing()?.timing : nil }
        return take(.reminder) ? timing ?? Timing(isRepeating: isRecurring) : nil
    }
}
