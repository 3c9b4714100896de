import Bus

/// What the plan weighs against what. The unit is one doing of a habit of the usual priority.
struct Stakes {
    /// What an alert costs the user. A second one for the same thing on one day costs more.
    static let alert: Float = 0.2
    static let secondAlert: Float = 0.22

    /// A refusal is taken to hold for this long.
    static let refusal = Span.hours(3)

    /// What is lost by doing a habit again before it is comfortable. Several times a day is meant to be spread over the day.
    let soonAgain: Float
    private let worth: Float
    /// What is lost by each day of waiting.
    private let perDay: Float
    private let now: Instant

    init(of tracker: Tracker, in round: Round, at now: Instant) {
        let weight: Float =
            switch tracker.opp.options.priority {
            case .high: 1.5
            case .low: 0.7
            case nil: 1
            }
        var worth: Float = 1
        var perDay: Float = 0.002
        if case .chore(let step) = tracker.opp.goal {
            // Each day that a chore is late delays all the later times too.
            let today = Day(containing: now.seconds)
            perDay = min(0.5, max(0.02, 1.5 / Float(today.distance(to: step.taken(from: today)))))
        } else if tracker.opp.goal?.isTask == true {
            worth = round.end == nil ? 1 : 2
            perDay = round.end == nil ? 0.02 : perDay
        }
        soonAgain = tracker.opp.isManyADay ? 0.25 : 0.02
        self.worth = worth * weight
        self.perDay = perDay * weight
        self.now = now
    }

    /// What it is worth that the user takes this chance.
    func reward(of chance: Chance) -> Float {
        var reward = worth * (0.5 + 0.5 * chance.preferred)
        if chance.displaces { reward *= 0.7 }
        if chance.isTight { reward *= 0.93 }
        if chance.isSoonAgain { reward -= soonAgain }
        if chance.isKept { reward += 0.01 }
        // Of two times that are as good, the earlier wins.
        let hours = Float((chance.start - now).seconds) / 3600
        return reward * chance.lasts + perDay * Float(PlanGrid.days - chance.day) - 0.00005 * hours
    }

    /// The odds that a suggestion can be made then. Up to half a day ahead they fall, for events that are not known yet.
    func oddsOfAsking(at chance: Chance) -> Float {
        chance.isThere * (1 - 0.15 * min(1, Float((chance.start - now).seconds) / 43200))
    }

    /// What the user has said that they prefer is also what they are likelier to take.
    func oddsOfTaking(_ chance: Chance) -> Float { chance.isTaken * (0.7 + 0.3 * chance.preferred) }
}
