import Bus

extension Day {
    /// This day, or the first such one after it.
    func first(weekday wanted: Int) -> Day { advanced(by: (wanted - weekday + 7) % 7) }

    var week: ClosedRange<Day> { startOfWeek...startOfWeek.advanced(by: 6) }

    /// The month, quarter or year that it is in.
    func period(ofMonths count: Int) -> ClosedRange<Day> {
        let first = startOfMonth.advanced(byMonths: -((date.month - 1) % count))
        return first...first.advanced(byMonths: count).advanced(by: -1)
    }
}
