import Bus

extension Condition {
    /// For `not (X for the last D)`. Beside X itself, that says that X has begun in the last D.
    var onset: (of: Condition, within: Span)? {
        if case .not(.forTheLast(let inner, let span, _)) = self { (inner, span) } else { nil }
    }

    /// The D of `X and not (X for the last D)`, if this is the second of those and `previous` the first.
    func onsetSpan(after previous: Condition?) -> Span? {
        onset.flatMap { $0.of == previous ? $0.within : nil }
    }
}
