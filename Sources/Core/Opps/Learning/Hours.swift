import Bus
import Notation
import Text

/// Counts of yes and of all answers, for each quarter of an hour on weekdays and then at weekends.
struct HourCounts {
    private static let quarters = PlanGrid.quartersInDay
    /// How much an answer tells of the times so many quarters of an hour from it. It is a half at two hours.
    private static let nearness: [Float] = (0..<16).map { 1 - Float($0) / 16 }
    /// How much a weekday tells of a weekend, and the other way round.
    private static let otherKindOfDay: Float = 0.7
    /// Each answer counts this much as the one after it.
    private static let recency: Float = 0.98

    private(set) var yes = [Float](repeating: 0, count: 2 * quarters)
    private(set) var all = [Float](repeating: 0, count: 2 * quarters)

    /// How often the user has picked the time with no suggestion.
    private(set) var ownChoices: Float = 0

    mutating func add(_ trials: [Trial]) {
        ownChoices += Float(trials.count { $0.outcome == .done || $0.outcome == .chosen })
        var recency: Float = 1
        for trial in trials.reversed() {
            let index = (trial.isWeekend ? Self.quarters : 0) + trial.quarterOfDay
            let weight = trial.outcome.weight * recency
            all[index] += weight
            if trial.outcome.isYes { yes[index] += weight }
            recency *= Self.recency
        }
    }

    /// With each answer counted in part for the hours round it, and for the other kind of day.
    var smoothed: HourCounts {
        var result = HourCounts()
        result.ownChoices = ownChoices
        for index in all.indices where all[index] > 0 {
            let own = index < Self.quarters ? 0 : Self.quarters
            for distance in 1 - Self.nearness.count..<Self.nearness.count {
                let quarter = (index + distance + Self.quarters) % Self.quarters
                let near = Self.nearness[abs(distance)]
                result.yes[own + quarter] += yes[index] * near
                result.all[own + quarter] += all[index] * near
                result.yes[Self.quarters - own + quarter] += yes[index] * near * Self.otherKindOfDay
                result.all[Self.quarters - own + quarter] += all[index] * near * Self.otherKindOfDay
            }
        }
        return result
    }
}

/// How likely the user is to take a suggestion of one thing, at each time of the week.
struct Hours {
    fileprivate let odds: [Float]

    func odds(atQuarter quarter: Int) -> Float {
        let perDay = PlanGrid.quartersInDay
        return odds[quarter % perDay + (quarter < 5 * perDay ? 0 : perDay)]
    }
}

/// The things that are like each other, so that one with few answers can borrow those of the rest.
enum Likeness: Hashable {
    case list(String)
    case tasks
    /// Habits and chores that depend on the weather or the sun.
    case outdoors
    case indoors

    init(of opp: Opp) {
        if let list = opp.options.list {
            self = .list(list.folded)
        } else if opp.goal?.isTask == true {
            self = .tasks
        } else {
            let needsLight = opp.condition.leaves.contains { $0.kind as? DaylightCondition == .daylight }
            self = opp.usesWeather || needsLight ? .outdoors : .indoors
        }
    }
}

/// Works out each thing's hours from its own answers, those of its like, and a hopeful first guess. The hope is what makes
/// the plan try other hours after a refusal.
final class HourGroups {
    /// The first guess weighs as much as this many answers.
    private static let guessWeight: Float = 1.3
    /// Someone who takes few suggestions at any hour is not asked the more often for that.
    private static let leastBest: Float = 0.6

    private let trackers: [Tracker]
    private let guess: [Float]

    private lazy var pooled: [Likeness: HourCounts] = {
        var counts: [Likeness: HourCounts] = [:]
        for tracker in trackers where !tracker.state.plan.trials.isEmpty {
            counts[Likeness(of: tracker.opp), default: HourCounts()].add(tracker.state.plan.trials)
        }
        return counts.mapValues(\.smoothed)
    }()

    init(_ trackers: [Tracker], in settings: EngineSettings) {
        self.trackers = settings.planning.isLearning ? trackers : []
        guess = (0..<PlanGrid.quartersInDay).map {
            Self.guess(at: .minutes(15 * $0), within: settings.routine.wakingHours)
        }
    }

    /// It is even through the waking hours, but for their first and last, and falls off outside them.
    private static func guess(at time: Span, within waking: DailyHours) -> Float {
        let sinceStart = Float((time.seconds - waking.start.seconds + 86400) % 86400) / 3600
        let toEnd = Float(waking.length.seconds) / 3600 - sinceStart
        guard toEnd > 0 else { return max(0.1, 0.3 - 0.05 * min(-toEnd, 24 - sinceStart)) }
        return sinceStart < 1 || toEnd <= 1 ? 0.62 : 0.7
    }

    func hours(of tracker: Tracker) -> Hours {
        guard let like = pooled[Likeness(of: tracker.opp)] else { return Hours(odds: guess + guess) }
        var counts = HourCounts()
        counts.add(tracker.state.plan.trials)
        let own = counts.smoothed
        // A task is done once, so its like are all that it has. Another thing soon has a character of its own.
        let newness = 1 / Float(1 + tracker.state.plan.trials.count)
        let mostBorrowed: Float = tracker.opp.goal?.isTask == true ? 1000 : 0.3 + 2 * newness * newness * newness
        // One who keeps picking some hours has also said something of the others.
        let choices = own.ownChoices + newness * (like.ownChoices - own.ownChoices)
        let hope = 1 - 0.4 * choices / (choices + 2)
        let odds = own.all.indices.map { index in
            let others = max(0, like.all[index] - own.all[index])
            let share = mostBorrowed / (mostBorrowed + others)
            let yes = own.yes[index] + share * max(0, like.yes[index] - own.yes[index])
            let all = own.all[index] + share * others
            return (yes + Self.guessWeight * hope * guess[index % guess.count]) / (all + Self.guessWeight)
        }
        let scale = max(1, Self.leastBest / (odds.max() ?? 1))
        return Hours(odds: odds.map { $0 * scale })
    }
}
