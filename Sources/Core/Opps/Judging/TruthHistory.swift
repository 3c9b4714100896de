import Bus

/// The recent past of the X in `X for the last D`.
struct TruthHistory: Sendable, Equatable, Codable {
    private static let holeLimit = 16

    /// Nil unless X is unknown, as it is for all time before the first verdict.
    private var unknownSince: Instant? = Instant(seconds: 0)
    private var isFalse = false
    private var falseUntil: Instant?
    /// The stretches in which X was unknown, oldest first, as far back as they matter.
    private(set) var holes: [Interval] = []

    mutating func verdict(given present: Verdict, lasting span: Span, at now: Instant) -> Verdict {
        note(present.truth, lasting: span, at: now)
        var verdict =
            if isFalse {
                Verdict(.no)
            } else if let falseUntil, now < falseUntil + span {
                Verdict(.no, until: falseUntil + span)
            } else if unknownSince != nil {
                Verdict(.unknown)
            } else if let hole = holes.last, now < hole.to + span {
                Verdict(.unknown, until: hole.to + span)
            } else {
                Verdict(.yes)
            }
        verdict.mayChange(at: present.until, after: now)
        return verdict
    }

    mutating func note(_ truth: Truth, lasting span: Span, at now: Instant) {
        if isFalse, truth != .no { falseUntil = now }
        isFalse = truth == .no
        if let start = unknownSince, truth != .unknown { add(Interval(from: max(start, now - span), to: now)) }
        unknownSince = truth == .unknown ? unknownSince ?? now : nil
        if let oldest = holes.first, oldest.to + span <= now { holes.removeAll { $0.to + span <= now } }
    }

    /// Takes in what has since been learnt of the holes.
    mutating func fill(by recall: (Interval) -> Timeline) {
        let old = holes
        holes = []
        for hole in old where hole.from < hole.to {
            let timeline = recall(hole)
            if let end = timeline.stretches(where: { $0 == .no }).last?.to { falseUntil = max(falseUntil ?? end, end) }
            for rest in timeline.stretches(where: { $0 == .unknown }) { add(rest) }
        }
    }

    /// When it was last false, or last unknown, if that is what gives it its value.
    func lastDoubt(given truth: Truth) -> Instant? {
        switch truth {
        case .no: falseUntil
        case .unknown: holes.last?.to
        case .yes: nil
        }
    }

    mutating func shift(by shifted: (Instant) -> Instant) {
        unknownSince = unknownSince.map(shifted)
        falseUntil = falseUntil.map(shifted)
        holes = holes.map { Interval(from: min(shifted($0.from), shifted($0.to)), to: shifted($0.to)) }
    }

    private mutating func add(_ hole: Interval) {
        holes.append(hole)
        if holes.count > Self.holeLimit { holes[0...1] = [Interval(from: holes[0].from, to: holes[1].to)] }
    }
}
