import Bus
import Text

/// When a repeat in elapsed time ends. The language says that with a range of days, less the rest of its last day.
struct EndOfRepeat {
    /// The conditions that say it.
    private(set) var parts: [Condition]
    private let firstDay: Day
    private let lastDay: Day
    /// The last minute in which it can alert. Nil if all of the last day counts.
    private var lastMinute: Span?

    init?(among conjuncts: [Condition]) {
        guard let first = conjuncts.lazy.compactMap({ $0.leaf?.kind as? ElapsedCondition }).first?.day,
            let range = conjuncts.first(where: { Self.days(of: $0)?.contains(first) == true }),
            let last = Self.days(of: range)?.upperBound
        else { return nil }
        parts = [range]
        firstDay = first
        lastDay = last
        for conjunct in conjuncts {
            guard case .not(.all(let pair)) = conjunct, pair.count == 2, Self.days(of: pair[0]) == last...last,
                case .after(.clock(let time)) = (pair[1].leaf?.kind as? TimeCondition)?.form, time >= .minutes(1)
            else { continue }
            parts.append(conjunct)
            lastMinute = time - .minutes(1)
            break
        }
    }

    private static func days(of condition: Condition) -> ClosedRange<Day>? {
        guard let patterns = (condition.leaf?.kind as? DaysCondition)?.patterns, patterns.count == 1,
            case .dates(let first, let last) = patterns[0]
        else { return nil }
        return first...last
    }

    func words(seenFrom today: Day) -> String {
        let day = lastDay.dateWords(seenFrom: today)
        guard let time = lastMinute?.clockText else {
            return lastDay == firstDay ? tr("until the day ends") : tr("until \(day)")
        }
        return tr("until \(lastDay == firstDay ? time : tr("\(day) at \(time)"))")
    }
}
