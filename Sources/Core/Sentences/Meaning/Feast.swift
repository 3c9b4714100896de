import Bus

/// A day of the year that has a name.
enum Feast: Meaning, Equatable {
    case date(month: Int, day: Int)
    /// The first such weekday from that day of the month on.
    case weekday(Int, month: Int, from: Int)
    case easter(offset: Int)

    func day(in year: Int) -> Day {
        switch self {
        case .date(let month, let day): Day(year: year, month: month, day: day)
        case .weekday(let weekday, let month, let first):
            Day(year: year, month: month, day: first).first(weekday: weekday)
        case .easter(let offset): Day.easter(of: year).advanced(by: offset)
        }
    }
}
