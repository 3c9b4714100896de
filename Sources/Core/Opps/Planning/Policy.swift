import Bus

/// Decides at which of a round's chances to ask.
///
/// It works backwards from the last chance. At each it compares asking, which costs an alert and may be refused, with
/// waiting for the chances that are left. So it holds out for a good time while there are many, and takes a fair one when
/// there are few.
struct Policy {
    /// How things stand while the thing is still wanted a certain number of times. Each list has an entry for each chance.
    private struct Level {
        /// What asking then is expected to bring, if that is the day's first alert.
        var asking: [Float]
        /// The best that can be had from that chance on. It has one more entry, for when none is left.
        var best: [Float]
        var asksFirst: [Bool]
        var asksAgain: [Bool]
    }

    /// For each chance, the next one that can follow it in each case.
    private struct Sequels {
        var refused: [Int]
        var nextDay: [Int]
        var done: [Int]
        var comfortable: [Int]
    }

    let chances: [Chance]
    private let soonAgain: Float
    private let sequels: Sequels
    private var levels: [Level] = []

    /// `pause` is how long the thing rests after a refusal.
    init(_ chances: [Chance], wanted: Int, stakes: Stakes, spacing: Spacing, pause: Span, on grid: PlanGrid) {
        self.chances = chances
        soonAgain = stakes.soonAgain
        sequels = Sequels(
            refused: chances.following { $0.start + pause },
            nextDay: chances.following { max($0.start + pause, grid.dayStarts[$0.day + 1]) },
            done: wanted > 1 ? chances.following { spacing.earliest(after: $0.start) } : [],
            comfortable: wanted > 1 ? chances.following { spacing.comfortable(after: $0.start) } : [])
        let odds: [(asked: Float, taken: Float, reward: Float)] = chances.map {
            (stakes.oddsOfAsking(at: $0), stakes.oddsOfTaking($0), stakes.reward(of: $0))
        }
        for _ in 0..<min(wanted, chances.count) { levels.append(level(above: levels.last, by: odds)) }
    }

    private func level(above fewer: Level?, by odds: [(asked: Float, taken: Float, reward: Float)]) -> Level {
        let count = chances.count
        var asking = [Float](repeating: 0, count: count)
        var best = [Float](repeating: 0, count: count + 1)
        var bestAfterRefusal = best
        var asksFirst = [Bool](repeating: false, count: count)
        var asksAgain = asksFirst
        let rest = fewer?.best ?? []
        for index in (0..<count).reversed() {
            let (asked, taken, reward) = odds[index]
            let later = sequels.refused[index]
            let day = chances[index].day
            let sameDayLater = later < count && chances[later].day == day ? bestAfterRefusal[later] : best[later]
            let sameDayNext =
                index + 1 < count && chances[index + 1].day == day ? bestAfterRefusal[index + 1] : best[index + 1]
            var won = reward
            if !rest.isEmpty {
                won += max(rest[sequels.done[index]] - soonAgain, rest[sequels.comfortable[index]])
            }
            // Getting it done matters more than few alerts, so a last chance is always worth its alert.
            let mostCost = 0.9 * taken * reward
            let first = taken * won + (1 - taken) * sameDayLater - min(Stakes.alert, mostCost)
            let second = taken * won + (1 - taken) * best[sequels.nextDay[index]] - min(Stakes.secondAlert, mostCost)
            asking[index] = asked * first + (1 - asked) * best[later]
            let askingAgain = asked * second + (1 - asked) * sameDayLater
            asksFirst[index] = asking[index] > best[index + 1]
            asksAgain[index] = askingAgain > sameDayNext
            best[index] = max(asking[index], best[index + 1])
            bestAfterRefusal[index] = max(askingAgain, sameDayNext)
        }
        return Level(asking: asking, best: best, asksFirst: asksFirst, asksAgain: asksAgain)
    }

    /// What asking at each chance is expected to bring, with all still to do.
    var values: [Float] { levels.last?.asking ?? [] }

    /// The chances at which it asks if the user takes every suggestion, and the first that it would take if it came, but
    /// that is too unsure for a slot.
    func choices(wasRefusedToday: Bool) -> (sure: [Chance], unsure: Chance?) {
        var sure: [Chance] = []
        var unsure: Chance?
        var index = 0
        while index < chances.count, sure.count < levels.count {
            let level = levels.count - 1 - sure.count
            let chance = chances[index]
            let isSecond = wasRefusedToday && sure.isEmpty && chance.day == 0
            let asks = isSecond ? levels[level].asksAgain[index] : levels[level].asksFirst[index]
            guard asks, !chance.isUnsure else {
                if asks, unsure == nil { unsure = chance }
                index += 1
                continue
            }
            sure.append(chance)
            guard level > 0 else { break }
            let rest = levels[level - 1].best
            let hurries = rest[sequels.done[index]] - soonAgain > rest[sequels.comfortable[index]]
            index = hurries ? sequels.done[index] : sequels.comfortable[index]
        }
        return (sure, unsure)
    }
}

extension [Chance] {
    /// For each, the first that starts at its `time` or later. That time must not fall from one chance to the next.
    fileprivate func following(_ time: (Chance) -> Instant) -> [Int] {
        var next = 0
        return indices.map { index in
            let wanted = time(self[index])
            while next < count, next <= index || self[next].start < wanted { next += 1 }
            return next
        }
    }
}
