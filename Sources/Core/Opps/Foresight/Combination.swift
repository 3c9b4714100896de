import Bus

/// Values that some conditions can have together, by each condition's text. Unknown stands for "either".
typealias Combination = [String: Truth]

extension Combination {
    /// Gives a value to each of the rivals that is of one kind.
    init<Kind: ConditionKind>(of rivals: [any ConditionKind], _ truth: (Kind) -> Truth) {
        self.init()
        for case let rival as Kind in rivals { self[rival.description] = truth(rival) }
    }

    /// Zero, and a value at, just under and just over the limit.
    static func values(around limit: Double) -> [Double] { [0, limit.nextDown, limit, limit.nextUp] }
}
