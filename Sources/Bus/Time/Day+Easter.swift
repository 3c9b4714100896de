extension Day {
    /// Western Easter Sunday, by the Gregorian computus.
    package static func easter(of year: Int) -> Day {
        let golden = year % 19
        let century = year / 100
        let moon = (century - century / 4 - (8 * century + 13) / 25 + 19 * golden + 15) % 30
        let isPulledBack = moon == 29 || (moon == 28 && golden > 10)
        let fullMoon = Day(year: year, month: 3, day: 21).advanced(by: isPulledBack ? moon - 1 : moon)
        return fullMoon.advanced(by: 7 - (fullMoon.weekday + 1) % 7)
    }
}
