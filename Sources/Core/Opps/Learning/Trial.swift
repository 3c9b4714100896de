import Bus

/// One time at which the user did a thing, or did not.
struct Trial: Sendable, Equatable {
    /// Each is stored as its letter.
    enum Outcome: Character {
        /// The answers to a suggestion.
        case taken = "t"
        case refused = "r"
        case putOff = "l"
        case ignored = "i"
        /// It was done without one.
        case done = "d"
        /// The user moved it there.
        case chosen = "c"

        var isYes: Bool { self == .taken || self == .done || self == .chosen }

        /// How much it tells. Later says that the hour was nearly right.
        var weight: Float { self == .putOff || self == .chosen ? 0.5 : 1 }
    }

    /// An Opp keeps this many, so it follows a life that changes.
    static let mostKept = 48

    /// The quarter of an hour in the week, from Monday's midnight by the local clock.
    let quarter: Int
    var outcome: Outcome

    var isWeekend: Bool { quarter >= 5 * PlanGrid.quartersInDay }
    var quarterOfDay: Int { quarter % PlanGrid.quartersInDay }
}

extension Trial: CustomStringConvertible {
    init?(_ text: Substring) {
        guard let quarter = Int(text.dropLast()), (0..<7 * PlanGrid.quartersInDay).contains(quarter),
            let outcome = text.last.flatMap(Outcome.init)
        else { return nil }
        self.init(quarter: quarter, outcome: outcome)
    }

    var description: String { "\(quarter)\(outcome.rawValue)" }
}

extension Tracker {
    mutating func learn(_ outcome: Trial.Outcome, at time: Instant, in world: World) {
        guard world.settings.planning.isLearning else { return }
        let day = world.zone.day(of: time)
        let quarter =
            day.weekday * PlanGrid.quartersInDay + (world.zone.clock(at: time) - day.startSeconds)
            / PlanGrid.step.seconds
        state.plan.trials = state.plan.trials.suffix(Trial.mostKept - 1) + [Trial(quarter: quarter, outcome: outcome)]
    }

    /// Gives the latest suggestion its answer.
    mutating func relearn(_ outcome: Trial.Outcome, in world: World) {
        guard world.settings.planning.isLearning, let last = state.plan.trials.indices.last,
            !state.plan.trials[last].outcome.isYes
        else { return }
        state.plan.trials[last].outcome = outcome
    }

    /// The latest completion has been taken back.
    mutating func unlearnDone() {
        switch state.plan.trials.last?.outcome {
        case .taken: state.plan.trials[state.plan.trials.count - 1].outcome = .ignored
        case .done: state.plan.trials.removeLast()
        case .refused, .putOff, .ignored, .chosen, nil: break
        }
    }
}
