import Bus
import Text

extension Day {
    /// As a friend would say it on `today`: "tomorrow", "Friday", "14 March" or "14 March 2028".
    package func words(seenFrom today: Day) -> String {
        let (year, month, day) = date
        return switch today.distance(to: self) {
        case -1: tr("yesterday")
        case 0: tr("today")
        case 1: tr("tomorrow")
        case 2...6: Self.weekdayWords[weekday]
        default: "\(day) \(Self.monthWords[month - 1])\(year == today.date.year ? "" : " \(year)")"
        }
    }
}

extension Day {
    /// It leaves no doubt of the date: "tomorrow", "Friday 14 March" or "Tuesday 14 March 2028".
    package func dateWords(seenFrom today: Day) -> String {
        guard abs(today.distance(to: self)) > 1 else { return words(seenFrom: today) }
        return date.year == today.date.year ? longWords : "\(longWords) \(date.year)"
    }

    /// "Friday 14 March"
    package var longWords: String { "\(Self.weekdayWords[weekday]) \(date.day) \(Self.monthWords[date.month - 1])" }
}
