import Bus
import Notation
import Text
import Zones

/// What makes an Opp a thing to do, and so says when it is open.
package enum Goal: Sendable, Equatable {
    case task(by: Deadline?)
    case chore(again: DateStep)
    case habit(Habit)
    case repeatingTask

    package var deadline: Deadline? { if case .task(let deadline) = self { deadline } else { nil } }
    package var habit: Habit? { if case .habit(let habit) = self { habit } else { nil } }
    package var isTask: Bool { if case .task = self { true } else { false } }
    /// Whether it has a deadline or times of its own to warn of.
    package var allowsWarning: Bool { deadline != nil || self == .repeatingTask }

    /// Whether it can be planned only once, since what follows hangs on when it is done.
    var hasOneRound: Bool { habit == nil && self != .repeatingTask }

    /// A word for scripts.
    package var kind: String {
        switch self {
        case .task: "task"
        case .chore: "chore"
        case .habit: "habit"
        case .repeatingTask: "repeating-task"
        }
    }

    /// The option as it is written.
    var text: String {
        switch self {
        case .task(let deadline): deadline.map { "by \($0)" } ?? "until done"
        case .chore(let step): "again \(step) after done"
        case .habit(let habit): habit.description
        case .repeatingTask: "each until done"
        }
    }
}

package struct Deadline: Sendable, Equatable, CustomStringConvertible {
    package let day: Day
    /// Nil means the end of the day.
    package let time: Span?

    package func end(in zone: Zone) -> Instant { zone.instant(on: day, at: time ?? .days(1)) }

    package var description: String { time.map { "\(day) \($0.clockText)" } ?? day.description }

    /// "today 17:00", "tomorrow" or "14 March"
    package func words(seenFrom today: Day) -> String {
        let dayWords = day.words(seenFrom: today)
        return time.map { tr("\(dayWords) at \($0.clockText)") } ?? dayWords
    }
}

/// `3 times a week`
package struct Habit: Sendable, Equatable, CustomStringConvertible {
    package enum Period: String, CaseIterable, Sendable { case day, week, month }

    package let count: Int
    package let period: Period

    /// A week or a month has room for one a day.
    var mostTimes: Int {
        switch period {
        case .day: 48
        case .week: 7
        case .month: 31
        }
    }

    /// The days of the period that `day` is in.
    package func days(around day: Day) -> Range<Day> {
        switch period {
        case .day: day..<day.advanced(by: 1)
        case .week: day.startOfWeek..<day.startOfWeek.advanced(by: 7)
        case .month: day.startOfMonth..<day.startOfMonth.advanced(byMonths: 1)
        }
    }

    package var description: String { "\([1: "once", 2: "twice"][count] ?? "\(count) times") a \(period)" }

    /// In the user's language.
    var spoken: String {
        switch period {
        case .day: tr(one: "\(count) time a day", many: "\(count) times a day", for: count)
        case .week: tr(one: "\(count) time a week", many: "\(count) times a week", for: count)
        case .month: tr(one: "\(count) time a month", many: "\(count) times a month", for: count)
        }
    }

    /// "1 of 3 this week"
    package func words(done: Int) -> String {
        switch period {
        case .day: tr("\(done) of \(count) today")
        case .week: tr("\(done) of \(count) this week")
        case .month: tr("\(done) of \(count) this month")
        }
    }
}

extension Scanner {
    /// Nil if the next option is of another sort.
    mutating func takeGoal() throws(Mistake) -> Goal? {
        if take("until done") { return .task(by: nil) }
        if take("each until done") { return .repeatingTask }
        if take("by") { return try .task(by: Deadline(day: date(), time: takeTimeAfterDate())) }
        guard take("again") else { return try takeHabit().map(Goal.habit) }
        let advice = tr("write it as in \"again 3 months after done\"")
        guard let step = try takeDateStep() else {
            _ = takeWhole()
            throw expected(tr("days, weeks, months or years"), advice)
        }
        try expect("after done", advice)
        return .chore(again: step)
    }

    private mutating func takeHabit() throws(Mistake) -> Habit? {
        let start = next
        let advice = tr("write it as in \"3 times a week\", \"twice a day\" or \"once a month\"")
        let count: Int
        if isAt("once a") || isAt("once per") {
            _ = take("once")
            count = 1
        } else if take("twice") {
            count = 2
        } else if let number = takeWhole() {
            guard take(anyOf: ["times", "time", "x"]) else { throw expected("\"times\"", advice) }
            count = number
        } else {
            return nil
        }
        guard take(anyOf: ["a", "per"]), let period = take(Habit.Period.self) else {
            throw expected(tr("a day, a week or a month"), advice)
        }
        let habit = Habit(count: count, period: period)
        guard (1...habit.mostTimes).contains(count) else {
            let other =
                period == .day ? advice : tr("it asks on at most one occasion a day; for more, write \"twice a day\"")
            throw mistake(tr("the count must be from 1 to \(habit.mostTimes)"), other, at: start)
        }
        return habit
    }
}
