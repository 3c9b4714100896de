import Bus

/// Joins pieces into a timing.
extension Parser {
    private static let links: [(cue: Cue, link: Link)] = [
        (.at, .at), (.around, .around), (.on, .on), (.in, .in), (.of, .of), (.for, .for), (.the, .the), (.a, .a),
        (.comma, .comma),
        (.dash, .comma),
    ]
    private static let mostLinks = 3

    /// As many pieces as follow each other and agree, such as "on Friday the 5th at 8 in the evening".
    func timing(after link: Link = .none) -> Piece? {
        guard var whole = linkedPiece(after: link, isFirst: true) else { return nil }
        for _ in 0..<8 {
            guard let longer = attempt({ otherDays(beside: whole) }) ?? attempt({ extending(whole) }) else { break }
            whole = longer
        }
        return whole.certainty == .sure || (whole.certainty == .likely && (isAtEnd || isAt(.remind))) ? whole : nil
    }

    var isAtPiece: Bool { looking { nested { piece(after: .none) } != nil } }

    private func extending(_ whole: Piece) -> Piece? {
        let saysOf = isAt(.of)
        let isApart = isAt(.comma) || isAt(.dash)
        // The "T" of "2027-03-04T09:00" stands for "at".
        let link: Link = take(joined: "t") ? .at : .none
        guard let piece = linkedPiece(after: link, isFirst: false), let merged = whole.timing.merging(piece.timing)
        else { return nil }
        switch whole.certainty {
        case .number:
            // "8 this evening" has a time, and "buy 2 tomorrow" has none.
            guard !whole.timing.clocks.isEmpty, !piece.timing.parts.isEmpty || whole.timing.clocks[0].rest != .zero
            else { return nil }
        case .weak:
            // "the night of 12 August" has a part of the day, and "movie night on Friday" has none.
            guard whole.timing.parts.isEmpty || saysOf else { return nil }
        case .likely, .sure: break
        }
        if piece.certainty == .number {
            guard isAtBreak || looking({ take(TimeWord.self)?.part != nil }) else { return nil }
            guard piece.timing.days.isEmpty || whole.timing.clocks.isEmpty || whole.timing.isRepeating else {
                return nil
            }
        }
        return !isApart || piece.certainty > .weak || isAtBreak ? Piece(merged, .sure) : nil
    }

    /// "tomorrow and Friday", "5 January and 7 February"
    private func otherDays(beside whole: Piece) -> Piece? {
        guard (1..<31).contains(whole.timing.days.count), !whole.timing.hasTimeOfDay, take(.and) else { return nil }
        guard let piece = linkedPiece(after: .none, isFirst: true), piece.certainty == .sure, !piece.timing.days.isEmpty
        else { return nil }
        var timing = piece.timing
        timing.days = whole.timing.days + timing.days
        timing.isRepeating = timing.isRepeating || whole.timing.isRepeating
        timing.step = timing.step ?? whole.timing.step
        return Piece(timing, .sure)
    }

    /// A piece with the small words that lead up to it.
    private func linkedPiece(after link: Link, isFirst: Bool, linksLeft: Int = mostLinks) -> Piece? {
        guard isAtKnownWord || next?.kind == .digits || next?.text == "+" || !isFirst else { return nil }
        var rules: [() -> Piece?] = [{ self.piece(after: link) }]
        if linksLeft > 0, isAt(.later) {
            // "sometime in May" is all a time, but "leave early on Friday" has "early" in its name.
            let left = isAt(.anytime) ? linksLeft - 1 : 0
            rules.append { self.take(.later) ? self.linkedPiece(after: link, isFirst: isFirst, linksLeft: left) : nil }
        }
        for (cue, further) in Self.links where linksLeft > 0 && isAt(cue) {
            if isFirst, link == .none, further == .of || further == .comma { continue }
            if cue == .a, link != .on { continue }
            // "at about 5" is as sure as "at 5", and "by the 5th" as "by Friday".
            let isKept = (link == .at && further == .around) || (link == .limit && further != .at)
            rules.append {
                self.skip(cue)
                return self.linkedPiece(after: isKept ? link : further, isFirst: isFirst, linksLeft: linksLeft - 1)
            }
        }
        return longest(rules)
    }

    func piece(after link: Link) -> Piece? {
        let found = longest([
            { self.wordPiece(after: link) }, offsetPiece, { self.dayPiece(after: link) },
            { self.datePiece(after: link) },
            { self.clockPiece(after: link) }, repeatPiece,
        ])
        guard found != nil, isNextJoined, next?.kind != .symbol, tokens[index - 1].kind != .symbol else { return found }
        // A piece does not end inside "5kg" or "3D".
        return next?.text == "t" ? found : nil
    }

    /// "tomorrow", "this evening", "morning and evening", "at sunset"
    private func wordPiece(after link: Link) -> Piece? {
        let saysThis = take(.this)
        guard let word = take(TimeWord.self), word.clock == nil, !saysThis || word.part != nil else { return nil }
        var timing = Timing(parts: [word.part].compactMap(\.self), sun: word.sun)
        if let ahead = saysThis ? 0 : word.daysAhead { timing.days = [.on(today.advanced(by: ahead))] }
        if let weekday = word.weekday { timing.days = [DayWish(weekday: weekday)] }
        if word.part != nil {
            let further = attempt {
                take(.and) ? list { _ in take(TimeWord.self).flatMap { $0.daysAhead == nil ? $0.part : nil } } : nil
            }
            timing.parts += further ?? []
        }
        guard word.isSure || word.daysAhead == nil || link == .limit else { return nil }
        // "tomorrow lunch with Jo" has a name, and "tomorrow lunch" a time.
        if word.part == .lunch, !word.isSure, !saysThis { return link == .none ? Piece(timing, .number) : nil }
        let isIntroduced = link == .limit || link == .a || (word.sun != nil && [.at, .around, .in].contains(link))
        return Piece(timing, word.isSure || saysThis || isIntroduced || timing.parts.count > 1 ? .sure : .weak)
    }
}
