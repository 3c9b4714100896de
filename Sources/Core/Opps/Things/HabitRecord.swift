import Bus
import Text

/// How a habit has been kept.
package struct HabitRecord {
    package let habit: Habit
    package let today: Day
    /// How often it was done on each day on which it was.
    package let counts: [Day: Int]

    package init(_ habit: Habit, doneOn days: [Day], today: Day) {
        self.habit = habit
        self.today = today
        counts = Dictionary(days.map { ($0, 1) }, uniquingKeysWith: +)
    }

    /// The first day of each week that its calendar shows, up to the present one.
    package var shownWeeks: [Day] { (-16...0).map { today.startOfWeek.advanced(by: 7 * $0) } }

    /// In the day, week or month that is under way.
    package var timesDone: Int { timesDone(in: habit.days(around: today)) }

    /// For how many periods in a row it has reached its count. The one that is under way does not break the row.
    package var streak: Int {
        var period = habit.days(around: today)
        var length = timesDone(in: period) >= habit.count ? 1 : 0
        while true {
            period = habit.days(around: period.lowerBound.advanced(by: -1))
            guard timesDone(in: period) >= habit.count else { return length }
            length += 1
        }
    }

    package var streakWords: String {
        let length = streak
        return switch habit.period {
        case .day: tr(one: "Streak: \(length) day.", many: "Streak: \(length) days.", for: length)
        case .week: tr(one: "Streak: \(length) week.", many: "Streak: \(length) weeks.", for: length)
        case .month: tr(one: "Streak: \(length) month.", many: "Streak: \(length) months.", for: length)
        }
    }

    private func timesDone(in days: Range<Day>) -> Int { days.reduce(0) { $0 + counts[$1, default: 0] } }
}
