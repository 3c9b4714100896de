import Bus
import Notation
import Text

/// A length that is counted on the calendar, such as three months.
package struct DateStep: Sendable, Equatable, CustomStringConvertible {
    enum Unit: String, CaseIterable {
        case day, week, month, year

        fileprivate var spellings: [String] {
            [rawValue + "s", rawValue] + (self == .day || self == .week ? [String(rawValue.prefix(1))] : [])
        }
    }

    let count: Int
    let unit: Unit

    package static func days(_ count: Int) -> DateStep { DateStep(count: count, unit: .day) }
    package static func months(_ count: Int) -> DateStep { DateStep(count: count, unit: .month) }

    /// The day that lies `times` such steps after `day`.
    func taken(from day: Day, times: Int = 1) -> Day {
        switch unit {
        case .day: day.advanced(by: count * times)
        case .week: day.advanced(by: 7 * count * times)
        case .month: day.advanced(byMonths: count * times)
        case .year: day.advanced(byMonths: 12 * count * times)
        }
    }

    /// Whether `day` is `first`, or a whole number of steps after it.
    package func leads(from first: Day, to day: Day) -> Bool {
        guard first <= day else { return false }
        var months: Int { 12 * (day.date.year - first.date.year) + day.date.month - first.date.month }
        let units =
            switch unit {
            case .day: first.distance(to: day)
            case .week: first.distance(to: day) / 7
            case .month: months
            case .year: months / 12
            }
        return taken(from: first, times: units / count) == day
    }

    package var description: String { count.counting(unit.rawValue) }

    var words: String {
        switch unit {
        case .day: count.dayCount
        case .week: count.weekCount
        case .month: count.monthCount
        case .year: tr(one: "\(count) year", many: "\(count) years", for: count)
        }
    }
}

extension Scanner {
    /// `3 months`, or `month` for one. Nil if no unit of the calendar comes.
    mutating func takeDateStep() throws(Mistake) -> DateStep? {
        var copy = self
        let count = copy.takeWhole() ?? 1
        guard let unit = DateStep.Unit.allCases.first(where: { copy.take(anyOf: $0.spellings) }) else { return nil }
        let most = unit == .month || unit == .year ? 1200 : 36500
        guard (1...most).contains(count) else {
            throw mistake(
                tr("the count must be from 1 to \(most)"), tr("write one such as \(2.counting(unit.rawValue))"))
        }
        self = copy
        return DateStep(count: count, unit: unit)
    }
}
