import Bus

/// Times of day as pieces of a timing: "at 5", "at 8 and 20", "from 9 to 5".
extension Parser {
    func clockPiece(after link: Link) -> Piece? {
        longest([hourRange, { self.clockList(after: link) }])
    }

    private func clockList(after link: Link) -> Piece? {
        let start = index
        let all = list { isFirst -> FoundClock? in
            let saysAt = !isFirst && take(.at)
            guard let found = clock() else { return nil }
            return isFirst || found.isMarked || saysAt || (isAtBreak && !isAt(.of)) || isAt(Frequency.self)
                || isAt(TimeWord.self) ? found : nil
        }
        guard let all else { return nil }
        let timing = Timing(clocks: all.count == 2 ? ordered(all[0].clock, all[1].clock) : all.map(\.clock))
        if all.contains(where: \.isMarked) { return Piece(timing, .sure) }
        guard !isAtCountedThing else { return nil }
        switch link {
        case .at: return has(.looks, before: start - 1) ? nil : Piece(timing, .sure)
        case .limit: return Piece(timing, isAtBreak ? .sure : .number)
        case .around: return Piece(timing, isAtBreak && !isAt(.of) ? .sure : .number)
        case .none, .for, .comma:
            // "14.30" and "nine thirty" are more like a time than one number is.
            return Piece(timing, index > start + 1 && all.count == 1 ? .likely : .number)
        case .on, .in, .of, .the, .a: return nil
        }
    }

    /// In "8 and 20" and "9 to 5", the two times settle each other's half of the day.
    private func ordered(_ first: Clock, _ second: Clock) -> [Clock] {
        guard !first.isExact, second.isExact || second.inMorning <= first.inMorning else { return [first, second] }
        let last = second.isExact ? second : second.settled(inAfternoon: true)
        let isAfternoon =
            first.inAfternoon < last.time && (first.hour % 12 < 7 || last.time - first.inAfternoon <= .hours(4))
        return [first.settled(inAfternoon: isAfternoon), last]
    }

    /// Whether the number that has just been read counts something, or is that of a house.
    private var isAtCountedThing: Bool {
        if looking(unit) != nil || isAt(.times) || isAt(.counted) || isAt(MonthName.self) { return true }
        return looking {
            guard !isAtKnownWord, next?.kind == .word else { return false }
            index += 1
            return isAt(.counted)
        }
    }

    private func hourRange() -> Piece? {
        let isBetween = take(.between)
        let isIntroduced = isBetween || take(.from)
        skip(.at)
        let isInDigits = next?.kind == .digits
        guard let first = clock(mayBeRelative: false) else { return nil }
        let hasDash = take(.dash)
        guard hasDash || take(isBetween ? .and : .through) else { return nil }
        skip(.at)
        guard let last = clock(), last.isMarked || !isAtCountedThing else { return nil }
        // "10 to 5pm" is ten minutes to five.
        let isPlain = first.isMarked || hasDash || (isInDigits && first.clock.hour < last.clock.hour % 12)
        guard isIntroduced || (isPlain && (last.isMarked || first.isMarked)) else { return nil }
        let ends = ordered(first.clock, last.clock)
        return Piece(Timing(clocks: [ends[0]], endClock: ends[1]), .sure)
    }
}
